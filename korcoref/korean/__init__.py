"""Korean morphology and the features that come from it."""
