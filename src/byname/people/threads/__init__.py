"""Who is who across threads: `profiles` for each linked thread, then `identify` for each name."""

from byname.people.threads.identity import identify
from byname.people.threads.profile import profiles

__all__ = ["identify", "profiles"]
