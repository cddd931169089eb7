"""The `korcoref` command. A module for each subcommand, which imports its work only when run."""
