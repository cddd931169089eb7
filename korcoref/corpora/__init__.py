"""Corpora by name, and a researcher's own folder, in splits."""
