// The controls that correct a mention, its spelling or its entity.

import { data, entityAt, partOf, threadOf } from "../../report/web/data.js";
import { fill, h } from "../../report/web/dom.js";
import { folded, number } from "../../report/web/format.js";
import { postCard } from "../../report/web/post.js";
import { entityName } from "../../report/web/ranking.js";
import { ask } from "./client.js";
import { choiceGroup, keyButton } from "./keys.js";
import { entityPicker, newEntity, withLast } from "./picker.js";
import { correct, openDialog, tell } from "./session.js";

export function openCorrector(mention, reach = "mention") {
  const post = postCard(data.mentions.post[mention], { lit: new Set([mention]), bare: true });
  openDialog("Correct", corrector(mention, reach, post));
}

/** `evidence` is shown between the decision and the controls. */
export function corrector(mention, initialReach, evidence) {
  const part = partOf(data.mentions.post[mention]);
  const details = ask(`/review/mentions/${part.name}/${mention - part.firstMention}`);
  const [entity, spelling] = [entityAt(mention), data.mentions.spelling[mention]];
  const hint = h("h2");
  const reach = choiceGroup("w", reachLabels(mention), initialReach, (value) =>
    fill(hint, value === "entity" ? `Merge ${entity.label} into` : "Or is it"),
  );
  const make = (fields) =>
    correct(async () => {
      const chosen = selection(await details, entity, reach.value);
      return { ...chosen, ...(fields.kind === "link" && { to: chosen.entity }), ...fields };
    });
  const pick = (to) => make({ kind: reach.value === "entity" ? "merge" : "link", to });
  const others = details.then(({ candidates, entity: own }) =>
    withLast(
      candidates.filter(({ id }) => id !== own),
      newEntity(spelling),
    ),
  );
  const picker = entityPicker(others, pick, entity.id);
  const naming = h("div");
  const ofPart = (action) => () =>
    reach.value === "entity"
      ? tell("First choose a mention or a spelling to apply this to.", true)
      : action();
  const askName = (label, kind) => {
    if (kind === "rename") reach.choose("entity");
    fill(
      naming,
      nameForm(label, entity.name, (name) => make({ kind, name })),
    );
    naming.querySelector("input").focus();
  };
  const actions = h(
    "div.actions",
    keyButton(
      "y",
      "Right",
      ofPart(() => make({ kind: "link" })),
      "action.primary",
    ),
    keyButton("n", "No name", () => make({ kind: "not-name" })),
    keyButton("m", "Merge…", () => {
      reach.choose("entity");
      picker.search.focus();
    }),
    keyButton(
      "s",
      "Split…",
      ofPart(() => askName("A new entity named", "split")),
    ),
    keyButton("r", "Rename…", () => askName(`Rename ${entity.label} to`, "rename")),
  );
  return h(
    "div.corrector",
    decision(mention, details),
    evidence,
    reach.element,
    actions,
    naming,
    hint,
    picker.element,
  );
}

function decision(mention, details) {
  const { spelling, score, reason } = data.mentions;
  const about = h("span");
  details.then(
    ({ candidates, entity }) =>
      fill(about, candidates.find(({ id }) => id === entity)?.description),
    () => {},
  );
  return h(
    "div",
    h(
      "div.decision",
      `“${spelling[mention]}”`,
      h("span.arrow", "→"),
      entityName(entityAt(mention)),
    ),
    h("p.facts", h("span.tag", `${score[mention]}% sure`), h("span", reason[mention]), about),
  );
}

/** How far a correction can reach, each with the number of mentions that it would take in. */
function reachLabels(mention) {
  const { entity, spelling, post, count } = data.mentions;
  const [key, thread] = [folded(spelling[mention]), threadOf(post[mention])];
  const sizes = { thread: 0, project: 0, entity: 0 };
  for (let other = 0; other < count; other++) {
    if (entity[other] !== entity[mention]) continue;
    sizes.entity++;
    if (spelling[other] !== spelling[mention] && folded(spelling[other]) !== key) continue;
    sizes.project++;
    sizes.thread += threadOf(post[other]) === thread;
  }
  return {
    mention: "This mention",
    thread: `Spelling in thread (${number(sizes.thread)})`,
    project: `Spelling anywhere (${number(sizes.project)})`,
    entity: `Entity (${number(sizes.entity)})`,
  };
}

/** The fields that select the mentions. The entity is the one shown, unless that is a mask. */
function selection({ thread, post, start, spelling, entity }, shown, reach) {
  const own = { entity: shown.id.startsWith("masked:") ? entity : shown.id };
  const within = {
    mention: { spelling, thread, post, start },
    thread: { spelling, thread },
    project: { spelling },
  };
  return { ...own, ...within[reach] };
}

function nameForm(label, name, submit) {
  const input = h("input", {
    value: name,
    required: true,
    maxlength: 300,
    onfocus: () => input.select(),
  });
  const onsubmit = (event) => {
    event.preventDefault();
    submit(input.value);
  };
  return h("form.actions", { onsubmit }, h("label", label, input), h("button.action", "Save"));
}
