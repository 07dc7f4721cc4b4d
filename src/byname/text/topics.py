"""What a page or a discussion can be about. Arrays hold these as numbers, with 0 for unknown."""

FAMILIES = {
    "news": (
        "politics", "conflict", "crime", "health", "religion", "history", "education", "media",
    ),
    "trade": ("business", "tech", "science", "transport", "food"),
    "culture": ("tv", "film", "music", "games", "books", "internet"),
    "sport": (
        "football", "cricket", "basketball", "nfl", "baseball", "hockey", "cycling", "tennis",
        "motorsport", "sport",
    ),
    "geography": ("place",),
}  # fmt: skip
TOPICS = ("", *(topic for topics in FAMILIES.values() for topic in topics))
FAMILY_OF = (0, *(number for number, topics in enumerate(FAMILIES.values(), 1) for _ in topics))
PLACE = TOPICS.index("place")  # which comes up in a discussion of anything

_NUMBERS = {topic: number for number, topic in enumerate(TOPICS)}


def topic_number(topic: str | None) -> int:
    """Returns the position of a topic in `TOPICS`, or 0."""
    return _NUMBERS.get(topic or "", 0)


def country_number(code: str | None) -> int:
    """Returns a number under 1,024 for a two-letter country code in any letter case, or 0."""
    return (ord(code[0]) & 31) << 5 | ord(code[1]) & 31 if code else 0
