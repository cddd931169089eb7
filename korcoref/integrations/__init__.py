"""korcoref inside other libraries."""
