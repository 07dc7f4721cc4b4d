"""Damaged files give sound threads or a `BynameError`. BYNAME_FUZZ sets the number of tries."""

import json
import os
import random
import re
from pathlib import Path

import pytest

from byname.errors import BynameError
from byname.read import parse_thread

SAMPLES = {
    path.name: path.read_text(encoding="utf-8")
    for path in sorted(Path(__file__).parent.glob("[el]*/*.[cjnx][sdm]*"))
} | {
    "comments.csv": (
        "thread,title,id,parent,author,date,role,text\n"
        '1,Head,a,,Anna,28/03/2024 14:05,comment,"Hi, ""you""<br>there"\n'
        "1,Head,b,a,Bob,2 mei 2024 om 9.15 CEST,comment,> Hi\n"
    ),
    "articles.tsv": "id\turl\ttitle\tbody\tdate\n1\t/a\tHead\tBody\t1711634700\n",
    "flat.jsonl": '{"url": "/a", "id": 1, "user": {"name": "Anna"}, "text": "Hi"}\n' * 2,
    "threads.jsonl": (
        '{"id": "t", "lang": "en", "posts": [{"id": "a", "text": "Hi", "mentions": '
        '[{"start": 0, "end": 2, "type": "PER"}]}, {"id": "b", "parent": "a", "text": "Hi", '
        '"time": "2024-03-28T14:05:00+01:00", "quotes": [[0, 1]]}]}\n'
    ),
}
VALUES = [
    "null", "true", "[]", "{}", "[[]]", "[{}]", '""', '"\\ud800"', '"root"', "root", "-1", "0",
    "1e999", "NaN", "9" * 30, "9" * 5000, "&#0;", "&#xD800;", "\0", "\u202e", "²", "٣", "id",
    "text", *"\"',;\t\r\n<>&[]{}:/.+",
]  # fmt: skip
TOKEN = re.compile(r'"[^"\n]*"|\w+|<[^<>]*>|.', re.DOTALL)


def damage(text, chance):
    tokens = TOKEN.findall(text)
    filled = [at for at, token in enumerate(tokens) if len(token) > 1 or token.isalnum()]
    for _ in range(chance.randint(1, 3)):
        at = chance.choice(filled) if chance.random() < 0.8 else chance.randrange(len(tokens))
        other = tokens[chance.choice(filled)]
        tokens[at] = chance.choice([chance.choice(VALUES), other, "", tokens[at] + other])
    return "".join(tokens)


@pytest.mark.parametrize("name", SAMPLES)
def test_damage_never_crashes_a_reader(files, name):
    chance, outcomes = random.Random(name), set()
    for _ in range(int(os.environ.get("BYNAME_FUZZ", 30))):
        try:
            threads = files.read(
                damage(SAMPLES[name], chance),
                name,
                mentions=True,
                skip_bad_rows=chance.random() < 0.3,
            )
        except BynameError as error:
            assert name in str(error)
            outcomes.add("refused")
            continue
        outcomes.add("read")
        for thread in threads:
            written = json.dumps(thread.to_dict(), ensure_ascii=False).encode()
            again = parse_thread(json.loads(written), mentions=True)
            assert [(p.id, p.parent, p.text) for p in again.posts] == [
                (p.id, p.parent, p.text) for p in thread.posts
            ]
    assert "read" in outcomes
