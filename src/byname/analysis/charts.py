"""The ranking, the timeline and the comparison as figures. They draw the tables' own numbers."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from textwrap import fill
from typing import Any, NamedTuple

import matplotlib
import polars as pl
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from byname.analysis import counts
from byname.analysis.compare import NO_VALUE, compare, group_name
from byname.analysis.query import Query
from byname.analysis.selection import Selection
from byname.errors import BynameError, BynameWarning
from byname.store.sql import Connection
from byname.text.folding import printable

FORMATS = ("svg", "png")
TOP = {"ranking": 15, "timeline": 5, "compare": 12}  # entities, unless the query says
MOST_ROWS = 100  # entities in a ranking or a comparison

# Okabe and Ito's colours, which colour-blind readers can tell apart, and Tol's wine and olive.
_COLOURS = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#333333", "#882255",
    "#999933", "#999999",
)  # fmt: skip
_MARKERS = "osD^vPX<>*"
_WIDTH = 8  # inches
_STYLE: dict[Any, Any] = {
    "font.size": 10, "text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "byname",
    "axes.spines.top": False, "axes.spines.right": False, "axes.axisbelow": True,
    "axes.edgecolor": "#777777", "grid.color": "#E3E3E3", "legend.frameon": False,
}  # fmt: skip


class _Measure(NamedTuple):
    column: str
    caption: str


def format_of(path: Path) -> str:
    """Returns the format that a file's name asks for. Raises BynameError for any other name."""
    if (format := path.suffix.lower().removeprefix(".")) not in FORMATS:
        raise BynameError(f"cannot draw {path.name}; end the file's name in .svg or .png")
    return format


def draw(
    db: Connection,
    chart: str,
    query: Query,
    *,
    title: str | None = None,
    against: str | None = None,
) -> Figure:
    """Returns the `ranking`, `timeline` or `compare` chart, with its filters in a note below.

    Raises BynameError if there is nothing to draw, or more than one chart can tell apart.
    """
    if chart not in TOP:
        raise BynameError(f'there is no chart "{chart}"; choose from {", ".join(TOP)}')
    selection = Selection(db, replace(query, top=None))
    for column in selection.by.values():
        if column.built_in == "entity" or (column.built_in, chart) == ("period", "timeline"):
            raise BynameError(f"this chart shows each {column.name} already; leave out that --by")
    whole_list = query.own and chart != "timeline"
    top = query.top or (None if whole_list else TOP[chart])
    selection = selection.narrowed_to(_leaders(selection)[:top])
    if selection.named.is_empty():
        raise BynameError("there is nothing to draw: no comment that was selected names an entity")
    with matplotlib.rc_context(_STYLE):
        figure = Figure(layout=ConstrainedLayoutEngine(h_pad=0.08, w_pad=0.12))
        if chart == "compare":
            heading = _compare(figure, selection, against)
        else:
            heading = (_ranking if chart == "ranking" else _timeline)(figure, selection)
        figure.suptitle(
            fill(printable(title or heading), 70), x=0.015, ha="left", size=13, weight="bold"
        )
        figure.supxlabel(_note(selection), x=0.015, ha="left", size=8, color="#555555")
    return figure


def save(figure: Figure, path: Path, format: str) -> None:
    """Writes a figure; equal ones give equal bytes. Warns if a PNG lacks a name's letters."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        metadata = {"Date": None} if format == "svg" else {}
        figure.savefig(path, format=format, dpi=200, metadata=metadata)
    if format == "png" and any("missing from" in str(warning.message) for warning in caught):
        note = "The font lacks some letters of these names. An SVG file shows them."
        warnings.warn(note, BynameWarning, stacklevel=2)


def _ranking(figure: Figure, selection: Selection) -> str:
    """Bars. Groups of comments stand side by side; labels and kinds of entities are stacked."""
    measure = _measure(selection)
    table = _grouped(selection, counts.entities(selection))
    series = _series(table)
    stacked = not selection.keys_at("post")
    axes, rows = _rows(figure, selection, table, 1 if stacked else len(series))
    reached = dict.fromkeys(rows, 0.0)
    for number, (group, part) in enumerate(series.items()):
        entities, values = part["entity"], part[measure.column]
        height = 0.76 / (1 if stacked else len(series))
        shift = 0 if stacked else (number - (len(series) - 1) / 2) * height
        places = [rows[entity] + shift for entity in entities]
        left = [reached[entity] if stacked else 0 for entity in entities]
        colour = "#CCCCCC" if group == NO_VALUE else _COLOURS[number]
        bars = axes.barh(places, values, height, left, color=colour)
        reached |= {entity: reached[entity] + v for entity, v in zip(entities, values, strict=True)}
        if not stacked or len(series) == 1:
            axes.bar_label(bars, list(map(_value_text(measure), values)), padding=3, size=8)
    if stacked:
        axes.set_xlim(right=1.1 * max(reached.values()) or None)
    axes.margins(x=0.1)
    _scale(axes.xaxis, measure)
    _legend(figure, selection, axes.containers, list(series))
    return "Who and what is named most"


def _compare(figure: Figure, selection: Selection, against: str | None) -> str:
    """A dot for each share, on a line for its interval."""
    table = _grouped(selection, compare(selection, against))
    series = _series(table)
    axes, rows = _rows(figure, selection, table, len(series))
    for number, part in enumerate(series.values()):
        shift = (number - (len(series) - 1) / 2) * 0.62 / len(series)
        places = [rows[entity] + shift for entity in part["entity"]]
        errors = [part["share"] - part["low"], part["high"] - part["share"]]
        style: dict[str, Any] = {"color": _COLOURS[number], "markersize": 4.5, "linewidth": 1.3}
        axes.errorbar(
            part["share"], places, xerr=errors, fmt=_MARKERS[number], clip_on=False, **style
        )
    axes.set_xlim(left=0)
    _scale(axes.xaxis, _Measure("share", "Share of comments, with its 95% interval"))
    names = [f"{group} ({part['all_comments'][0]:,} comments)" for group, part in series.items()]
    _legend(figure, selection, axes.containers, names)
    return f"Who and what is named, by {_by(selection)}"


def _timeline(figure: Figure, selection: Selection) -> str:
    """A line for each entity, in a panel for each group, over bars for the number of comments."""
    measure, period = _measure(selection), selection.query.period
    table = counts.timeline(selection).drop_nulls("period")
    dated = table.filter(pl.col("all_comments") > 0)["period"]
    if dated.is_empty():
        raise BynameError("there is no timeline to draw: these comments have no times")
    if not any(selection.query.days):  # an article may be much older than its comments
        table = table.filter(pl.col("period").is_between(dated.min(), dated.max()))
    if table.schema["period"] == pl.Datetime:
        table = table.with_columns(pl.col("period").dt.replace_time_zone(None))
    panels = _series(_grouped(selection, table))
    names = _names(selection, table)
    _refuse_past(len(_COLOURS), len(names), "entities", "--top")
    figure.set_size_inches(_WIDTH, 2.2 + 2.7 * len(panels))
    grid = figure.subplots(2 * len(panels), sharex=True, height_ratios=[5, 1] * len(panels))
    gap = pl.when(pl.col("all_comments") > 0).then(pl.col(measure.column))  # no comments, no share
    lines = {}
    for (group, part), axes, below in zip(panels.items(), grid[::2], grid[1::2], strict=True):
        totals = part.unique("period").sort("period")
        for number, entity in enumerate(names):
            points = part.filter(entity=entity).select("period", value=gap)
            lines[entity] = axes.plot(
                points["period"].to_numpy(), points["value"].to_numpy(), color=_COLOURS[number],
                marker=_MARKERS[number], markersize=4 if totals.height < 60 else 1.5, linewidth=1.4,
            )[0]  # fmt: skip
        axes.sharey(grid[0])
        axes.set_title(group, loc="left", size=10)
        axes.grid(axis="y")
        _scale(axes.yaxis, measure)
        width = max(0.5, min(14, 250 / totals.height))
        moments = totals["period"].to_numpy()
        below.vlines(moments, 0, totals["all_comments"], color="#AAAAAA", linewidth=width)
        below.set_ylim(bottom=0)
        below.set_ylabel("All\ncomments", size=8)
        below.yaxis.set_major_locator(ticker.MaxNLocator(2, integer=True))
    grid[0].autoscale(axis="y")
    grid[0].set_ylim(bottom=min(0, table[measure.column].min()))  # type: ignore[type-var]
    _time_axis(grid[-1], table["period"].unique().sort(), period)
    figure.align_ylabels()
    _legend(figure, None, list(lines.values()), list(names.values()))
    return f"Who and what is named, by {period}"


def _time_axis(axes: Axes, periods: pl.Series, period: str) -> None:
    """Ticks at the starts of periods, and each with its year."""
    shown = periods.gather_every(1 + (len(periods) - 1) // 8)
    patterns = {"hour": "%H:%M\n%d %b\n%Y", "month": "%b\n%Y", "year": "%Y"}
    labels = shown.dt.to_string(patterns.get(period, "%-d %b\n%Y"))
    axes.set_xticks(shown.to_numpy(), labels.to_list())


def _leaders(selection: Selection) -> pl.Series:
    """The entities in the order of what is drawn: comments or their weight, not mentions."""
    size = pl.col("weight").fill_null(0) if selection.query.weight else pl.lit(1)
    named = selection.named.filter("comment").with_columns(size=size)
    sizes = named.group_by("entity").agg(pl.col("size").sum())
    every = selection.leaders().to_frame().join(sizes, "entity", "left", maintain_order="left")
    return every.sort("size", descending=True, nulls_last=True, maintain_order=True)["entity"]


def _measure(selection: Selection) -> _Measure:
    if weight := selection.query.weight:
        return _Measure("weight", printable(f"Sum of {weight}"))
    return _Measure("share", "Share of comments")


def _value_text(measure: _Measure) -> Callable[[float], str]:
    if measure.column == "share":
        return "{:.1%}".format
    return lambda value: f"{value:,.0f}" if value == int(value) else f"{value:,.2f}"


def _scale(axis: Any, measure: _Measure) -> None:
    axis.set_label_text(measure.caption)
    factor, unit = (100, "%") if measure.column == "share" else (1, "")
    axis.set_major_locator(ticker.MaxNLocator(7, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda value, _: f"{value * factor:,.10g}{unit}")


def _grouped(selection: Selection, table: pl.DataFrame) -> pl.DataFrame:
    """The table with the name of each row's group in place of the columns that make it."""
    by = table.columns[: len(selection.by)]
    if "all_comments" in table and selection.keys_at("post") and "period" not in table:
        table = table.filter(pl.col("all_comments") > 0)  # which leaves out articles' own groups
    names = table.select(group=group_name(table, by) if by else pl.repeat("", pl.len()))
    return table.drop(name for name in by if name != "period").hstack(names)


def _series(table: pl.DataFrame) -> dict[str, pl.DataFrame]:
    parts = table.partition_by("group")
    _refuse_past(len(_COLOURS), len(parts), "groups", "--where")
    return {_short(part["group"][0]): part for part in parts}


def _names(selection: Selection, table: pl.DataFrame) -> dict[str, str]:
    labels = dict(table.select("entity", "label").iter_rows())
    return {entity: _short(labels[entity]) for entity in _leaders(selection) if entity in labels}


def _rows(
    figure: Figure, selection: Selection, table: pl.DataFrame, marks: int
) -> tuple[Axes, dict[str, int]]:
    """Axes with a row for each entity that has room for so many marks, and the rows' numbers."""
    names = _names(selection, table)
    _refuse_past(MOST_ROWS, len(names), "entities", "--top")
    figure.set_size_inches(_WIDTH, 1.9 + len(names) * (0.14 + 0.13 * marks))
    axes = figure.subplots()
    axes.set_yticks(range(len(names)), list(names.values()))
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    return axes, {entity: row for row, entity in enumerate(names)}


def _legend(
    figure: Figure, selection: Selection | None, marks: Sequence[Any], names: list[str]
) -> None:
    if any(names):
        columns = max(1, min(len(names), 70 // (max(map(len, names)) + 7)))
        figure.axes[0].legend(
            marks, names, ncols=columns, loc="lower left", borderaxespad=0.2, borderpad=0,
            bbox_to_anchor=(0, 1.1 if figure.axes[0].get_title("left") else 1),
            fontsize=9, alignment="left",
            title=_by(selection) if selection else None,
        )  # fmt: skip


def _by(selection: Selection) -> str:
    period = selection.query.period
    names = (period if c.built_in == "period" else c.name for c in selection.by.values())
    return printable(" and ".join(names))


def _note(selection: Selection) -> str:
    """What was counted. Conditions on commenters are named without their values."""
    query, (first, last) = selection.query, selection.query.days
    parts = [f"{selection.posts['comment'].sum():,} comments"]
    for condition in query.conditions:
        column = selection.columns.get(condition.column)
        is_secret = (column.private or column.built_in == "author") and not query.authors
        values = (
            f"({len(condition.values)} not shown)" if is_secret else ", ".join(condition.values)
        )
        parts.append(f"{column.name} {condition.operator} {values}")
    parts += [f"from {first}"] * bool(first) + [f"to {last}"] * bool(last)
    parts += [f"type {', '.join(query.types)}"] * bool(query.types)
    parts += ["watchlist only"] * query.own + [f"times in {query.timezone}"] * (
        query.timezone != "UTC"
    )
    return fill(printable("; ".join(parts)) + ". Counted with byname.", 130)


def _refuse_past(most: int, count: int, what: str, option: str) -> None:
    if count > most:
        raise BynameError(f"a chart can show {most} {what}, not {count:,}; choose with {option}")


def _short(name: str) -> str:
    name = printable(name)
    return name if len(name) <= 44 else f"{name[:21]}…{name[-22:]}"
