"""The formats with a token on each line: CoNLL-2012 and CoNLL-U."""
