import io
import random
import subprocess
import sys
import zipfile

import pytest

from byname.errors import BynameError
from tests.read.test_tables import CLEAN, SAME_TABLE


def zipped(**members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def pooled(files, **contents):
    paths = [files.write("\n".join(["text", *texts]), f"{n}.csv") for n, texts in contents.items()]
    return {thread.id: "".join(p.text for p in thread.posts) for thread in files.read_all(paths)}


@pytest.mark.parametrize(
    ("contents", "expected"),
    [
        ({"cnn": "ax", "fox": "xb"}, {"cnn": "ax", "fox": "xb"}),
        ({"cnn": "x", "fox": "x"}, {"cnn": "x", "fox": "x"}),
        ({"cnn": "xaby", "fox": "cyxd"}, {"cnn": "xaby", "fox": "cyxd"}),
        ({"video1": "axb", "video2": "cxd"}, {"video1": "axb", "video2": "cxd"}),
        ({"week1": "abx", "week2": "xcd"}, {"week1": "abxcd"}),
        ({"may": "abcd", "june": "cdef"}, {"may": "abcdef"}),
        ({"a": "abc", "copy": "cab"}, {"a": "abc"}),
        ({"cnn": "abc", "fox": "def", "both": "abcdef"}, {"cnn": "abc", "fox": "def"}),
    ],
)
def test_files_without_threads_are_one_only_if_they_overlap(files, contents, expected):
    assert pooled(files, **contents) == expected


def test_row_numbers_without_authors_do_not_pass_for_edits(files):
    paths = [files.write(f"thread,id,text\nt,1,{a}\nt,2,{b}", f"{a}.csv") for a, b in ("ab", "cd")]
    with pytest.raises(BynameError, match="--id-column none"):
        files.read_all(paths)


def test_a_zip_file_and_a_folder_are_read(files):
    members = {"a.xlsx": SAME_TABLE["a.xlsx"], "users.csv": "name,age\nAnna,3", "logo.png": "?"}
    members |= {"README.txt": "About Rutte", ".hidden.csv": "text\nNo"}
    expected = files.read(CLEAN, "../clean.csv")
    for name, content in members.items():
        files.write(content, name)
    for path in (files.folder, files.write(zipped(**members), "../all.zip")):
        assert files.read_all(path) == expected
        assert "no exports: README.txt, logo.png" in files.said
        assert "users.csv: not read" in files.said
    assert files.read_all(path)[0].posts[1].source.endswith("all.zip/a.xlsx, sheet 'Data'")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("in.csv", random.Random(1).randbytes(3000), "binary data or a damaged file"),
        ("in.json", random.Random(2).randbytes(3000), "binary data or a damaged file"),
        ("in.csv", b"text\n" + b"Hi\n" * 9000 + random.Random(3).randbytes(900), "binary data"),
        ("in.csv", b"%PDF-1.7\n\xe2\xe3", "a PDF"),
        ("in.zip", zipped(**{"a.csv": CLEAN})[:-30], "not a zip file"),
        ("in.zip", zipped(**{"a.csv": "id,text\n1,a,b"}), "in.zip/a.csv, line 2"),
        ("in.zip", zipped(**{"a.csv": " " * 20_000_000}), "compression bomb"),
        ("in.docx", zipped(**{"word/document.xml": ""}), "a Word document"),
        ("in.xlsx", SAME_TABLE["a.xlsx"][:-30], "not an Excel workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_names_the_real_cause(files, name, content, cause):
    message = files.refusal(content, name)
    assert cause in message
    assert "--encoding" not in message


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("in.csv", "id,text\n1,a\n2,x,y\n3,b\n"),
        ("in.csv", 'id,text\n1,a\n2,"never closed\n3,b\n'),
        ("in.csv", "text,date\na,\nx,31-02-2024\nb,2024-03-28\n"),
        ("in.jsonl", '{"text": "a"}\n\n{"text": "x\n{"text": "b"}\n'),
        ("in.jsonl", '{"posts": [{"text": "a"}]}\n\n{"posts": 1}\n{"posts": [{"text": "b"}]}\n'),
    ],
)
def test_a_bad_row_is_skipped_and_listed_on_request(files, name, content):
    assert "--skip-bad-rows" in files.refusal(content, name)
    threads = files.read(content, name, skip_bad_rows=True)
    assert "".join(post.text for thread in threads for post in thread.posts) == "ab"
    assert f"skipped {files.folder / name}, line 3: " in files.said
    assert files.notes.left_out == {"bad rows": 1}


def test_a_small_table_loads_no_heavy_library(files):
    code = f"import sys, byname.read as r; list(r.read({str(files.write(CLEAN))!r}))"
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; print(*sys.modules)"], text=True
    )
    assert {"polars", "duckdb", "numpy", "python_calamine"}.isdisjoint(loaded.split())
