"""CSV, TSV and xlsx, in which a row is a document."""
