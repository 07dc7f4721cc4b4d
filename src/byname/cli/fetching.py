"""What `run --fetch` and `kb fetch` share, and what `run` says about names without a page."""

import sys
import time
from typing import TYPE_CHECKING, Annotated

import typer

from byname.cli.projects import count, say
from byname.errors import BynameError
from byname.project import Project

if TYPE_CHECKING:
    from polars import DataFrame

    from byname.kb.net.fetch import Fetched

WIKIPEDIA = "https://{lang}.wikipedia.org/w/api.php"
SECONDS = 120
FREQUENT = 3  # comments, from which a leading name should have a page
NAMED = 3
KEPT = "what was fetched is kept; run it again to carry on"

Api = Annotated[str, typer.Option("--api", metavar="URL", help="The API of the wiki to ask.")]
Contact = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Your e-mail or web address, which Wikimedia asks for."),
]
Fetch = Annotated[
    bool,
    typer.Option("--fetch", help="Look up frequent unknown names in Wikipedia, and link again."),
]
Seconds = Annotated[
    int, typer.Option("--fetch-seconds", metavar="N", min=1, help="The time that --fetch may take.")
]


def fetch_wanted(project: Project, api: str, contact: str | None, seconds: int) -> str | None:
    """Adds the pages that a project lacks to the installed bases, within `seconds`.

    Returns None, or the cause if an edition could not be asked.
    """
    from byname.cli.kb_output import long_job
    from byname.kb.net.answers import fetched_path
    from byname.kb.net.fetch import fetch_names
    from byname.project.lookup import wanted_names

    wanted, failure = wanted_names(project), None
    if not wanted.questions:
        say("No frequent name that may be sent lacks a page, so Wikipedia is not asked.")
        return None
    say(f"Asking Wikipedia for at most {count(seconds, 'second')}, the most frequent names first.")
    sys.stdout.flush()
    # The smallest first, so that the time which it leaves goes to the others.
    editions = sorted(wanted.questions.items(), key=lambda item: len(item[1]))
    end = time.monotonic() + seconds
    for done, (lang, questions) in enumerate(editions):
        path, now = fetched_path(lang), time.monotonic()
        deadline = now + (end - now) / (len(editions) - done)
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with long_job(
                "what was fetched is kept; run it again to carry on", "names"
            ) as progress:
                fetched = fetch_names(
                    questions, lang, path, api, contact=contact, progress=progress,
                    withheld=wanted.withheld.title, deadline=deadline,
                )  # fmt: skip
        except BynameError as error:
            failure = str(error)
        else:
            tell_fetched(fetched, lang)
    return failure


def tell_fetched(fetched: "Fetched", lang: str) -> None:
    """Says on standard error what a fetch got, and what it left."""
    if fetched.answered or fetched.pages:
        pages, names = count(fetched.pages, "page"), count(fetched.answered, "name")
        say(f"Fetched {pages} in {lang} for {names}.", file=sys.stderr)
    if fetched.refused:
        names = count(fetched.refused, "name")
        say(f"The wiki failed on {names}, which the next fetch asks again.", file=sys.stderr)
    if fetched.unasked:
        names = count(fetched.unasked, "name")
        say(
            f"The time ran out with {names} in {lang} to go. "
            "Run it again to carry on, or give more --fetch-seconds.",
            file=sys.stderr,
        )


def suggest_fetching(project: Project, leaders: "DataFrame") -> None:
    """Says which rows of a ranking lack a page, if `--fetch` would ask about them."""
    lacking = {
        row["entity"]: row["name"]
        for row in leaders.iter_rows(named=True)
        if not row["title"] and row["comments"] >= FREQUENT
    }
    if not lacking:
        return
    from byname.project.lookup import unasked

    wanted = unasked(project, list(lacking))
    if names := list(dict.fromkeys(name for entity, name in lacking.items() if entity in wanted)):
        more = f" and {len(names) - NAMED} more" if len(names) > NAMED else ""
        say(
            f"Frequent names without a page: {', '.join(names[:NAMED])}{more}. "
            "Add --fetch to look them up in Wikipedia; only names are sent."
        )
