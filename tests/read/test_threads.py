import io
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from byname.errors import BynameError
from byname.model import Post, Thread
from byname.read import complete, json_lines, merge, parse_thread, read

THREAD = {
    "id": "t1",
    "lang": "nl-BE",
    "posts": [
        {"id": "p0", "text": "Rutte\r\n<br> &amp;", "mentions": [{"start": 0, "end": 5}]},
        {"id": 7, "text": "Ja", "author": "Anna", "time": "2024-03-28T15:05:00+01:00"},
    ],
}


def test_a_thread_is_read_as_given_and_reads_back(files):
    [thread] = files.read([THREAD], "in.jsonl")
    root, comment = thread.posts
    assert (thread.id, thread.lang, root.text) == ("t1", "nl", "Rutte\r\n<br> &amp;")
    assert (comment.id, comment.parent, comment.author) == ("7", "p0", "Anna")
    assert comment.to_dict()["time"] == "2024-03-28T14:05:00Z"
    assert parse_thread(thread.to_dict()) == thread


def test_mentions_are_read_only_when_asked():
    assert parse_thread(THREAD).mentions == []
    assert [m.surface for m in parse_thread(THREAD, mentions=True).mentions] == ["Rutte"]
    assert parse_thread({"posts": [{"text": "a", "mentions": "nonsense"}]}).mentions == []


@pytest.mark.parametrize(
    ("post", "cause"),
    [
        ("text", "must be an object"),
        ({}, '"text" is missing'),
        ({"text": 5}, '"text" must be a string'),
        ({"text": "a", "id": "p0"}, 'has the "id"'),
        ({"text": "a", "parent": []}, '"parent"'),
        ({"text": "a", "time": "soon"}, "'soon' as a time"),
        ({"text": "a", "quotes": [[0, 2]]}, '"quotes"'),
        ({"text": "a", "mentions": [{"start": 1, "end": 1}]}, "start < end"),
        ({"text": "ab", "mentions": [{"start": 0, "end": 1, "surface": "b"}]}, '"surface"'),
        ({"text": "a", "mentions": [{"start": 0, "end": 1, "type": "DOG"}]}, "PER, ORG"),
    ],
)
def test_an_error_names_file_line_post_and_field(files, post, cause):
    broken = {"id": "t2", "posts": [{"id": "p0", "text": ""}, post]}
    message = files.refusal([THREAD, broken], "in.jsonl", mentions=True)
    assert "in.jsonl, line 2: posts[1]: " in message
    assert cause in message


@pytest.mark.parametrize("line", ['{"id": "t', "[1]", '{"posts": []}', "[" * 9999])
@pytest.mark.parametrize("before", [0, 2])
def test_a_malformed_line_is_located(files, line, before):
    lines = [json.dumps(THREAD)] * before + ["", line]
    assert f"in.jsonl, line {before + 2}: " in files.refusal("\n".join(lines), "in.jsonl")


def test_threads_are_streamed(files):
    threads = read(files.write(json.dumps(THREAD) + "\nbroken", "in.jsonl"))
    assert next(threads).id == "t1"
    with pytest.raises(BynameError, match="line 2"):
        next(threads)


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_document_may_hold_one_thread_or_a_list(files, indent):
    assert len(files.read(json.dumps(THREAD, indent=indent), "in.json")) == 1
    assert len(files.read(json.dumps([THREAD] * 2, indent=indent), "in.json")) == 2


def test_json_lines_numbers_the_objects(files):
    path = files.write('\ufeff{"a": 1}\r\n\r\n{"a": "\u2028"}', "in.jsonl")
    assert list(json_lines(path)) == [(1, {"a": 1}), (3, {"a": "\u2028"})]


@pytest.mark.parametrize(
    "text", ["Rutte,\r\nzei hij.\n", "Comment, please\nNo, thanks\n", "[Video] Rutte", "<3 שלום\0"]
)
def test_plain_text_is_one_unchanged_post(files, text):
    [thread] = files.read(text, "in.txt")
    assert [post.text for post in thread.posts] == [text]
    assert (
        thread.id == files.read(text + "\n", "other.txt")[0].id != files.read("x", "in.txt")[0].id
    )


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("Hi Rutte", ["Hi Rutte"]),
        ('{"posts": [{"text": "Hi"}]}', ["Hi"]),
        ("title;text\nHead;Hi\n", ["Head", "Hi"]),
        ("", []),
    ],
)
def test_standard_input_is_told_by_its_content(monkeypatch, content, texts):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert [post.text for thread in read("-") for post in thread.posts] == texts


def test_half_an_emoji_is_replaced_without_moving_offsets(files):
    [thread] = files.read([{"id": "\ud83d", "posts": [{"text": "\ud83d Rutte 😂"}]}], "in.jsonl")
    assert (thread.id, thread.posts[0].text) == ("\ufffd", "\ufffd Rutte 😂")


def test_threads_and_text_load_no_heavy_library(files):
    paths = [str(files.write([THREAD], "in.jsonl")), str(files.write("Hi", "in.txt"))]
    code = f"import sys, byname.read as r; list(r.read({paths})); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "byname.read.formats.jsonl" in loaded
    assert loaded.isdisjoint({"polars", "dateutil", "python_calamine", "byname.read.loading"})


def tree(**parents):
    return Thread("t", (Post("root", ""), *(Post(id, "x", to) for id, to in parents.items())))


def test_only_orphans_and_one_post_of_a_cycle_move_to_the_root():
    thread = complete(tree(a=None, b="a", c="gone", d="c", g="f", f="e", e="f", h="h"))
    assert thread == tree(a="root", b="a", c="root", d="c", g="f", f="e", e="root", h="root")


@given(st.dictionaries(st.sampled_from("abcdef"), st.sampled_from([*"abcdefg", None])))
def test_every_reply_reaches_the_root_whatever_the_order(parents):
    mended = {post.id: post.parent for post in complete(tree(**parents)).posts}
    backwards = complete(tree(**dict(reversed(parents.items()))))
    assert mended == {post.id: post.parent for post in backwards.posts}
    for at in parents:
        for _ in parents:
            at = mended[at] or at
        assert at == "root"


def test_replies_ten_thousand_deep_keep_their_parents():
    thread = tree(**{f"c{n}": f"c{n - 1}" if n else "root" for n in range(10_000, -1, -1)})
    assert complete(thread) == thread


@pytest.mark.parametrize(
    ("new", "kept"),
    [
        ("", True),
        ("Head", True),
        ("Head - The Daily", True),
        ("Head\n\nNew", False),
        ("Other", False),
    ],
)
def test_only_a_real_article_replaces_an_article(new, kept):
    old = "Head\n\nBody"
    merged = merge(Thread("t", (Post("root", old),)), Thread("t", (Post("root", new),)))
    assert merged.posts[0].text == (old if kept else new)


def test_merging_takes_an_edit_but_not_another_authors_comment():
    def one(text, author):
        return Thread("t", (Post("root", ""), Post("1", text, author=author)))

    assert merge(one("Hi", "Anna"), one("Bye", "Anna")) == one("Bye", "Anna")
    with pytest.raises(BynameError, match="--id-column none"):
        merge(one("Hi", "Anna"), one("Bye", "Bob"))
