"""Comparison reports: one summary, written as Markdown, LaTeX, CSV, JSON and HTML."""
