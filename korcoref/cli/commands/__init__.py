"""A module for each subcommand, named as it is, with `add_arguments` and `run`."""
