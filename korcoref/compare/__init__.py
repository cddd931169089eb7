"""Comparing systems: the runs, and the reports made from them."""
