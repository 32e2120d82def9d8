"""The error that the command line shows as one line."""


class SetupError(Exception):
    """Something for the operator to put right, in one line."""
