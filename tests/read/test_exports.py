import gzip
import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

EXPORTS = Path(__file__).parent / "exports"
LEFT_OUT = {
    "wordpress.xml": {
        "spam": 1,
        "pingbacks": 1,
        "unpublished posts": 1,
        "attachments and other items": 1,
    },
    "disqus.xml": {"spam": 1, "deleted": 1, "pages without comments": 1},
    "reddit.json": {"deleted": 1, "comments that Reddit did not load": 4},
    "pushshift.jsonl": {"deleted": 1},
    "video.info.json": {},
}


@pytest.mark.parametrize("name", LEFT_OUT)
def test_each_export_gives_its_reply_tree(files, name):
    [thread] = files.read_all(EXPORTS / name)
    root, first, reply = thread.posts
    assert root.text == "Rutte stopt\n\nHij gaat."
    assert (first.text, first.parent, first.author) == ("Jan & Piet", root.id, "Anna")
    assert first.time == datetime(2024, 3, 28, 14, 5, tzinfo=UTC)
    assert (reply.parent, reply.author, reply.time) == (first.id, None, None)
    [(start, end)] = reply.quotes
    assert (reply.text[start:end].lstrip("> "), reply.text[end:]) == ("Jan", "\n\nWie?")
    assert files.notes.left_out == LEFT_OUT[name]
    assert files.read(gzip.compress((EXPORTS / name).read_bytes()), "no-suffix") == [thread]


@pytest.mark.parametrize("name", LEFT_OUT)
def test_an_export_that_is_cut_short_is_refused(files, name):
    assert ", line " in files.refusal((EXPORTS / name).read_bytes()[:-30], name)


def test_pushshift_numbers_are_base_36(files):
    lines = [
        {"id": "hafl0z", "link_id": "t3_x", "body": "a"},
        {"id": "b", "link_id": "t3_x", "body": "b", "parent_id": int("hafl0z", 36)},
    ]
    [thread] = files.read(lines, "in.jsonl")
    assert [post.parent for post in thread.posts] == [None, "root", "hafl0z"]


def test_a_playlist_gives_its_videos_with_nested_replies(files):
    video = json.loads((EXPORTS / "video.info.json").read_text())
    video["comments"][1]["replies"] = [{"id": "3", "text": "Hij"}]
    playlist = {"id": "list", "extractor": "youtube:tab", "entries": [None, video]}
    [thread] = files.read([playlist], "in.json")
    assert [post.parent for post in thread.posts] == [None, "root", "1", "2"]


def test_xml_may_have_stray_characters_or_declare_its_encoding(files):
    clean = (EXPORTS / "wordpress.xml").read_text().replace("Piet", "José")
    expected = files.read(clean, "in.xml")
    assert files.read("\n" + clean.replace("Jan ", "Jan\x0b "), "in.xml") == expected
    assert files.read(clean.replace("UTF-8", "ISO-8859-1").encode("latin-1"), "in.xml") == expected
    assert "--encoding" in files.refusal(clean.encode("latin-1"), "in.xml")
    assert files.read(clean.encode("latin-1"), "in.xml", encoding="latin-1") == expected


def test_other_xml_is_refused(files):
    assert "no WordPress or Disqus export" in files.refusal("<feed><item/></feed>", "in.xml")
