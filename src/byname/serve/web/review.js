// Starts the review page: the report, live, with the views and controls that correct it.

import { frame, startApp, views } from "../../report/web/app.js";
import { data } from "../../report/web/data.js";
import { fill, h } from "../../report/web/dom.js";
import { entityView } from "../../report/web/entity.js";
import { quotesPanel } from "../../report/web/quotes.js";
import { linkTo, state } from "../../report/web/state.js";
import { extras } from "../../report/web/text.js";
import { openAdder } from "./adder.js";
import { auditView } from "./audit.js";
import { ask, pageAddress } from "./client.js";
import { openCorrector } from "./corrector.js";
import { keyButton, listenForKeys } from "./keys.js";
import { logView } from "./log.js";
import { queueView } from "./queue.js";
import { readLive, staleButton, tell, toast, undo, watchProject } from "./session.js";

/** An entity that was merged away leads to its successor. */
function entityOrSuccessor() {
  const wanted = state.entity;
  const follow = ({ id }) =>
    state.entity === wanted &&
    data.entityById.has(id) &&
    location.replace(linkTo({ ...state, entity: id }));
  if (!data.entityById.has(wanted))
    ask(`/entities/${encodeURIComponent(wanted)}`).then(follow, () => {});
  return entityView();
}

Object.assign(views, {
  entity: { ...views.entity, draw: entityOrSuccessor },
  queue: { label: "Review", draw: queueView },
  audit: { label: "Audit", draw: auditView, unfiltered: true },
  log: { label: "Corrections", draw: logView, unfiltered: true },
});

extras.besideName = (mention) =>
  h("button.pencil", {
    title: "Correct",
    "aria-label": "Correct",
    onclick: () => openCorrector(mention),
  });

extras.besideEntity = (entity) =>
  keyButton("e", "Merge, split or rename", () =>
    openCorrector(data.mentions.entity.indexOf(entity.number), "entity"),
  );

function correctFocused() {
  const name =
    document.querySelector("[data-mention]:focus") ??
    document.querySelector("[data-mention]:hover");
  if (name) openCorrector(Number(name.dataset.mention));
  else tell("Point at a marked name, or reach it with Tab, and then press c.");
}

const textKeys = () => [
  keyButton("c", "Correct", correctFocused, "tool"),
  keyButton("a", "Add", openAdder, "tool"),
];

fill(
  frame.tools,
  staleButton,
  textKeys(),
  keyButton("u", "Undo", () => undo(), "tool"),
  h("a", { href: pageAddress("/paste") }, "Paste"),
  h("a", { href: pageAddress("/review/report.html"), download: "report.html" }, "Save report"),
);
quotesPanel.append(h("div.tools", textKeys()));
document.body.append(toast);
listenForKeys();
await startApp(readLive);
if (data.head) watchProject();
