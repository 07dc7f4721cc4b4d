"""What `byname link` shows on a terminal."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from byname.model import Mention, Thread
from byname.text.folding import printable

ROWS, SPELLINGS = 40, 6


def plain(text: object, style: str = "") -> Text:
    """Users' text for a terminal: no markup, and no control characters."""
    return Text(printable(str(text)), style)


def show_summary(threads: Iterable[Thread]) -> None:
    """Who is mentioned, how often and under which spellings."""
    spellings: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    examples: dict[str | None, Mention] = {}
    for thread in threads:
        for mention in thread.mentions:
            spellings[mention.entity][mention.surface] += 1
            examples.setdefault(mention.entity, mention)
    if not spellings:
        print("No names found.")
        return
    table = Table("Mentions", "Name", "Type", "Page", "Spellings", box=box.SIMPLE_HEAD)
    table.columns[0].justify = "right"
    for entity in sorted(spellings, key=lambda entity: -spellings[entity].total())[:ROWS]:
        mention, counts = examples[entity], spellings[entity]
        shown = [s if n == 1 else f"{s} ×{n}" for s, n in counts.most_common(SPELLINGS)]
        shown += [f"and {len(counts) - SPELLINGS} more"] if len(counts) > SPELLINGS else []
        name, page = plain(mention.name, "bold"), plain(mention.wiki or "none", "dim")
        table.add_row(f"{counts.total():,}", name, mention.type, page, plain(", ".join(shown)))
    if len(spellings) > ROWS:
        table.caption = f"The first {ROWS} of {len(spellings):,}. Use -o FILE for every mention."
    Console().print(table)


def show_explanations(threads: Iterable[Thread]) -> None:
    """Each mention with its evidence and its runners-up."""
    console = Console()
    for thread in threads:
        for post in thread.posts:
            for m in post.mentions:
                where = plain(f"  {thread.id}/{post.id}", "dim")
                console.print(plain(f"{m.surface} → {m.name}", "bold") + where)
                lines = [f"{m.score}: {m.reason}"]
                explanation = m.explanation or {}
                if evidence := explanation.get("evidence"):
                    lines.append(", ".join(f"{k} {v}" for k, v in evidence.items()))
                for other in explanation.get("runners_up", ()):
                    lines.append(f"not {other['name']} ({other['score']})")
                for line in lines:
                    console.print(plain(f"    {line}"))
