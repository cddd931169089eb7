"""From texts to documents with clusters."""
