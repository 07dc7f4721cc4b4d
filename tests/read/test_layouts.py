"""A new tool is an entry in known.toml, a file in layouts/ and a line in READINGS."""

import csv
import io
import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

from byname.read.layouts.known import layouts
from byname.read.layouts.paths import any_of, getter

LAYOUTS = Path(__file__).parent / "layouts"
# The layout, and the numbers of threads, articles, comments, replies, authors and times.
READINGS = {
    "apify.json": ("Apify (TikTok comments)", 2, 0, 5, 2, 4, 5),
    "apify_instagram.json": ("Apify (Instagram comments)", 1, 0, 3, 1, 3, 3),
    "bluesky.json": ("Bluesky", 1, 0, 3, 2, 3, 3),
    "bluesky_search.json": ("Bluesky", 2, 0, 3, 1, 3, 3),
    "comment_permalink.xlsx": (None, 2, 0, 5, 2, 4, 5),
    "coral.json": ("Coral", 1, 1, 3, 1, 3, 3),
    "coral_database.jsonl": ("Coral", 1, 0, 3, 1, 3, 3),
    "coral_download.csv": ("Coral (a commenter's download)", 1, 0, 3, 0, 0, 3),
    "discord.json": ("DiscordChatExporter", 1, 0, 5, 2, 4, 5),
    "discourse.json": ("Discourse", 1, 1, 3, 1, 3, 3),
    "facebook_graph.json": ("Facebook Graph API", 2, 2, 5, 0, 4, 5),
    "facebook_graph_nested.json": ("Facebook Graph API", 2, 2, 5, 0, 4, 5),
    "facepager.csv": ("Facepager", 2, 2, 2, 0, 0, 2),
    "fourcat.csv": ("4CAT (TikTok comments)", 2, 2, 5, 2, 4, 5),
    "fourcat_other.csv": ("4CAT", 1, 0, 3, 0, 3, 3),
    "hacker_news.json": ("Hacker News", 1, 1, 3, 1, 3, 3),
    "hacker_news_algolia.json": ("Hacker News (Algolia)", 1, 1, 3, 1, 3, 3),
    "link_on_first_row.xlsx": (None, 2, 0, 5, 0, 4, 0),
    "mastodon.json": ("Mastodon", 3, 0, 5, 2, 4, 5),
    "pandas_to_json.json": (None, 2, 0, 5, 2, 4, 5),
    "praw.csv": ("PRAW", 1, 0, 2, 1, 2, 2),
    "prefixed_columns.csv": ("PRAW", 2, 2, 5, 2, 4, 5),
    "r_write_csv2.csv": (None, 2, 0, 5, 2, 3, 5),
    "redditextractor.csv": ("RedditExtractoR", 2, 0, 5, 2, 4, 5),
    "repeated_title_posts.csv repeated_title_comments.csv": (None, 3, 3, 5, 0, 0, 0),
    "telegram.json": ("Telegram Desktop", 1, 0, 5, 2, 4, 5),
    "topic_column_week1.csv topic_column_week2.csv": (None, 5, 5, 8, 0, 0, 0),
    "twarc_flattened.jsonl": ("Twitter API v2", 1, 0, 3, 2, 3, 3),
    "twitter_v1.jsonl": ("Twitter API v1", 3, 0, 5, 2, 4, 5),
    "twitter_v2.jsonl": ("Twitter API v2", 3, 0, 5, 2, 4, 5),
    "wordpress_note.xml": ("WordPress", 1, 1, 1, 0, 1, 0),
    "youtube_api.json": ("YouTube Data API", 2, 0, 5, 2, 4, 5),
    "youtube_comment_downloader.json": ("youtube-comment-downloader", 1, 0, 3, 1, 3, 3),
    "youtube_data_tools.csv": ("YouTube Data Tools", 1, 0, 3, 1, 3, 3),
    "zeeschuimer_instagram.ndjson": ("Zeeschuimer (Instagram)", 1, 0, 3, 1, 3, 3),
    "zeeschuimer_other.ndjson": ("Zeeschuimer", 1, 0, 3, 0, 3, 3),
    "zeeschuimer_tiktok.ndjson": ("Zeeschuimer (TikTok)", 1, 1, 3, 1, 3, 3),
    "zeeschuimer_x.ndjson": ("Zeeschuimer (X)", 1, 0, 3, 2, 3, 3),
    "../exports/disqus.xml": ("Disqus", 1, 1, 2, 1, 1, 1),
    "../exports/reddit.json": ("Reddit", 1, 1, 2, 1, 1, 1),
    "../exports/video.info.json": ("yt-dlp", 1, 1, 2, 1, 1, 1),
}


def counts(threads):
    comments = [post for thread in threads for post in thread.posts[1:]]
    return (
        len(threads),
        sum(bool(thread.posts[0].text) for thread in threads),
        len(comments),
        sum(post.parent != "root" for post in comments),
        len({post.author for post in comments} - {None}),
        sum(post.time is not None for post in comments),
    )


def content(threads):
    return [(p.id, p.parent, p.author, p.time, p.text) for t in threads for p in t.posts]


def records(name):
    text = (LAYOUTS / name).read_text(encoding="utf-8")
    return json.loads(text) if text.startswith("[") else list(map(json.loads, text.splitlines()))


def as_csv(rows):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize("names", READINGS)
def test_each_layout_is_read_and_named(files, names):
    layout, *expected = READINGS[names]
    assert counts(files.read_all([LAYOUTS / name for name in names.split()])) == tuple(expected)
    assert (f"recognised as {layout}\n" if layout else "comments with") in files.said + "\n"
    assert "not read" not in files.said
    assert "missing" not in files.said


def test_every_layout_has_a_test():
    assert {layout.name for layout in layouts()} == {name for name, *_ in READINGS.values()} - {
        None
    }


@pytest.mark.parametrize(
    ("name", "place", "text", "author"),
    [
        ("twitter_v1.jsonl", 2, "Brancaleoni però ha lavorato bene", "lia"),
        ("twitter_v2.jsonl", 2, "Dijkhof deed het juist prima", "bram77"),
        ("coral_database.jsonl", 2, "Dijkhof deed het juist prima", "bram"),
        ("discourse.json", 0, "Dijkhof stapt op\n\nZe gaat.", "op"),
        ("telegram.json", 1, records("apify.json")[0]["text"], "anna_k"),
    ],
)
def test_the_whole_text_and_the_authors_name_are_taken(files, name, place, text, author):
    post = files.read_all(LAYOUTS / name)[0].posts[place]
    assert (post.text, post.author) == (text, author)


def test_a_retweet_has_the_whole_text_of_its_original(files):
    first, second, *_ = records("twitter_v1.jsonl")
    [thread] = files.read(
        [first | {"text": "RT @lia: Bran…", "retweeted_status": second}], "a.jsonl"
    )
    assert thread.posts[1].text == "Brancaleoni però ha lavorato bene"
    assert not any("retweeted_status" in name for name in thread.posts[1].columns)


@pytest.mark.parametrize(
    ("name", "other", "reshape"),
    [
        ("apify.json", "a.csv", as_csv),
        ("apify.json", "a.csv", lambda rows: as_csv(rows).replace("videoWebUrl", "VIDEO WEB URL")),
        ("mastodon.json", "a.jsonl", list),
        ("youtube_comment_downloader.json", "a.csv", as_csv),
        (
            "youtube_comment_downloader.json",
            "a.json",
            lambda r: json.dumps({"comments": r}, indent=4),
        ),
    ],
)
def test_a_tools_other_forms_give_the_same(files, name, other, reshape):
    assert content(files.read(reshape(records(name)), other)) == content(
        files.read_all(LAYOUTS / name)
    )


def test_youtube_responses_may_be_listed_or_opened(files):
    response = json.loads((LAYOUTS / "youtube_api.json").read_text(encoding="utf-8"))
    expected = files.read(json.dumps(response), "a.json")
    for form in ([response], response["items"]):
        assert files.read(json.dumps(form), "a.json") == expected


def test_an_option_overrides_a_layout(files):
    [thread, *_] = files.read_all(
        LAYOUTS / "mastodon.json", columns={"author": "account.display_name"}
    )
    assert thread.posts[1].author == "Anna_K"
    assert thread.posts[1].time == datetime(2024, 3, 28, 14, 5, 7, tzinfo=UTC)


ROWS = [{"video": "v", "text": "Hi there"}, {"video": "v", "text": "Bye now"}]


@pytest.mark.parametrize(
    "document",
    [
        {"columns": ["video", "text"], "index": [0, 1], "data": [list(r.values()) for r in ROWS]},
        {"0": ROWS[0], "1": ROWS[1]},
        {"video": ["v", "v"], "text": ["Hi there", "Bye now"]},
        {"status": "ok", "response": {"found": ROWS}},
        {"video_id": "v", "comments": [{"text": row["text"]} for row in ROWS]},
        {"id": "v", "comments": ["Hi there", "Bye now"]},
        [{"url": "v", "comments": {"edges": [{"node": {"body": r["text"]}} for r in ROWS]}}],
        {"posts": [{"id": "v", "comments": [{"message": row["text"]} for row in ROWS]}]},
    ],
)
def test_unknown_json_is_read_by_its_nesting(files, document):
    [thread] = files.read(json.dumps(document), "in.json")
    assert (thread.id, [post.text for post in thread.posts]) == ("v", ["", "Hi there", "Bye now"])


def test_nested_replies_without_ids_keep_their_parents(files):
    comments = [
        {"text": "a", "replies": [{"text": "b", "replies": [{"text": "c"}]}]},
        {"text": "d"},
    ]
    article = {"title": "Head", "body": "Body", "outlet": "NOS", "comments": comments}
    for document in (article, comments):
        [thread] = files.read(json.dumps(document), "in.json")
        texts = {post.id: post.text for post in thread.posts[1:]}
        assert [texts.get(post.parent) for post in thread.posts[1:]] == [None, "a", "b", None]
    root = files.read(json.dumps(article), "in.json")[0].posts[0]
    assert (root.text, root.columns) == ("Head\n\nBody", {"outlet": "NOS"})


def test_a_column_option_takes_a_path(files):
    said = [{"what": {"nl": "Hoi"}, "who": [{"n": "Anna"}]}]
    document = json.dumps([{"slug": "a", "title": "Head", "talk": {"said": said}}])
    for text in ("talk.said.what.nl", "talk.said[].what.nl"):
        [thread] = files.read(document, "in.json", columns={"text": text, "author": "who[0].n"})
        assert [(post.text, post.author) for post in thread.posts] == [
            ("Head", None),
            ("Hoi", "Anna"),
        ]


def test_paths_and_conditions():
    record = {"a": [{"k": "x", "v": 1}, {"k": "y", "v": 2, "w": 3}], "b.c": None}
    paths = ("a[k=y].v", "a[-1].v", "a.0.v", "a.w", "a[5].v", "a.v.v")
    assert [getter(path)(record) for path in paths] == [2, 2, 1, 3, None, None]
    assert any_of(["z", "b.c & a.k=x|y & !a.z"])(record)
    assert not any_of(["a.k=y", "b.c=.*"])(record)
