"""Made `project.byname` and `expected.json`. It runs only with byname 0.1.0 on the path."""

import csv
import json
import time
from dataclasses import asdict
from pathlib import Path

from byname import Project
from byname.serve import audit
from byname.store import Scope

HERE = Path(__file__).parent
EXAMPLE = HERE.parents[2] / "examples" / "comments.csv"


def judge(project, size, seed, judged):
    with project.database.writing() as db:
        audit.draw(db, size, seed)
        drawn = audit.latest(db)
        for post in audit.sample(db, drawn)[:judged]:
            query = "SELECT count(*) FROM mentions WHERE post = ? AND NOT quoted"
            (count,) = db.execute(query, (post.post,)).fetchone()
            verdicts = [("right", "right", "wrong")[(post.place + n) % 3] for n in range(count)]
            audit.judge(db, drawn.id, post.place, verdicts, post.place % 4 == 0)
        return audit.estimates(audit.sample(db, drawn))


project = Project(HERE / "project.byname")
project.add(EXAMPLE, workers=1)
project.forget(authors="demo_otter", workers=1)
audits = [judge(project, 40, 7, 40)]
time.sleep(2)
fix = project.fix
fix.link("Donington", "en:Donington Park", by="editor")
fix.not_name("McLaren", exact=True, by="editor")
fix.merge("Tobias Quillfeather", "Odalys Brightwater", by="editor")
fix.undo(by="editor")
fix.split("Max Verstappen", spelling="Max", name="Another Max", by="editor")
fix.rename("Fenna Terwolde", "Wethouder Terwolde", by="editor")
fix.add("wielerbaan", "local:Wielerbaan Zwolle", type="LOC", by="editor")
fix.merge("Lewis Hamilton", "local:Sir Lewis", Scope("f1-greatest"), by="editor")
fix.link("senna", "local:Bruno Senna", Scope("f1-greatest", "c3", 0), by="editor")
time.sleep(2)
audits.append(judge(project, 12, 3, 8))
tables = {
    name: list(csv.DictReader(project.table(name).write_csv().splitlines()))
    for name in ("mentions", "entities", "threads", "forwards")
}
expected = {"audits": audits, "corrections": [asdict(c) for c in fix.log()]} | tables
(HERE / "expected.json").write_text(json.dumps(expected, ensure_ascii=False), encoding="utf-8")
