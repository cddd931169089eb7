"""The tuned path for prediction on a CPU."""
