"""What networks read of each morpheme."""
