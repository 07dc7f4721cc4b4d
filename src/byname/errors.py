"""The errors that users meet."""


class BynameError(Exception):
    """Bad input or a failed step. The message names the cause and, where it can, the fix."""


class Outdated(BynameError):
    """A request rests on something that its user was shown, and that has changed since."""


class BynameWarning(UserWarning):
    """A result leaves something out. The message says what, and how to have it."""
