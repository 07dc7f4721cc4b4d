"""Algorithm 5: whether one string is a variant of a person's name. Both come folded."""

from byname.text.similar import is_within

LIMIT = 0.34  # edits for each character of the target


def first_and_last(name: str) -> tuple[str, str]:
    """The first word, and all the rest; a name of one word has no last name."""
    first, _, last = name.partition(" ")
    return first, last


def allowed_edits(target: str) -> int:
    return int(LIMIT * len(target))


def is_similar(source: str, target: str) -> bool:
    return is_within(source, target, allowed_edits(target))


def is_variant(source: str, target: str, *, after_title: bool = False) -> bool:
    """Whether `target` names the person called `source`. `after_title`: it follows Mr or such."""
    source_first, source_last = first_and_last(source)
    target_first, target_last = first_and_last(target)
    if target in (source, source_first, source_last):
        return True
    if not source_last:
        return not target_last and source[:1] == target[:1] and is_similar(source, target)
    if not target_last:
        if after_title and source_last.startswith(target):
            return True
        return source_last[0] == target[0] and is_similar(source_last, target)
    if source_first.startswith(target_first):
        return source_last.startswith(target_last) or is_similar(source, target)
    return source_last.startswith(target_first) and is_similar(source_last, target)
