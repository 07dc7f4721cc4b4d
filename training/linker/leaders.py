"""The true rankings of whole corpora as weak labels: a leader's names, in the leader's comments."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from byname.text.words import blank_addresses
from training.labels.sources import Record, records


def weakly_labelled(shared: Path) -> Iterator[Record]:
    """The threads of all corpora. Their ids are their corpus's name, and their labels `partial`."""
    for path in sorted((shared / "data" / "leaders").glob("*.jsonl.gz")):
        name, leaders = path.name.split(".")[0], defaultdict(list)
        for leader in json.loads(path.with_name(f"{name}.leaders.json").read_bytes())["leaders"]:
            leader["pattern"] = _pattern(leader)
            for post in leader["posts"]:
                leaders[post].append(leader)
        for thread in records(path):
            for post in thread["posts"]:
                if mentions := _mentions(blank_addresses(post["text"]), leaders[post["id"]]):
                    post.update(mentions=mentions, sample="partial")
            yield thread | {"id": name}


def _pattern(leader: Record) -> re.Pattern[str]:
    names = {leader["name"], *leader["also"]}
    if leader["type"] == "PER":
        names |= {word for word in leader["name"].split() if len(word) > 3}
    spelt = (
        r"[ _]?".join(map(re.escape, re.split("[ _]", name))) for name in names if len(name) > 2
    )
    return re.compile(
        rf"(?i)(?<!\w)(?:{'|'.join(sorted(sorted(spelt), key=len, reverse=True))})(?!\w)"
    )


def _mentions(text: str, leaders: list[Record]) -> list[Record]:
    found = [
        (match.span(), leader) for leader in leaders for match in leader["pattern"].finditer(text)
    ]
    return [
        {
            "start": start,
            "end": end,
            "type": leader["type"],
            "title": leader["name"],
            "former_titles": [name for name in leader["also"] if " " in name],
        }
        for (start, end), leader in found
        if sum(a < end and start < b for (a, b), _ in found) == 1
    ]
