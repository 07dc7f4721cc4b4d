import bz2
import csv
import gzip
import io
import lzma
import sys
from datetime import UTC, datetime

import openpyxl
import polars as pl
import pytest

from byname.errors import BynameError
from byname.read.formats.tables import read_table

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

HEADER = ["article_id", "title", "comment_id", "parent_id", "author", "date", "comment"]
ROWS = [
    [101, "Rutte stopt", 1, None, "Anna", datetime(2024, 3, 28, 14, 5, 9), 'Hij zei "één", ja'],
    [102, "Meloni", 2, None, "José", datetime(2024, 3, 2, 9, 15), "Due\nrighe; però"],
    [101, "Rutte stopt", 3, 1, "Bob", datetime(2024, 4, 1, 8, 0), "Nee"],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def delimited(header=HEADER, rows=ROWS, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows([header, *rows])
    return out.getvalue()


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def parquet():
    out = io.BytesIO()
    pl.DataFrame(RECORDS).write_parquet(out)
    return out.getvalue()


CLEAN = delimited()
SAME_TABLE = {
    "semicolons.csv": delimited(delimiter=";"),
    "tabs.txt": delimited(delimiter="\t"),
    "pipes.csv": delimited(delimiter="|", quoting=csv.QUOTE_ALL),
    "bom.csv": "\ufeff" + CLEAN,
    "hint.csv": "sep=;\n" + delimited(delimiter=";"),
    "titled.csv": "Comments,,\n\nExported by me, on Monday\n" + CLEAN,
    "blank_rows.csv": delimited(rows=[[], ROWS[0], [""] * 7, [" "], *ROWS[1:], []]),
    "joined.csv": delimited(rows=ROWS[:2]) + "\ufeff" + delimited(rows=ROWS[1:]),
    "upper.CSV": delimited([f" {name.upper().replace('_', ' ')} " for name in HEADER]),
    "nl.csv": delimited(
        ["Artikel-ID", "Titel", "Reactie-ID", "Reactie op", "Naam", "Datum", "Reactie"]
    ),
    "it.csv": delimited(
        ["ID articolo", "Titolo", "ID del commento", "Risposta a", "Autore", "Data", "Testo"]
    ),
    "day_first.csv": delimited(rows=[[*r[:5], f"{r[5]:%d-%m-%Y %H:%M:%S}", r[6]] for r in ROWS]),
    "month_first.csv": delimited(
        rows=[[*r[:5], f"{r[5]:%m/%d/%y %I:%M:%S %p}", r[6]] for r in ROWS]
    ),
    "hours.csv": delimited(
        [*HEADER, "tijd"], [[*r[:5], r[5].date(), r[6], r[5].time()] for r in ROWS]
    ),
    "pandas.csv": CLEAN.replace(",3,1,", ",3,1.0,").replace(",1,,", ",1,NaN,"),
    "crlf_in_cell.csv": CLEAN.replace("Due\n", "Due\r\n"),
    "a.csv.gz": gzip.compress(CLEAN.encode()),
    "a.csv.zst": zstd.compress(CLEAN.encode()),
    "a.csv.bz2": bz2.compress(CLEAN.encode()),
    "a.csv.xz": lzma.compress(CLEAN.encode()),
    "flat.jsonl": [record | {"date": record["date"].isoformat()} for record in RECORDS],
    "wrapped.json": [
        {"data": [r | {"date": str(r["date"]), "author": {"name": r["author"]}} for r in RECORDS]}
    ],
    "a.xlsx": workbook(About=[["Made on Monday"]], Data=[["Export"], [], HEADER, *ROWS]),
    "a.parquet": parquet(),
}


def test_rows_become_threads_and_the_choice_is_told(files):
    first, second = files.read(CLEAN)
    assert [(post.id, post.parent, post.text) for post in first.posts] == [
        ("root", None, "Rutte stopt"),
        ("1", "root", 'Hij zei "één", ja'),
        ("3", "1", "Nee"),
    ]
    assert (first.id, second.id, second.posts[1].author) == ("101", "102", "José")
    assert first.posts[1].time == datetime(2024, 3, 28, 14, 5, 9, tzinfo=UTC)
    assert "thread = 'article_id'" in files.said
    assert "text = 'comment'" in files.said


@pytest.mark.parametrize("name", SAME_TABLE)
def test_a_table_saved_another_way_gives_the_same(files, name):
    assert files.read(SAME_TABLE[name], name) == files.read(CLEAN)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(files, encoding):
    assert "--encoding" in files.refusal(CLEAN.encode(encoding))
    assert files.read(CLEAN.encode(encoding), encoding=encoding) == files.read(CLEAN)


def test_an_encoding_error_has_its_line(files):
    assert "line 5002: " in files.refusal(b"text\n" + b"a word\n" * 5000 + b"\xe9\n")
    assert "unknown" in files.refusal(CLEAN, encoding="klingon")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('id,text\n1,ok\n2,"never closed\n3,lost\n', "line 3: a quotation mark"),
        ("id,text\n1,ok\n2,one, two\n", "line 3: this row has 3 cells"),
        ("text,date\nok,\nhi,31-02-2024\n", "line 3: cannot read '31-02-2024'"),
        ("text,date\nhi,01/02/2024\n", "--date-order"),
        ("id,text\n1,one\n1,other\n", "line 3: two different comments"),
        ("nr,mening\n1,comment\n", "--text-column; its columns are 'nr', 'mening'"),
        ("text,comment\nHi,Bye\n", "may be in 'text' or 'comment'"),
        ("title,mening\nHead,Hi\n", "--text-column"),
        (b"PK\x03\x04 and no more", "not a zip file"),
        (b"PAR1 and no more", "not a Parquet file"),
        (gzip.compress(CLEAN.encode())[:-20], "cut short"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(files, content, cause):
    assert cause in files.refusal(content)


def test_rows_that_are_left_out_are_counted(files):
    [thread] = files.read("Export\nid,text\n1,Hi\n2,\n3,[deleted]\n1,Hi\n,,\nTotal: 4\n")
    assert [post.text for post in thread.posts] == ["", "Hi"]
    expected = {"without text": 2, "deleted": 1, "repeated": 1, "rows above the header": 1}
    assert files.notes.left_out == expected
    assert "line 8" in files.said


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('text\nYes, sure; fine\n"A, ""b"""\n', ["Yes, sure; fine", 'A, "b"']),
        ('id\ttext\n1\t"Rutte" wins\n2\t"open\n', ['"Rutte" wins', '"open']),
        ('id\ttext\n1\t"two\nlines"\n', ["two\nlines"]),
    ],
)
def test_one_column_and_both_kinds_of_tsv(files, content, texts):
    assert [post.text for post in files.read(content)[0].posts[1:]] == texts


def test_a_sheet_can_be_chosen(files):
    book = workbook(Old=[["text"], ["Hi"]], New=[["text"], ["Bye"]])
    assert {t.id: t.posts[1].text for t in files.read(book)} == {"Old": "Hi", "New": "Bye"}
    assert [post.text for post in files.read(book, sheet="new")[0].posts] == ["", "Bye"]
    assert "'Old', 'New'" in files.refusal(book, sheet="Newer")


def test_read_table_finds_other_columns(files):
    path = files.write('My list\nQID\tTitel\tx\nQ1\t"Heroes"\t\n', "own.tsv")
    columns = {"title": ["title", "titel"], "qid": ["qid"], "type": ["type"]}
    assert list(read_table(path, columns)) == [(3, {"title": "Heroes", "qid": "Q1"})]
    assert next(read_table(path, columns, quoted=False))[1]["title"] == '"Heroes"'
    with pytest.raises(BynameError, match="needs a header with 'type'; its columns are 'QID'"):
        list(read_table(path, columns, required=["type"]))
