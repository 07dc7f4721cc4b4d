// Judging one post of an audit, as it was when the sample was drawn.

import { data, isArticle, threadOf, threadTitle } from "../../report/web/data.js";
import { card, emptyNote, fill, h } from "../../report/web/dom.js";
import { number } from "../../report/web/format.js";
import { postByline, postCard } from "../../report/web/post.js";
import { codePoints } from "../../report/web/text.js";
import { ask } from "./client.js";
import { inContext } from "./examples.js";
import { choiceGroup, keyButton } from "./keys.js";
import { attempt } from "./session.js";

const VERDICTS = { right: "Right", wrong: "Wrong entity or words", "not-name": "No name" };
const AROUND_A_NAME = 70; // characters

/** `goTo(at)` shows another post of the sample; `send(path, body)` saves and shows the next. */
export function judgeCard(audit, at, goTo, send) {
  const path = `/posts/${audit.posts[at].place}`;
  const body = h("div.corrector", emptyNote("Opening…"));
  const draft = unsavedMarks(`${audit.id} ${audit.drawn_at} ${audit.seed} ${path}`);
  ask(`/review/audits/${audit.id}${path}`).then(
    (post) =>
      fill(
        body,
        judgeForm(post, draft, (marks) => send(path, marks)),
      ),
    (error) => fill(body, emptyNote(error.message)),
  );
  const steps = h(
    "div.actions",
    at > 0 && keyButton("k", "Back", () => goTo(at - 1)),
    audit.posts[at].judged &&
      at + 1 < audit.posts.length &&
      keyButton("j", "Next", () => goTo(at + 1)),
  );
  const judged = audit.posts.filter((post) => post.judged).length;
  return card(
    `Post ${at + 1} of ${number(audit.posts.length)}`,
    steps,
    h("progress", { max: audit.posts.length, value: judged }),
    body,
  );
}

/** Marks that are not saved yet outlive a step back, another view and a reload. */
function unsavedMarks(key) {
  return {
    read: () => JSON.parse(sessionStorage.getItem(key)),
    write: (marks) => sessionStorage.setItem(key, JSON.stringify(marks)),
    clear: () => sessionStorage.removeItem(key),
  };
}

function judgeForm(post, draft, send) {
  const [text, live] = [codePoints(post.text), livePost(post.live)];
  const shown = [frozenPost(post, text, live), repliedTo(live)];
  if (!post.known) {
    const verdicts = post.marks.verdicts.map((verdict) => VERDICTS[verdict]).join(", ") || "none";
    const note = `It changed after it was judged in byname 0.1.0, which kept only the verdicts: ${verdicts}.`;
    return [shown, emptyNote(note)];
  }
  // Marks made on top of verdicts that have been replaced since are void.
  const isOnTop = (unsaved) => JSON.stringify(unsaved?.shown) === JSON.stringify(post.marks);
  const start = isOnTop(draft.read()) ? draft.read() : post.marks;
  let note = () => {};
  const groups = post.mentions.map((_, at) =>
    choiceGroup(at < 9 && `${at + 1}`, VERDICTS, start?.verdicts[at] ?? "right", () => note()),
  );
  const missed = h("input", { type: "number", min: 0, value: start?.missed ?? 0 });
  const marks = () => ({
    verdicts: groups.map((group) => group.value),
    missed: missed.valueAsNumber || 0,
    shown: post.marks,
  });
  note = missed.oninput = () => draft.write(marks());
  const step = (amount) => () => {
    missed.stepUp(amount);
    note();
  };
  const save = () => attempt(() => send(marks()).then(draft.clear));
  return [
    shown,
    post.mentions.map((mention, at) => verdictRow(mention, text, groups[at], live)),
    h(
      "div.actions",
      keyButton("y", "Save, and next", save, "action.primary"),
      h("label", "Names missed", missed),
      keyButton("m", "One more", step(1)),
      keyButton("l", "One less", step(-1)),
    ),
  ];
}

/** The post's number in the page's data, if that has it. */
function livePost(place) {
  const part = data.parts.find(({ name }) => name === place?.[0]);
  return part && part.firstPost + place[1];
}

function frozenPost({ mentions, quotes }, text, live) {
  const marked = mentions.map(({ start, end, type }) => [
    start,
    end,
    (words) => h("span.name.lit", { "data-type": type ?? "MISC" }, words),
  ]);
  const quoted = quotes.map(([start, end]) => [start, end, (words) => h("span.quoted", words)]);
  const nodes = [];
  let reached = 0;
  for (const [start, end, wrap] of [...marked, ...quoted].sort(([a], [b]) => a - b)) {
    if (start < reached) continue;
    nodes.push(text.slice(reached, start), wrap(text.slice(start, (reached = end))));
  }
  const header =
    live !== undefined &&
    h("header", postByline(live), h("span.source", threadTitle(threadOf(live))));
  return h(
    "article.post",
    header,
    h("div.text", { dir: "auto" }, nodes, text.slice(reached, text.length)),
  );
}

function repliedTo(live) {
  if (live === undefined || isArticle(live)) return null;
  const parent = postCard(data.posts.parent[live], { inThread: true, bare: true });
  return h("details", h("summary", "What it replies to"), parent);
}

function verdictRow({ start, end, label, type, id, title }, text, group, live) {
  const about = h("span.about", !title && "No page");
  const lang = live === undefined ? "" : `?lang=${threadOf(live).lang}`;
  if (title)
    ask(`/entities/${encodeURIComponent(id)}${lang}`).then(
      ({ description }) => fill(about, description),
      () => {},
    );
  const entity = h(
    title ? "span.entity" : "span.entity.local",
    { "data-type": type ?? "MISC" },
    label,
  );
  return h(
    "div.verdict",
    inContext(
      text.slice(Math.max(0, start - AROUND_A_NAME), start),
      text.slice(start, end),
      text.slice(end, end + AROUND_A_NAME),
    ),
    h("div", "→ ", entity, " ", about),
    group.element,
  );
}
