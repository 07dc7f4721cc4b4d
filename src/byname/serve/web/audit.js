// The view in which a random sample of posts is judged.

import { data, entityAt, isArticle, mentionsIn, threadOf } from "../../report/web/data.js";
import { unquoted } from "../../report/web/counts.js";
import { card, emptyNote, fill, h } from "../../report/web/dom.js";
import { number } from "../../report/web/format.js";
import { postCard } from "../../report/web/post.js";
import { entityName } from "../../report/web/ranking.js";
import { ask } from "./client.js";
import { estimatesCard } from "./estimates.js";
import { choiceGroup, keyButton } from "./keys.js";
import { attempt, refresh } from "./session.js";

const VERDICTS = { right: "Right", wrong: "Wrong entity or words", "not-name": "No name" };
const USUAL_SAMPLE = 100;

export function auditView() {
  const holder = h("div.stack", { "data-in-use": true });

  /** Shows the post at `place`, by default the first that is not judged. */
  function show(audit, place = audit?.posts.findIndex((post) => !post.mentions)) {
    if (!audit) return fill(holder, drawCard(null, send));
    const stale =
      !audit.current &&
      h(
        "p.notice",
        "The project has changed since this sample was drawn. Draw a new one to measure it as it is now.",
      );
    const work = audit.posts[place]
      ? judgeCard(audit, place, show, send)
      : finishedCard(audit, show);
    fill(
      holder,
      stale,
      h("div.columns.wide-left", work, h("div.stack", estimatesCard(audit), drawCard(audit, send))),
    );
  }

  function send(path, method, body) {
    return attempt(async () => {
      const before = await ask("/review/revision");
      const audit = await ask(`/review/audit${path}`, method, body);
      if (before === data.head.revision) data.head.revision++; // this page's own change
      show(audit);
    });
  }

  ask("/review/audit").then(show, (error) => fill(holder, emptyNote(error.message)));
  return [
    h("h1", "Audit"),
    h(
      "p.lead",
      "Judge a random sample to learn how far the counts can be trusted. Verdicts correct nothing.",
    ),
    holder,
  ];
}

function drawCard(audit, send) {
  const size = h("input", {
    type: "number",
    min: 1,
    max: 5000,
    required: true,
    value: USUAL_SAMPLE,
  });
  const seed = h("input", { type: "number", min: 0, placeholder: "any" });
  const onsubmit = (event) => {
    event.preventDefault();
    send("", "POST", { size: size.valueAsNumber, seed: seed.value ? seed.valueAsNumber : null });
  };
  const enlarge = () =>
    send("", "POST", { size: audit.posts.length + size.valueAsNumber, seed: audit.seed });
  return card(
    "Sample",
    null,
    h(
      "form.actions",
      { onsubmit },
      h("label", "Posts", size),
      h("label", "Seed", seed),
      h(
        audit ? "button.action" : "button.action.primary",
        audit ? "Start a new audit" : "Draw a sample",
      ),
      audit?.current && h("button.action", { type: "button", onclick: enlarge }, "Add to this one"),
    ),
  );
}

function finishedCard(audit, show) {
  const back = keyButton("k", "Back", () => show(audit, audit.posts.length - 1));
  return card(
    "Done",
    back,
    emptyNote(`All ${number(audit.judged)} posts of the sample are judged.`),
  );
}

function judgeCard(audit, place, show, send) {
  const sampled = audit.posts[place];
  const part = data.parts.find(({ name }) => name === sampled.post[0]);
  if (!part)
    return card(
      "This post has changed",
      null,
      keyButton("g", "Refresh", () => attempt(refresh)),
    );
  const post = part.firstPost + sampled.post[1];
  const mentions = unquoted(mentionsIn(post));
  const groups = mentions.map((_, at) =>
    choiceGroup(at < 9 && `${at + 1}`, VERDICTS, sampled.mentions?.[at] ?? "right"),
  );
  const missed = h("input", { type: "number", min: 0, value: sampled.missed ?? 0 });
  const save = () =>
    send(`/${audit.id}/${sampled.place}`, "PUT", {
      mentions: groups.map((group) => group.value),
      missed: missed.valueAsNumber || 0,
    });
  const parent = data.posts.parent[post];
  const replied =
    !isArticle(parent) &&
    h("details", h("summary", "What it replies to"), postCard(parent, { inThread: true }));
  return card(
    `Post ${place + 1} of ${number(audit.posts.length)}`,
    place > 0 && keyButton("k", "Back", () => show(audit, place - 1)),
    h("progress", { max: audit.posts.length, value: audit.judged }),
    h(
      "div.corrector",
      postCard(post, { lit: new Set(mentions), whole: true, bare: true }),
      replied,
      mentions.map((mention, at) => h("div.verdict", judgedName(mention), groups[at].element)),
      h(
        "div.actions",
        keyButton("y", "Save, and next", save, "action.primary"),
        h("label", "Names missed", missed),
        keyButton("m", "One more", () => missed.stepUp()),
        keyButton("l", "One less", () => missed.stepDown()),
      ),
    ),
  );
}

function judgedName(mention) {
  const entity = entityAt(mention);
  const about = h("div.about", !entity.title && "No page");
  const address = `/entities/${encodeURIComponent(entity.id)}?lang=${threadOf(data.mentions.post[mention]).lang}`;
  if (entity.title)
    ask(address).then(
      ({ description }) => fill(about, description),
      () => {},
    );
  return h("div", `“${data.mentions.spelling[mention]}” → `, entityName(entity), about);
}
