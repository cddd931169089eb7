"""The system `llm`: a language model behind an endpoint that the user names."""
