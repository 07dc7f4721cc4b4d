// Choosing an entity: from candidates by their digits, or by searching.

import { emptyNote, fill, h } from "../../report/web/dom.js";
import { ask } from "./client.js";
import { keyButton } from "./keys.js";

const SHOWN_CANDIDATES = 6;
const PAGE_ADDRESS = /^(Q\d+$|[a-z]{2,3}:\S|https?:\/\/|([\w-]+\.)*wiki(pedia|data)\.org\/)/i;

/** `candidates` is a promise. `pick` gets an id; the entity `except` is never offered. */
export function entityPicker(candidates, pick, except) {
  const list = h("div.candidates", emptyNote("Looking…"));
  let shown = Promise.resolve();
  const search = h("input", {
    type: "search",
    "data-key": "/",
    "aria-label": "Search for an entity",
    maxlength: 300,
    placeholder: "Search, paste a Wikipedia or Wikidata address, or type a new name  ( / )",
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

/** The page at an address. If no base has it, the nearest title that one has comes first. */
async function pagesAt(address) {
  const { name, unknown, near } = await ask(
    `/corrections/page?${new URLSearchParams({ address })}`,
  );
  const description = unknown
    ? "No base has this page: is it typed right?"
    : "The page at this address";
  const nearest = near && { id: near, label: near, description: "Did you mean this page?" };
  return [nearest, { id: address, label: name, description }].filter(Boolean);
}

async function suggestionsFor(prefix) {
  if (PAGE_ADDRESS.test(prefix)) return pagesAt(prefix);
  const found = await ask(`/review/suggestions?${new URLSearchParams({ prefix })}`);
  return withLast(found, newEntity(prefix));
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
