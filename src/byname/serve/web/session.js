// Keeping the page and the project in step: loading, correcting, and noticing others' changes.

import { reloadApp } from "../../report/web/app.js";
import { data, inflated } from "../../report/web/data.js";
import { fill, h } from "../../report/web/dom.js";
import { counted } from "../../report/web/format.js";
import { ask, pageAddress, request } from "./client.js";
import { keyButton } from "./keys.js";
import { notePlace } from "./place.js";

const POLL_MILLISECONDS = 2000;
const TOAST_MILLISECONDS = 8000;

export const OUT_OF_DATE = 409;
export const toast = h("div.toast", { role: "status", popover: "manual" });
export const staleButton = keyButton(
  "g",
  "Changed elsewhere: refresh",
  () => attempt(refresh),
  "stale",
);
staleButton.hidden = true;

const knownIndexes = new Map(); // a part's name changes with its content
const ownCorrections = []; // the numbers of those made in this tab and still in force
let working = false;
let toastTimer;

export async function readLive(name) {
  if (knownIndexes.has(name)) return knownIndexes.get(name);
  const value = await inflated((await request(`/review/data/${name}`)).body);
  if (value.mentions) knownIndexes.set(name, value);
  if (value.parts && value.server !== data.head?.server) knownIndexes.clear();
  for (const known of value.parts ? knownIndexes.keys() : []) {
    if (!value.parts.includes(Number(known))) knownIndexes.delete(known);
  }
  return value;
}

export async function refresh() {
  for (const dialog of document.querySelectorAll("dialog.editor")) dialog.close();
  const goBack = notePlace();
  await reloadApp(readLive);
  goBack();
  staleButton.hidden = true;
}

export function tell(message, failed = false) {
  fill(toast, message).classList.toggle("failed", failed);
  toast.hidePopover();
  toast.showPopover();
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.hidePopover(), TOAST_MILLISECONDS);
}

/** Runs one action at a time, so that a key pressed twice cannot decide what was not yet shown.
 * If the server refuses it as out of date, the page shows the project's new state. */
export async function attempt(action) {
  if (working) return;
  document.body.ariaBusy = working = true;
  try {
    await action();
  } catch (error) {
    if (error.status === OUT_OF_DATE) await refresh().catch(() => (staleButton.hidden = false));
    tell(error.message, true);
  } finally {
    document.body.ariaBusy = working = false;
  }
}

/** Makes the correction that `describe` gives, which may take a request of its own. */
export function correct(describe) {
  return attempt(async () => {
    const made = await ask("/corrections", "POST", await describe());
    ownCorrections.push(made.id);
    await refresh();
    const saved = `Saved for ${counted(made.mentions, "mention")}: ${made.description}`;
    tell([saved, made.warning].filter(Boolean).join("\n"));
  });
}

/** Undoes a correction by its number, or else the latest that was made in this tab. */
export function undo(id = ownCorrections.at(-1)) {
  if (!id) return tell("This tab has nothing to undo. Under Corrections you can undo any.");
  return attempt(async () => {
    const forget = () =>
      ownCorrections.includes(id) && ownCorrections.splice(ownCorrections.indexOf(id), 1);
    const undone = await ask("/corrections/undo", "POST", { id }).catch((error) => {
      if (error.status) forget(); // it was undone elsewhere
      throw error;
    });
    forget();
    await refresh();
    tell(`Undone: ${undone.description}`);
  });
}

/** Runs a request that changes the project but none of this page's data. */
export async function asideFromData(change) {
  const before = await ask("/review/revision");
  const result = await change();
  if (before.revision === data.head.revision) {
    const after = await ask("/review/revision");
    if (after.revision === before.revision + 1) data.head.revision++;
  }
  return result;
}

/** Follows the project by itself only while that cannot pull anything from under the reader. */
export async function watchProject() {
  const shown = data.head;
  const now = document.hidden ? shown : await ask("/review/revision").catch(() => shown);
  const [changed, restarted] = [now.revision !== shown.revision, now.server !== shown.server];
  if (restarted) history.replaceState(null, "", pageAddress(location.pathname) + location.hash);
  if ((changed || restarted) && shown === data.head && !working) {
    const editing = document.querySelector("dialog.editor, input:focus, select:focus");
    const reading = scrollY > 0 || document.querySelector("dialog[open], [data-in-use]");
    if (editing || (changed && reading && !restarted)) staleButton.hidden = false;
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
