// The frame round the views, and what draws them when the address changes.

import { data, loadData, threadTitle } from "./data.js";
import { compareView } from "./compare.js";
import { scope, select } from "./counts.js";
import { emptyNote, fill, h } from "./dom.js";
import { entityView } from "./entity.js";
import { filterBar } from "./filters.js";
import { counted, number } from "./format.js";
import { overviewView } from "./overview.js";
import { notePosition } from "./position.js";
import { quotesPanel } from "./quotes.js";
import { raisedView } from "./raised.js";
import { amend, filterKey, historyKey, linkTo, readState, state } from "./state.js";
import { threadView } from "./thread.js";
import { threadsView } from "./threads.js";
import { togetherView } from "./together.js";

/** One with a `label` has a tab, others light the tab that they are `under`.
 * `subject()` is what its saved charts and tables are about. */
export const views = {
  overview: { label: "Overview", draw: overviewView },
  compare: { label: "Compare", draw: compareView },
  together: { label: "Together", draw: togetherView },
  raised: { label: "Brought up", draw: raisedView },
  threads: { label: "Threads", draw: threadsView },
  entity: {
    under: "overview",
    draw: entityView,
    subject: () => data.entityById.get(state.entity)?.label,
  },
  thread: {
    under: "threads",
    draw: threadView,
    subject: () =>
      data.threadById.has(state.open) ? threadTitle(data.threadById.get(state.open)) : null,
    unfiltered: true,
  },
};

export const frame = {
  tabs: h("nav"),
  tools: h("div.tools"),
  filters: h("div"),
  main: h("main", { tabindex: -1 }),
  foot: h("footer"),
};
const positions = new Map(); // for each history entry that was left, the way back to its position
let showFilters, selectedBy, shownEntry, shownSubject;

export function mountFrame() {
  const top = h(
    "div.top",
    h("div.inner", h("span.brand", "by", h("mark", "name")), frame.tabs, frame.tools),
  );
  fill(
    document.getElementById("app"),
    top,
    h("div.inner", frame.filters, frame.main, frame.foot),
    quotesPanel,
  );
}

/** Opens the data that `read` gives, and shows it from then on. */
export async function startApp(read) {
  mountFrame();
  try {
    await reloadApp(read);
    history.scrollRestoration = "manual";
    addEventListener("hashchange", followAddress);
  } catch (error) {
    fill(frame.main, emptyNote(`The data could not be opened: ${error.message}`));
  }
}

export async function reloadApp(read) {
  await loadData(read);
  const [bar, show] = filterBar();
  [showFilters, selectedBy] = [show, null];
  fill(frame.filters, bar);
  fill(frame.foot, colophon(data.head));
  drawApp();
}

/** Draws the address's view: where the reader left it, else where they are, else from its top. */
function followAddress() {
  quotesPanel.close();
  const here = notePosition(frame.main, document.scrollingElement);
  positions.set(shownEntry, here);
  const isNewSubject = drawApp();
  const goBack = positions.get(shownEntry) ?? (!isNewSubject && here);
  if (isNewSubject || !document.activeElement.checkVisibility() || isFocusLost()) focusView();
  if (goBack) goBack();
}

const isFocusLost = () => document.activeElement === document.body;

function focusView() {
  const heading = frame.main.querySelector(".target") ?? frame.main.querySelector("h1");
  if (heading) Object.assign(heading, { tabIndex: -1 }).focus({ preventScroll: true });
  if (document.activeElement !== heading) frame.main.focus({ preventScroll: true });
}

/** Draws the address's view, and gives whether it is about something else than the last one. */
function drawApp() {
  readState();
  const successor = data.successors.get(state.entity);
  if (successor) amend({ entity: successor });
  const name = Object.hasOwn(views, state.view) ? state.view : "overview";
  const view = views[name];
  if (filterKey() !== selectedBy) select(state);
  selectedBy = filterKey();
  fill(frame.tabs, tabsFor(view.under ?? name));
  frame.filters.hidden = Boolean(view.unfiltered);
  showFilters();
  const waiting =
    data.head.waiting > 0 &&
    h(
      "p.notice",
      `${counted(data.head.waiting, "thread")} not linked yet, so the counts are incomplete. byname run carries on.`,
    );
  frame.main.dataset.subject = view.subject?.() ?? "";
  const isUnclear = scope.faults.length > 0 && !view.unfiltered;
  fill(frame.main, waiting, isUnclear ? scope.faults.map(emptyNote) : view.draw());
  const subject = JSON.stringify([name, state.entity, state.open, state.post]);
  const isNewSubject = subject !== shownSubject;
  if (isNewSubject) {
    scrollTo(0, 0);
    frame.main.querySelector(".target")?.scrollIntoView({ block: "center" });
  }
  [shownEntry, shownSubject] = [historyKey(), subject];
  return isNewSubject;
}

function tabsFor(current) {
  return Object.entries(views).map(
    ([key, { label }]) =>
      label &&
      h("a", { href: linkTo({ view: key }), "aria-current": key === current && "page" }, label),
  );
}

function colophon({ setup, authors }) {
  const bases = setup?.bases.map(
    ({ lang, origin, date, pages }) =>
      `${lang} (${[origin, date, `${number(pages)} entities`].filter(Boolean).join(", ")})`,
  );
  return [
    h(
      "p",
      h("span.screen-only", "Every number opens the quotes behind it. "),
      "Names in text that a comment quotes are not counted again. ",
      "Times are UTC. ",
      authors ? "Commenters are named." : "Commenters’ names are left out.",
    ),
    setup &&
      h(
        "p",
        `Found by byname ${setup.byname}, recogniser ${setup.recognizer}, method ${setup.method}; `,
        `some links will be wrong. Bases: ${bases.join(", ")}.`,
      ),
  ];
}
