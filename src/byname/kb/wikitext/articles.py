"""An article's type, short description and context words, from its lead and its categories."""

import polars as pl

from byname.kb.wikitext.links import field_value
from byname.kb.wikitext.site import Site, either
from byname.text import fold, language

MAX_DESCRIPTION = 160
LEAD_WORDS, CATEGORY_WORDS = 28, 12
TEMPLATE_DEPTH = 4

_REFERENCE = r"(?s)<ref[^<>]*/>|<ref[ >].*?(?:</ref>|\z)"
_LINK_MARKUP = r"\[\[[^\[\]|]*\||\[\[|\]\]"


def describe(pages: pl.DataFrame, site: Site) -> pl.DataFrame:
    """Takes articles' `id` and `text`, and returns `id`, `description`, `type` and `words`."""
    text = pl.col("text")
    category = rf"\[\[ ?{site.category_prefix}[^\[\]|\n]+"
    parts = pages.select(
        "id",
        top=_top(text),
        categories=text.str.extract_all(category)
        .list.join("\n")
        .str.replace_all(r"(?m)^[^:]*: *| +$", ""),
    )
    parts = parts.with_columns(
        pl.col("categories").str.to_lowercase(),
        templates=pl.col("top")
        .str.extract_all(r"\{\{[^{}|\n]+")
        .list.join("\n")
        .str.to_lowercase(),
        lead=_prose(pl.col("top"), site),
    )
    made = _fields([*site.convention("description_fields"), *site.convention("link_fields")])
    opening = pl.concat_str(made, "lead", separator=" ", ignore_nulls=True)
    parts = parts.with_columns(description=_description(site), lower=opening.str.to_lowercase())
    described = parts.select("id", "description", type=_type(site), words=_words(site))
    folded = [" ".join(map(fold, w.split())) if not w.isascii() else w for w in described["words"]]
    return described.with_columns(words=pl.Series(folded, dtype=pl.String))


def find_nicknames(text: pl.Expr, site: Site) -> pl.Expr:
    """Returns a list of the passages in which an article gives its subject's other names.

    They are its nickname fields and, in the lead, what is bold, quoted, or follows "known as".
    """
    top, fields = _top(text), either(site.convention("nickname_fields"))
    lead = _without_templates(top).str.replace_all(_LINK_MARKUP, "")
    cues = either(site.convention("nickname_cues"))
    cued = rf"\b(?i:{cues}) (?:\p{{Ll}}{{1,3}} )?['\"“«]*\p{{Lu}}\w*(?: \p{{Lu}}\w*)*"
    return pl.concat_list(
        top.str.extract_all(rf"\| *(?i:{fields}) *=[^\n=]{{1,200}}"),
        lead.str.extract_all(r"'''[^\n]{2,80}?'''|[\"“«][^\n\"”»]{2,30}[\"”»]"),
        lead.str.extract_all(cued),
    )


def visible_words(text: pl.Expr) -> pl.Expr:
    """Returns the words of a page in lower case, with a link's words as a reader sees them."""
    plain = text.str.replace_all(_REFERENCE, " ").str.replace_all(_LINK_MARKUP, "")
    return plain.str.to_lowercase().str.extract_all(r"\w+(?:-\w+)*")


def _top(text: pl.Expr) -> pl.Expr:
    """The markup above the first heading, without references."""
    return text.str.splitn("\n==", 2).struct[0].str.replace_all(_REFERENCE, "")


def _without_templates(text: pl.Expr) -> pl.Expr:
    for _ in range(TEMPLATE_DEPTH):
        text = text.str.replace_all(r"\{\{[^{}]*\}\}", "")
    return text


def _fields(names: list[str]) -> pl.Expr:
    """These template fields of a page as one plain phrase, or null."""
    if not names:
        return pl.lit(None, pl.String)
    values = [field_value(pl.col("top"), name) for name in names]
    phrase = pl.concat_str(values, separator=" ", ignore_nulls=True)
    plain = phrase.str.replace_all(rf"{_LINK_MARKUP}|''+|<[^<>]*>|&nbsp;", "")
    return plain.str.replace_all(" ([,;.])", "$1").str.strip_chars_end(".").replace("", None)


def _prose(top: pl.Expr, site: Site) -> pl.Expr:
    """The first sentences, without markup."""
    picture = rf"\[\[{site.foreign_prefix}(?:[^\[\]]|\[\[[^\[\]]*\]\]|\[[^\[\]]*\])*\]\]"
    return (
        _without_templates(top)
        .str.replace_all(r"(?s)\{\|.*?(?:\n\|\}|\z)", "")
        .str.head(4000)
        .str.replace_all(picture, "")
        .str.replace_all(r"(?m)^[:;|!{}*#].*", "")
        .str.strip_chars_start()
        .str.head(900)
        .str.replace_all(rf"{_LINK_MARKUP}|''+|<[^<>]*>|__[A-Z]+__", "")
        .str.replace_many(
            ["&nbsp;", "&ndash;", "&mdash;", "&amp;", "\n"], [" ", "–", "—", "&", " "]
        )
        .str.strip_chars_start()
    )


def _description(site: Site) -> pl.Expr:
    """The description that editors gave, or else what the first sentence says the subject is."""
    short = pl.col("top").str.extract(r"\{\{[Ss]hort description *\| *(?:1=)?([^{}|]+)")
    given = [short.replace(["none", "None"], None), _fields(site.convention("description_fields"))]
    sentence = (
        pl.col("lead").str.head(500)
        .str.replace_all(r" ?\((?:[^()]|\([^()]*\))*\)", "")
        .str.replace(r"([\p{Ll}\d]{3})\.(?: .*|$)", "$1")
        .str.replace(rf"^.*? {either(site.convention('copulas'))} ", "")
    )  # fmt: skip
    words = pl.coalesce(*given, sentence).str.replace_all(r"\s\s+", " ").str.strip_chars()
    cut = words.str.head(MAX_DESCRIPTION).str.replace(r"\W* \S*$", "")
    return pl.when(words.str.len_chars() > MAX_DESCRIPTION).then(cut).otherwise(words)


def _type(site: Site) -> pl.Expr:
    """The type of the first rule that fits, or null for what is no named thing."""
    places = {
        "infobox": ("templates", r"\{{ ?infobox(?:[ _].*)?[ _]{}(?:[ _/]|$)"),
        "template": ("templates", r"\{{ ?{} *$"),
        "categories": ("categories", "{}"),
        "lead": ("lower", "{}"),
        "markup": ("top", "(?i:{})"),
    }
    choices = []
    for rule in site.convention("types"):
        fits = (
            pl.col(column).str.contains("(?m)" + frame.format(either(rule[place])))
            for place, (column, frame) in places.items()
            if place in rule
        )
        choices.append(pl.when(pl.any_horizontal(fits)).then(pl.lit(rule["type"])))
    return pl.coalesce(choices)


def _words(site: Site) -> pl.Expr:
    stopwords = sorted(language(site.lang).words("stopwords"))

    def first(text: pl.Expr, count: int) -> pl.Expr:
        words = text.str.extract_all(r"\p{L}{3,}")
        kept = pl.element().filter(~pl.element().is_in(stopwords))
        return words.list.eval(kept).list.unique(maintain_order=True).list.head(count)

    both = (
        first(pl.col("lower").str.head(500), LEAD_WORDS),
        first(pl.col("categories").str.head(250), CATEGORY_WORDS),
    )
    return pl.concat_list(both).list.join(" ")
