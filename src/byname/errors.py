"""The one error that users meet."""


class BynameError(Exception):
    """Bad input or a failed step. The message names the cause and, where it can, the fix."""
