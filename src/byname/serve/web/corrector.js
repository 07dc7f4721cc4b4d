// The controls that correct a mention, its spelling or its entity.

import { data, entityAt, partOf } from "../../report/web/data.js";
import { fill, h } from "../../report/web/dom.js";
import { TYPE_NAMES } from "../../report/web/format.js";
import { postCard } from "../../report/web/post.js";
import { entityName } from "../../report/web/ranking.js";
import { ask } from "./client.js";
import { keyButton } from "./keys.js";
import { entityPicker, newEntity, withLast } from "./picker.js";
import { reachControl } from "./reach.js";
import { correct, openDialog, tell } from "./session.js";

export function openCorrector(mention, reach = "mention") {
  const post = postCard(data.mentions.post[mention], { lit: new Set([mention]), bare: true });
  openDialog("Correct", corrector(mention, reach, post));
}

/** `evidence` is shown between the decision and the controls. `options` are the reach's. */
export function corrector(mention, initialReach, evidence, options) {
  const part = partOf(data.mentions.post[mention]);
  const details = ask(`/review/mentions/${part.name}/${mention - part.firstMention}`);
  const [entity, spelling] = [entityAt(mention), data.mentions.spelling[mention]];
  const hint = h("h2");
  const naming = h("div");
  function onReach(value) {
    fill(hint, value === "entity" ? `Merge ${entity.label} into` : "Or is it");
    fill(naming);
  }
  const {
    group: reach,
    taken,
    selection,
  } = reachControl(mention, details, initialReach, onReach, options);
  const make = (fields) =>
    correct(async () => {
      const chosen = await selection();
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
  const askType = () => {
    reach.choose("entity");
    const types = Object.entries(TYPE_NAMES).map(([type, label]) =>
      h("button.action", { type: "button", onclick: () => make({ kind: "type", type }) }, label),
    );
    fill(naming, h("div.actions", h("label", `${entity.label} is of the type`), types));
    types[0].focus();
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
    keyButton("t", "Type…", askType),
  );
  return h(
    "div.corrector",
    decision(mention, details),
    evidence,
    reach.element,
    taken,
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
