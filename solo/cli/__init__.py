"""The subcommands and the terminal."""
