"""How good the estimates of a name's bearers are.

python -m benchmarks.people_bearers SHARED_PATH

There is no Dutch or Italian census here, so their method is run on English and held against the
American one, on names drawn as often as people bear their parts.
"""

import random
import sys
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from benchmarks.common import heading, row, stand_in_bases
from byname.kb import Bases
from byname.people.features import bearers
from byname.people.features.bearers import SHARED
from training.people.cases import weps

NAMES = 3000


def main(shared: Path) -> None:
    cases = weps(shared)
    persons = [len({p for persons in case.persons for p in persons}) for case in cases]
    correlation = spearmanr([case.bearers for case in cases], persons).statistic
    print(f"Census estimate against the persons of {len(cases)} WePS-1 names: {correlation:.2f}")

    chance, speakers = random.Random(0), bearers.speakers("en")
    parts = (chance.choices([*t], [*t.values()], k=NAMES) for t in bearers.census("en").values())
    names = list(zip(*parts, strict=True))
    truth = speakers * np.prod([bearers.census_shares(*n, "en") for n in names], axis=1)
    heading("base", "rank correlation", "within a factor of 10", f"same side of {SHARED}")
    for title, paths in (("starter", []), ("stand-in", stand_in_bases(shared)[:1])):
        bases = Bases(paths)
        shares = [bearers.corpus_shares(*name, "en", bases) for name in names]
        guess = speakers * np.prod(shares, axis=1)
        close = np.mean(abs(np.log10(guess / truth)) <= 1)
        agreed = np.mean((guess >= SHARED) == (truth >= SHARED))
        row([title, f"{spearmanr(guess, truth).statistic:.2f}", f"{close:.0%}", f"{agreed:.0%}"])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
