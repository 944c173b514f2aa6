"""One module for each `icegames` subcommand, with `add_arguments(parser)` and `run(arguments) -> int`."""
