"""Training without AllenNLP: distilling a model, and adapting one to a domain."""
