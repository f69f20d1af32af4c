"""The subcommands of `dicehall`."""
