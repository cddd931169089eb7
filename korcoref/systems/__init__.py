"""What a system is, the registry of systems, and the built-in ones."""
