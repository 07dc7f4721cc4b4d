"""The links of many pages at once. Polars' regular expressions never backtrack."""

import html
import re
from collections.abc import Callable
from urllib.parse import unquote

import polars as pl

from byname.kb.values import MAX_NAME
from byname.kb.wikitext.site import Site, either

_VERBATIM = either(
    rf"<{tag}(?: [^<>/]*)?>.*?(?:</{tag}>|\z)"
    for tag in ("nowiki", "pre", "math", "source", "syntaxhighlight")
)
_LINK = r"\[\[[^\[\]\n]+\]\]\p{Ll}*"  # the innermost, so that those in a caption count
_ESCAPE = r"&#?[0-9A-Za-z]+;|%[0-9A-F]{2}"
_PIPE_TRICK = r" ?\([^()]*\)$|, .*"


def without_comments(text: pl.Expr) -> pl.Expr:
    """Returns the markup without the parts in which brackets make no link."""
    return text.str.replace_all(r"(?s)<!--.*?(?:-->|\z)", "").str.replace_all(
        f"(?s){_VERBATIM}", " "
    )


def find_links(pages: pl.DataFrame, site: Site) -> pl.DataFrame:
    """Returns the distinct links to articles in `pages`, which has `id` and `text`.

    The columns are `id`, `target`, `section` and `anchor`: what a reader sees, or null if that
    cannot be a name.
    """
    text = _with_field_links(pl.col("text"), site)
    written = pages.select("id", link=text.str.extract_all(_LINK)).explode("link")
    halves = written.drop_nulls().select(
        "id", pl.col("link").str.strip_prefix("[[").str.split_exact("]]", 1).struct.unnest()
    )
    links = halves.select(
        "id",
        pl.col("field_0")
        .str.splitn("|", 2)
        .struct.rename_fields(["target", "label"])
        .struct.unnest(),
        trail="field_1",
    )
    links = _mend(links, "target", rf"{_ESCAPE}|[_\t\u00a0]|  |^[ :]| $", _plain_target)
    links = links.filter(~pl.col("target").str.contains(f"^{site.foreign_prefix}|[{{}}<>]|^#|^$"))
    piped = pl.col("label") == ""
    if links.select(piped.any()).item():
        trick = pl.col("target").str.replace(_PIPE_TRICK, "")
        links = links.with_columns(label=pl.when(piped).then(trick).otherwise("label"))
    links = links.select("id", "target", anchor=pl.coalesce("label", "target") + pl.col("trail"))
    links = _mend(links, "anchor", rf"{_ESCAPE}|''|<|  |^ | $", _plain_anchor)
    anchor, target = pl.col("anchor"), pl.col("target")
    is_name = (anchor.str.len_chars() <= MAX_NAME) & anchor.str.contains(r"^[^{}|]*\w[^{}|]*$")
    return links.select(
        "id",
        target=as_title(target.str.split_exact("#", 0).struct[0].str.strip_chars_end(), site),
        section=target.str.contains("#."),
        anchor=pl.when(is_name).then(anchor),
    ).unique(maintain_order=True)


def as_title(target: pl.Expr, site: Site) -> pl.Expr:
    """Returns the title that a link's target stands for."""
    if not site.capitalises:
        return target
    return target.str.head(1).str.to_uppercase() + target.str.slice(1)


def field_value(text: pl.Expr, name: str) -> pl.Expr:
    """Returns the markup in the first template field whose name fits a pattern, or null."""
    value = text.str.extract(rf"\| *{name} *= *((?:\[\[[^\[\]]*\]\]|[^|{{}}\[\n])*)")
    return value.str.strip_chars().replace("", None)


def _with_field_links(text: pl.Expr, site: Site) -> pl.Expr:
    """Adds the links that a template makes of its fields."""
    links = [
        pl.format(
            "[[{}|{}]]",
            pl.coalesce(field_value(text, f"{name}Link"), field_value(text, name)),
            field_value(text, name),
        )
        for name in site.convention("link_fields")
    ]
    return pl.concat_str(text, *links, separator=" ", ignore_nulls=True) if links else text


def _mend(frame: pl.DataFrame, column: str, odd: str, mend: Callable[[str], str]) -> pl.DataFrame:
    """Applies a Python function to just the few values that need it."""
    values = frame[column]
    places = values.str.contains(odd).arg_true()
    if places.is_empty():
        return frame
    return frame.with_columns(values.scatter(places, [mend(v) for v in values.gather(places)]))


def _plain_target(target: str) -> str:
    return " ".join(_unescaped(unquote(target)).replace("_", " ").split()).lstrip(": ")


def _plain_anchor(anchor: str) -> str:
    return " ".join(_unescaped(re.sub(r"''+|<[^<>]*>", "", anchor)).split())


def _unescaped(text: str) -> str:
    """Only whole entities, since "R&reg" is no "R®"."""
    return re.sub(r"&#?[0-9A-Za-z]{1,32};", lambda entity: html.unescape(entity[0]), text)
