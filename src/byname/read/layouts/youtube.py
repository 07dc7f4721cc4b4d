"""The info JSON that `yt-dlp --write-comments` writes for a video or a playlist."""

from typing import Any

from byname.errors import BynameError
from byname.read.export import Export
from byname.read.fields.markup import Text, from_html
from byname.read.fields.times import Clock
from byname.read.values import as_text


def is_video(record: dict[str, Any]) -> bool:
    marks = isinstance(record.get("comments"), list) or "extractor" in record
    return "id" in record and (marks or "webpage_url" in record)


def add_video(record: dict[str, Any], export: Export, clock: Clock) -> None:
    videos = [record]
    for video in videos:
        if "entries" in video or video.get("_type") == "playlist":
            videos += _members(video, "entries")
            continue
        if not (thread := as_text(video.get("id"))):
            raise BynameError('a video needs an "id"')
        export.add_article(
            thread,
            _first(video, "title"),
            _first(video, "description", "text", "body"),
            author=_first(video, "uploader", "channel"),
            time=clock.read(_first(video, "timestamp", "upload_date")),
        )
        comments = [(comment, "") for comment in _members(video, "comments")]
        for comment, above in comments:  # yt-dlp's list is flat, but other tools nest replies
            _add_comment(comment, thread, above, export, clock)
            if isinstance(comment.get("replies"), list):
                comments += [
                    (reply, _first(comment, "id")) for reply in _members(comment, "replies")
                ]


def _add_comment(
    comment: dict[str, Any], thread: str, above: str, export: Export, clock: Clock
) -> None:
    if "text" not in comment and "html" not in comment:
        raise BynameError(f'each of "comments" needs "text", not only {list(comment)!r:.200}')
    text, parent = _first(comment, "text").strip(), _first(comment, "parent") or above
    export.add_comment(
        thread,
        Text(text) if text else from_html(_first(comment, "html")),
        id=_first(comment, "id"),
        parent="" if parent == "root" else parent,
        author=_first(comment, "author", "author_id"),
        time=clock.read(_first(comment, "timestamp", "time")),
    )


def _first(record: dict[str, Any], *keys: str) -> str:
    return next((as_text(record[key]) for key in keys if record.get(key) is not None), "")


def _members(record: dict[str, Any], key: str) -> list[dict[str, Any]]:
    members = record.get(key) or []
    if not isinstance(members, list) or not all(isinstance(m, dict | None) for m in members):
        raise BynameError(f'"{key}" must be a list of objects')
    return [member for member in members if member]  # null stands for an unavailable video
