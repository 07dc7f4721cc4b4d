import gzip
import io

import openpyxl
import pytest

from byname.errors import BynameError
from byname.read import limits


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("in.txt", "%s"),
        ("in.csv", "text\n%s"),
        ("in.jsonl", '{"posts": [{"text": "%s"}]}'),
        ("in.jsonl", '{"link_id": "t3_a", "body": "%s"}'),
        ("in.xml", "<rss><item><title>%s</title></item></rss>"),
    ],
)
def test_a_post_may_be_as_long_as_the_limit(files, name, shape):
    word = "a" * limits.POST_CHARACTERS
    assert files.read(shape % word, name)[0].posts[-1].text == word
    assert "2,000,000 characters in one post" in files.refusal(shape % f"{word}a", name)


@pytest.mark.parametrize(("limit", "value"), [("THREAD_POSTS", 3), ("THREAD_CHARACTERS", 2)])
def test_a_thread_has_limits_however_it_arrives(files, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    assert len(files.read("text\na\nb")[0].posts) == 3
    assert "line 4: more than" in files.refusal("text\na\nb\nc")
    assert "in one thread" in files.refusal([{"posts": [{"text": "a"}] * 4}], "in.jsonl")
    with pytest.raises(BynameError, match="in one thread"):
        files.read_all(
            [files.write(f"thread,text\n{r}", f"{len(r)}.csv") for r in ("1,a\n1,b", "1,c")]
        )


def test_a_compression_bomb_is_refused(files):
    assert "compression bomb" in files.refusal(gzip.compress(b" " * 20_000_000), "in.jsonl.gz")
    assert files.read(gzip.compress(b" " * 1_000_000), "in.jsonl.gz") == []


def test_a_cell_in_the_far_corner_of_a_sheet_is_refused(files):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "text", "stray"
    book.save(out)
    assert "cells in one sheet" in files.refusal(out.getvalue(), "in.xlsx")


def test_xml_entities_are_neither_expanded_nor_fetched(files):
    secret = files.write('<!ENTITY e "secret">', "secret.dtd").as_uri()
    item = "<rss><item><title>&e;</title></item></rss>"
    for declared in ['<!ENTITY a "ha"><!ENTITY e "&a;&a;">', f'<!ENTITY e SYSTEM "{secret}">']:
        assert "entities" in files.refusal(f"<!DOCTYPE rss [{declared}]>{item}", "in.xml")
    [thread] = files.read(f'<!DOCTYPE rss SYSTEM "{secret}">{item}', "in.xml")
    assert thread.posts[0].text == "&e;"
    assert "levels of XML" in files.refusal("<rss>" + "<a>" * 1000, "in.xml")


def test_a_missing_file_and_a_folder_are_named(files):
    with pytest.raises(BynameError, match=r"gone\.csv: No such file"):
        files.read_all(files.folder / "gone.csv")
    with pytest.raises(BynameError, match="holds no export"):
        files.read_all(files.folder)
