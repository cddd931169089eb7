"""One scorer for every system."""
