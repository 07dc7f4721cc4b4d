"""Rows of a ranking that rest on one author, on repeated comments, or on doubtful links."""

from typing import Literal, NamedTuple

import polars as pl

from byname.analysis.selection import Selection

Kind = Literal["one author", "repeats", "doubtful links"]

PART = 1 / 3  # of a row: this much from one author, from repeats or likely wrong is a doubt
FEWEST = 5  # comments by that author, or repeats, that it takes

_COMMENTS = pl.col("comments")
_RULES: dict[Kind, pl.Expr] = {
    "one author": (pl.col("by_top_author") >= FEWEST)
    & (pl.col("by_top_author") / _COMMENTS >= PART),
    "repeats": (pl.col("repeats") >= FEWEST) & (pl.col("repeats") / _COMMENTS >= PART),
    "doubtful links": pl.col("confidence") < 1 - PART,
}


class Doubt(NamedTuple):
    """Why a row needs a look, in words, and the `byname export` table and options that give it."""

    entity: str
    label: str
    kind: Kind
    reason: str
    check: tuple[str, ...]


def signs(selection: Selection) -> pl.DataFrame:
    """Returns, for each group and entity, the comments by its heaviest author and the repeats."""
    keys, columns = [*selection.keys, "entity"], selection.columns
    repeats = columns.posts["post"].filter(columns.repeats).implode()
    known = pl.col("author").is_not_null()
    return (
        selection.named.filter("comment")
        .with_columns(repeat=pl.col("post").is_in(repeats))
        .group_by(*keys, "author")
        .agg(n=pl.len(), repeats=pl.col("repeat").sum())
        .with_columns(by_author=pl.when(known).then("n"))
        .group_by(keys)
        .agg(pl.col("n", "repeats").sum(), by_top_author=pl.col("by_author").max())
        .with_columns(
            top_author_share=(pl.col("by_top_author") / pl.col("n")).round(3),
            repeat_share=(pl.col("repeats") / pl.col("n")).round(3),
        )
        .drop("n")
    )


def listed() -> pl.Expr:
    """Returns a row's kinds of doubt, parted by ` | `, from its `signs` and its `confidence`."""
    kinds = (pl.when(rule).then(pl.lit(kind)) for kind, rule in _RULES.items())
    return pl.concat_str(kinds, separator=" | ", ignore_nulls=True).replace("", None)


def explained(selection: Selection, ranking: pl.DataFrame) -> list[Doubt]:
    """Returns the doubts in some rows of the selection's table `entities`, in their order."""
    found = []
    for row in ranking.drop_nulls("doubts").iter_rows(named=True):
        entity, check = row["entity"], tuple[str, ...]()
        for kind in row["doubts"].split(" | "):
            if kind == "one author":
                reason = f"one author wrote {row['top_author_share']:.0%} of the comments"
                check = ("entities", "--where", f"author!={_top_author(selection, entity)}")
            elif kind == "repeats":
                reason = f"{row['repeat_share']:.0%} of the comments are copies of earlier ones"
                check = ("entities", "--where", "repeat=false")
            else:
                reason = f"its links are doubtful (confidence {row['confidence']:.0%})"
                check = ("mentions", "--where", f"entity={entity}")
            found.append(Doubt(entity, row["label"], kind, reason, check))
    return found


def _top_author(selection: Selection, entity: str) -> str:
    authors = selection.named.filter("comment", entity=entity)["author"].drop_nulls()
    return str(selection.columns.pseudonyms(authors.mode().sort().head(1))[0])
