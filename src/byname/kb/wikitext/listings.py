"""Disambiguation and surname pages, which list what a name can mean."""

import polars as pl

from byname.kb.wikitext.links import find_links
from byname.kb.wikitext.site import Site, either

# An entry starts its line, though "the", quotes or a flag may come before it.
_OPENS_WITH_LINK = r"""^[*#:; ]+(?:\{\{[^{}]*\}\}|['"“« ]|(?i:the|de|het|il|la|sir) )*\[\["""
_LINK_TEMPLATE = r"(?i)\{\{(?:anbl|anl|annotated link)\|([^{}|]+)[^{}]*\}\}"


def is_listing(site: Site) -> pl.Expr:
    """Returns whether a page's `title` or `text` marks it as a listing. A hatnote does not."""
    templates = either(site.convention("listing_templates")).replace(" ", "[ _]")
    categories = either(site.convention("listing_categories"))
    filed = pl.col("text").str.contains(rf"\[\[ ?{site.category_prefix} *(?i:{categories}) *[|\]]")
    is_name = filed & ~pl.col("title").str.contains(" ", literal=True)
    marked = pl.col("text").str.contains(rf"\{{\{{\s*(?i:{templates})\s*[|}}]")
    switched = pl.col("text").str.contains("__DISAMBIG__", literal=True)
    return marked | switched | is_name | pl.col("title").str.contains(_qualifier(site))


def listed_name(title: pl.Expr, site: Site) -> pl.Expr:
    """Returns the name that a listing is about: "Mercury" for "Mercury (disambiguation)"."""
    return title.str.replace(_qualifier(site), "")


def find_entries(pages: pl.DataFrame, site: Site) -> pl.DataFrame:
    """Returns the `id` and `target` of each entry in listings with `id`, `title` and `text`.

    In "Mercury, a song by [[Bloc Party]]" the link is no meaning of the name, so a link counts only
    if it opens its line or holds the name.
    """
    see_also = rf"(?s)\n=+ *(?i:{either(site.convention('see_also'))}) *=.*"
    text = pl.col("text").str.replace(see_also, "").str.replace_all(_LINK_TEMPLATE, "[[$1]]")
    lines = (
        pages.select(page="id", name=listed_name(pl.col("title"), site), text=text.str.split("\n"))
        .explode("text")
        .with_row_index("id")
    )
    links = find_links(lines, site).join(lines, on="id", maintain_order="left")
    is_item = pl.col("text").str.contains("^[*#]|^:+[*#]")
    first_link = pl.col("text").str.extract(r"\[\[([^\[\]]*)\]\]")
    opens = pl.col("id").is_first_distinct() & pl.col("text").str.contains(_OPENS_WITH_LINK)
    name = pl.col("name").str.to_lowercase()
    holds_name = pl.any_horizontal(
        pl.col("target", "anchor").str.to_lowercase().str.contains(name, literal=True)
    )
    # The sentence above the list may name the main meaning, in bold or by the very name.
    is_main = pl.col("text").str.contains(r"^[^\[]*'''\[\[") & pl.col("id").is_first_distinct()
    is_entry = (is_item & (holds_name | (opens & ~first_link.str.contains(":[^ ]")))) | (
        is_main & holds_name
    )
    return links.filter(is_entry & ~pl.col("section")).select(id="page", target="target").unique()


def _qualifier(site: Site) -> str:
    return rf" \({either(site.convention('listing_qualifiers'))}\)$"
