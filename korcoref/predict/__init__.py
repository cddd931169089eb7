"""From texts to documents with clusters."""

DEFAULT_MODEL = "small"
