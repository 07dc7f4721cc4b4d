// Keeping the page and the project in step: loading, correcting, and noticing others' changes.

import { reloadApp } from "../../report/web/app.js";
import { data, inflated } from "../../report/web/data.js";
import { fill, h } from "../../report/web/dom.js";
import { counted } from "../../report/web/format.js";
import { ask, request } from "./client.js";
import { keyButton } from "./keys.js";

const POLL_MILLISECONDS = 2000;
const TOAST_MILLISECONDS = 8000;

export const toast = h("div.toast", { role: "status", popover: "manual" });
export const staleButton = keyButton(
  "g",
  "Changed elsewhere: refresh",
  () => attempt(refresh),
  "stale",
);
staleButton.hidden = true;

const knownIndexes = new Map(); // a part's name changes with its content
let working = false;
let toastTimer;

export async function readLive(name) {
  if (knownIndexes.has(name)) return knownIndexes.get(name);
  const value = await inflated((await request(`/review/data/${name}`)).body);
  if (value.mentions) knownIndexes.set(name, value);
  for (const known of value.parts ? knownIndexes.keys() : []) {
    if (!value.parts.includes(Number(known))) knownIndexes.delete(known);
  }
  return value;
}

export async function refresh() {
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  await reloadApp(readLive);
  staleButton.hidden = true;
}

export function tell(message, failed = false) {
  fill(toast, message).classList.toggle("failed", failed);
  toast.hidePopover();
  toast.showPopover();
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.hidePopover(), TOAST_MILLISECONDS);
}

/** Runs one action at a time, so that a key pressed twice cannot decide what was not yet shown. */
export async function attempt(action) {
  if (working) return;
  document.body.ariaBusy = working = true;
  try {
    await action();
  } catch (error) {
    tell(error.message, true);
  } finally {
    document.body.ariaBusy = working = false;
  }
}

/** Makes the correction that `describe` gives, which may take a request of its own. */
export function correct(describe) {
  return attempt(async () => {
    const made = await ask("/corrections", "POST", await describe());
    await refresh();
    tell(`Saved for ${counted(made.mentions, "mention")}: ${made.description}`);
  });
}

export function undo(id) {
  return attempt(async () => {
    const undone = await ask("/corrections/undo", "POST", { id });
    await refresh();
    tell(`Undone: ${undone.description}`);
  });
}

/** Follows the project by itself only while that cannot pull anything from under the reader. */
export async function watchProject() {
  const shown = data.head;
  const revision = document.hidden
    ? shown.revision
    : await ask("/review/revision").catch(() => shown.revision);
  if (revision !== shown.revision && shown === data.head && !working) {
    const inUse =
      scrollY > 0 ||
      document.querySelector("dialog[open], [data-in-use], input:focus, select:focus");
    if (inUse) staleButton.hidden = false;
    else await attempt(refresh);
  }
  setTimeout(watchProject, POLL_MILLISECONDS);
}

export function openDialog(label, ...content) {
  const dialog = h("dialog.editor", {
    "aria-label": label,
    onclose: () => dialog.remove(),
    onclick: (event) => event.target === dialog && dialog.close(),
  });
  const close = h("button.close", { onclick: () => dialog.close(), "aria-label": "Close" }, "×");
  document.body.append(fill(dialog, h("div.sheet", close, content)));
  dialog.showModal();
}
