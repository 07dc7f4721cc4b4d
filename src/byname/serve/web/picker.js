// Choosing an entity: from candidates by their digits, or by searching.

import { emptyNote, fill, h } from "../../report/web/dom.js";
import { ask } from "./client.js";
import { keyButton } from "./keys.js";

const SHOWN_CANDIDATES = 6;
const PAGE_ADDRESS = /^(Q\d+$|[a-z]{2}:\S|https?:\/\/)/;

/** `candidates` is a promise. `pick` gets an id; the entity `except` is never offered. */
export function entityPicker(candidates, pick, except) {
  const list = h("div.candidates", emptyNote("Looking…"));
  let shown = Promise.resolve();
  const search = h("input", {
    type: "search",
    "data-key": "/",
    "aria-label": "Search for an entity",
    maxlength: 300,
    placeholder: "Search, paste a Wikipedia address, or type a new name  ( / )",
    oninput: () => show(search.value.trim() ? suggestionsFor(search.value.trim()) : candidates),
    onkeydown: async (event) => {
      if (event.key !== "Enter" && event.key !== "ArrowDown") return;
      event.preventDefault();
      await shown;
      list.querySelector("button")?.focus();
    },
  });

  function show(entities) {
    const mine = (shown = entities.then(
      (found) =>
        mine === shown &&
        fill(
          list,
          candidateButtons(
            found.filter(({ id }) => id !== except),
            pick,
          ),
        ),
      (error) => mine === shown && fill(list, emptyNote(error.message)),
    ));
  }

  show(candidates);
  return { element: h("div.picker", list, search), search };
}

async function suggestionsFor(prefix) {
  const { result } = await ask(`/reconcile/suggest/entity?${new URLSearchParams({ prefix })}`);
  const found = result.map(({ id, name, description, notable }) => ({
    id,
    label: name,
    description,
    type: notable[0]?.id,
  }));
  const typed = PAGE_ADDRESS.test(prefix)
    ? { id: prefix, label: prefix, description: "The page at this address" }
    : newEntity(prefix);
  return withLast(found, typed);
}

export function newEntity(name) {
  return { id: `local:${name}`, label: name, description: "New, without a page" };
}

/** The first few entities, and then `last` unless it is among them. */
export function withLast(entities, last) {
  const first = entities.slice(0, SHOWN_CANDIDATES - 1);
  return first.some(({ id }) => id === last.id) ? first : [...first, last];
}

function candidateButtons(entities, pick) {
  if (!entities.length) return emptyNote("No other candidates.");
  return entities
    .slice(0, SHOWN_CANDIDATES)
    .map(({ id, label, type, description, score }, place) => {
      const name = h(
        `span.entity${id.startsWith("local:") ? ".local" : ""}`,
        { "data-type": type ?? "MISC" },
        label,
      );
      const chance = score >= 0.005 && h("span.chance", `${Math.round(100 * score)}%`);
      return keyButton(
        `${place + 1}`,
        [name, h("span.about", description || id), chance],
        () => pick(id),
        "candidate",
      );
    });
}
