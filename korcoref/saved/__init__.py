"""Trained models on disk: AllenNLP archives and packaged models. Neither needs AllenNLP to load."""
