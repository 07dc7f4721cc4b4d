// Starts the page that links a pasted thread, and shows it as the report shows a thread.

import { frame, mountFrame } from "../../report/web/app.js";
import { data, loadData } from "../../report/web/data.js";
import { grouped } from "../../report/web/counts.js";
import { card, fill, h } from "../../report/web/dom.js";
import { entityFacts } from "../../report/web/entity.js";
import { readState, state } from "../../report/web/state.js";
import { threadView } from "../../report/web/thread.js";
import { ask, pageAddress } from "./client.js";

const LANGUAGES = { "": "Detect the language", en: "English", nl: "Dutch", it: "Italian" };
const EXAMPLE = [
  "Michael Schumacher visits Monza\nThe former champion met fans of Ferrari and their president, Ettore Valdirosa.",
  "Nobody could catch Schumi in the rain.",
  "valdirosa must be proud. Is Lewis Hamilton coming too?",
].join("\n\n");

const pasted = h("textarea", {
  rows: 9,
  "aria-label": "The thread",
  placeholder:
    "The article first, then each comment, with a blank line between them. A thread in JSON works too.",
  onkeydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && linkPasted(),
});
const language = h(
  "select",
  { "aria-label": "Language" },
  Object.entries(LANGUAGES).map(([value, name]) => h("option", { value }, name)),
);
const outcome = h("div.stack", { "aria-live": "polite" });

function pastedThread(text) {
  if (/^\s*\{\s*"/.test(text)) return JSON.parse(text);
  const posts = text
    .split(/\n\s*\n/)
    .map((post) => post.trim())
    .filter(Boolean);
  if (!posts.length) throw new Error("Paste some text first.");
  return { id: "pasted", posts: posts.map((post, place) => ({ id: `p${place}`, text: post })) };
}

async function linkPasted() {
  try {
    const thread = await ask(
      `/link${language.value && `?lang=${language.value}`}`,
      "POST",
      pastedThread(pasted.value),
    );
    const blocks = blocksOf(thread);
    await loadData(async (name) => blocks[name]);
    history.replaceState(null, "", pageAddress(location.pathname));
    showOutcome();
  } catch (error) {
    fill(outcome, h("p.notice", error.message));
  }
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
  pasted.value = EXAMPLE;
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
  pasted,
  h(
    "div.actions",
    h("button.action.primary", { onclick: linkPasted }, "Find the names"),
    language,
    h("button.link", { onclick: tryExample }, "Try an invented example"),
  ),
  outcome,
);
addEventListener("hashchange", showOutcome);
