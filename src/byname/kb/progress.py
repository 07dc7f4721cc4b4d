"""How long jobs tell the user what they are doing."""

from collections.abc import Callable

Advance = Callable[[int], None]  # is told of each further amount done


class Progress:
    """Tells nothing. The command line has one that does."""

    def note(self, message: str) -> None:
        """Tells the user something that they should read."""

    def stage(self, name: str, total: int | None = None) -> Advance:
        """Begins a stage of `total` units, which ends the one before. Returns what advances it."""
        return lambda _: None
