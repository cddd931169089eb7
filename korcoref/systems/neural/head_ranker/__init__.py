"""The head ranker, which `wiki` and `novel` are made of."""
