"""The subcommands of `docchecker` that need the `train` extra."""
