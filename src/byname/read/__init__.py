"""Users' files to threads. `formats` makes records of bytes, `layouts` finds their fields."""

from byname.read.fields.privacy import could_identify
from byname.read.formats.jsonl import json_lines
from byname.read.formats.source import located
from byname.read.inputs import read
from byname.read.merging import merge
from byname.read.options import Notes, ReadOptions
from byname.read.threads import complete, parse_thread, text_thread

__all__ = [
    "Notes", "ReadOptions", "complete", "could_identify", "json_lines", "located", "merge",
    "parse_thread", "read", "text_thread",
]  # fmt: skip
