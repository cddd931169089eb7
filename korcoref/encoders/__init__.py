"""From a text to a vector for each morpheme."""
