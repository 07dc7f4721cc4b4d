"""The matches of several bases as candidates, each thing once, without further look-ups."""

from byname.kb.values import Candidate, Match, Page


def merged(matches: list[Match], limit: int) -> tuple[Candidate, ...]:
    """Returns up to `limit` candidates, each with the matches that share a QID, title or page."""
    groups: list[list[Match]] = []
    group_of: dict[object, list[Match]] = {}
    for match in matches:
        page = match.page
        marks = (page.qid, page.english_title, (page.wiki, page.title))
        group = group_of.get(marks[2]) or group_of.get(marks[1]) or group_of.get(marks[0])
        if group is None:
            groups.append(group := [])
        group.append(match)
        for mark in marks:
            if mark:
                group_of.setdefault(mark, group)
    return tuple(Candidate(_filled(group), tuple(group)) for group in _best(groups, limit))


def _best(groups: list[list[Match]], limit: int) -> list[list[Match]]:
    """Drops the weakest of too many things, and keeps the order of the rest."""
    if len(groups) <= limit:
        return groups

    def strength(group: list[Match]) -> tuple[bool, float]:
        named = any(match.source in ("title", "redirect", "alias") for match in group)
        return named, max(
            match.page.scaled_popularity + match.uses / (match.uses + 5) for match in group
        )

    kept = {id(group) for group in sorted(groups, key=strength, reverse=True)[:limit]}
    return [group for group in groups if id(group) in kept]


def _filled(group: list[Match]) -> Page:
    page = group[0].page
    for match in group[1:]:
        other = match.page
        if (other.type and not page.type) or (other.description and not page.description):
            page = page._replace(
                type=page.type or other.type, description=page.description or other.description
            )
    return page
