"""The one exception that means "your input is at fault", as opposed to a bug."""


class InputError(Exception):
    """Its message names the cause and is shown to the user as it stands."""
