"""Comparison sweeps: what to run, running it, and the record that each run leaves."""
