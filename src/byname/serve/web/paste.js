// Starts the page that links a pasted thread, and shows it as the report shows a thread.

import { frame, mountFrame } from "../../report/web/app.js";
import { data, loadData } from "../../report/web/data.js";
import { grouped } from "../../report/web/counts.js";
import { card, fill, h } from "../../report/web/dom.js";
import { entityFacts } from "../../report/web/entity.js";
import { readState, state } from "../../report/web/state.js";
import { dataTable } from "../../report/web/table.js";
import { threadView } from "../../report/web/thread.js";
import { ask, pageAddress } from "./client.js";
import { splitEditor } from "./split.js";

const LANGUAGES = { "": "Detect the language", en: "English", nl: "Dutch", it: "Italian" };
const EXAMPLE = {
  article:
    "Michael Schumacher visits Monza\n\nThe former champion met fans of Ferrari and their president, Ettore Valdirosa.",
  comments: [
    "Pitlane Pete · 2 hours ago\nNobody could catch Schumi in the rain.\nReply",
    "tifosa77 · 1 hour ago\nvaldirosa must be proud. Is Lewis Hamilton coming too?\nReply",
  ].join("\n\n"),
};

let posts = null; // the split of the two fields, with the user's changes
let busy = false;

const field = (rows, placeholder) =>
  h("textarea", { rows, placeholder, dir: "auto", oninput: forgetSplit });
const article = field(5, "Its title and text, if you have them.");
const comments = field(9, "As you copied them from the page. A thread in JSON works too.");
const language = h(
  "select",
  { "aria-label": "Language" },
  Object.entries(LANGUAGES).map(([value, name]) => h("option", { value }, name)),
);
const button = h("button.action.primary", { onclick: linkPasted }, "Find the names");
const status = h("p.facts", { role: "status" });
const [editor, outcome, reasons] = [h("div.stack"), h("div.stack"), h("div")];

function forgetSplit() {
  posts = null;
  fill(editor);
  markStale();
}

function markStale() {
  if (outcome.childElementCount) fill(status, "The text has changed. Find the names again.");
}

async function pastedThread() {
  const json = [comments.value, article.value].find((text) => /^\s*\{\s*"/.test(text));
  if (json) return JSON.parse(json);
  if (!(article.value + comments.value).trim()) throw new Error("Paste some text first.");
  if (!posts) {
    posts = await ask("/split", "POST", { article: article.value, comments: comments.value });
    const again = h("button.action", { onclick: linkAgain }, "Use this split");
    fill(editor, splitEditor(posts, markStale), h("div.actions", again));
  }
  const kept = posts.filter((post, place) => !place || post.text.trim());
  return { id: "pasted", posts: kept.map((post, place) => ({ id: `p${place}`, ...post })) };
}

function setBusy(value) {
  busy = value;
  button.setAttribute("aria-disabled", value);
  document.body.setAttribute("aria-busy", value);
}

async function linkPasted() {
  if (busy) return;
  setBusy(true);
  fill(status, "Finding the names…", h("progress"));
  try {
    const lang = language.value;
    const thread = await ask(`/link${lang && `?lang=${lang}`}`, "POST", await pastedThread());
    const blocks = blocksOf(thread);
    await loadData(async (name) => blocks[name]);
    history.replaceState(null, "", location.pathname + location.search);
    showOutcome();
    fill(reasons, reasonsCard(thread));
    fill(status, `Language: ${LANGUAGES[thread.lang] ?? thread.lang}${lang ? "" : " (detected)"}`);
  } catch (error) {
    [status, reasons].forEach((part) => fill(part));
    fill(outcome, h("p.notice", { role: "alert" }, error.message));
  } finally {
    setBusy(false);
  }
}

function linkAgain() {
  status.scrollIntoView();
  linkPasted();
}

function showOutcome() {
  if (!data.threads) return;
  readState();
  const entity = data.entityById.get(state.entity);
  fill(
    outcome,
    entity && card(entity.label, null, entityFacts(entity)),
    threadView(data.threads[0], { alone: true }),
  );
}

function reasonsCard(thread) {
  const mentions = thread.posts.flatMap((post, place) =>
    post.mentions.map((mention) => ({ ...mention, place })),
  );
  const columns = [
    { label: "In", kind: "words", cell: (m) => (m.place ? `Comment ${m.place}` : "Article") },
    { label: "Written", kind: "words", cell: (m) => m.surface },
    { label: "Linked to", kind: "words", cell: (m) => m.title ?? `${m.name} (no page)` },
    { label: "Reason", kind: "words", cell: (m) => m.reason },
    { label: "Score", cell: (m) => `${Math.round(100 * m.score)}%` },
  ];
  return card("Each link", null, dataTable("links", columns, mentions, { nothing: "No names." }));
}

/** A linked thread in the form of a report's data, as one part with one page. */
function blocksOf({ id, lang, posts }) {
  const mentions = posts.flatMap((post, place) =>
    post.mentions.map((mention) => ({ ...mention, place })),
  );
  const entities = Array.from(grouped(mentions, (m) => m.entity).values(), ([m]) => [
    m.entity,
    m.name,
    m.title,
    m.wiki,
    m.qid,
    m.type,
    m.name,
  ]);
  const numbers = (keys) => new Map(keys.map((key, place) => [key, place]));
  const [entityNumbers, postNumbers] = [
    numbers(entities.map(([key]) => key)),
    numbers(posts.map((post) => post.id)),
  ];
  const each = (value) => mentions.map(value);
  const index = {
    threads: [
      [
        id,
        posts[0].text
          .trim()
          .split("\n")[0]
          .replace(/^(.{140}).+/su, "$1…"),
        lang,
        posts.length,
        posts[0].text.trim() && "article",
      ],
    ],
    pages: [0],
    quotes: posts.map((post) => post.quotes),
    posts: {
      time: posts.map((post) => Date.parse(post.time) / 1000),
      author: posts.map((post, place) => (post.author ? place : -1)),
      parent: posts.map((post, place) => place - (postNumbers.get(post.parent) ?? 0)),
    },
    mentions: {
      post: each((m) => m.place),
      start: each((m) => m.start),
      end: each((m) => m.end),
      entity: each((m) => entityNumbers.get(m.entity)),
      score: each((m) => Math.round(100 * m.score)),
      quoted: each(
        (m) =>
          posts[m.place].quotes?.some(([start, end]) => start <= m.start && m.end <= end) ?? false,
      ),
      spelling: each((_, at) => at),
      reason: each((_, at) => at),
    },
    spellings: each((m) => m.surface),
    reasons: each((m) => m.reason),
  };
  const head = { entities, authors: posts.map((post) => post.author), parts: [0] };
  return { head, 0: index, "0/0": posts.map((post) => post.text) };
}

function tryExample() {
  [article.value, comments.value] = [EXAMPLE.article, EXAMPLE.comments];
  forgetSplit();
  linkPasted();
}

mountFrame();
fill(
  frame.tools,
  location.pathname !== "/" && h("a", { href: pageAddress("/") }, "Project"),
  h("a", { href: "/docs" }, "API"),
);
fill(
  frame.main,
  h("h1", "Who is this about?"),
  h("p.lead", "Paste an article with its comments. Nothing is stored."),
  h("div.pasting", h("label", "Article", article), h("label", "Comments", comments)),
  h(
    "div.actions",
    button,
    language,
    h("button.link", { onclick: tryExample }, "Try an invented example"),
  ),
  status,
  h("div.stack", outcome, reasons, editor),
);
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) linkPasted();
});
addEventListener("hashchange", showOutcome);
