"""Plain values and small helpers. Nothing here imports another part of korcoref."""
