// Noting where the reader is, to come back there after Back or after new data.
// Posts are numbered anew with new data, so a position goes by thread and place in it.

import { data, threadOf } from "./data.js";

const SETTLING_MILLISECONDS = 1500; // in which texts arrive and move the posts
const FOCUSABLE = "a, button, input, select";

export const postMark = (post) => [threadOf(post).id, post - threadOf(post).first];

export function markedPost([id, offset]) {
  const thread = data.threadById.get(id);
  return thread && thread.first + offset < thread.stop ? thread.first + offset : undefined;
}

/** Notes what is in view in an area, and what has the focus there.
 * The function that it returns brings both back once the area is drawn again. */
export function notePosition(area, scroller) {
  const [offset, topOf] = [scroller.scrollTop, (element) => element.getBoundingClientRect().top];
  const pagers = () => [...area.querySelectorAll("button.more")];
  const rowsOf = (more) => more.previousElementSibling?.querySelectorAll("article, tr").length;
  const lengths = pagers().map(rowsOf);
  const inView = [...area.querySelectorAll("[data-post]")]
    .filter((element) => offset > 0 && topOf(element) > 0 && topOf(element) < innerHeight)
    .map((element) => ({ mark: postMark(Number(element.dataset.post)), top: topOf(element) }));
  const refocus = noteFocus(area);

  function goBack() {
    refocus();
    for (const { mark, top } of inView) {
      const element = area.querySelector(`[data-post="${markedPost(mark)}"]`);
      if (element) return (scroller.scrollTop += topOf(element) - top);
    }
    scroller.scrollTop = offset;
  }

  return () => {
    pagers().forEach((more, at) => {
      while (!more.hidden && rowsOf(more) < lengths[at]) more.click();
    });
    goBack();
    const watcher = new MutationObserver(goBack);
    watcher.observe(area, { childList: true, subtree: true });
    const stop = () => watcher.disconnect();
    for (const event of ["wheel", "pointerdown", "keydown", "hashchange"])
      addEventListener(event, stop, { once: true, capture: true });
    setTimeout(stop, SETTLING_MILLISECONDS);
  };
}

/** Gives a function that focuses the control which has taken the focused one's place. */
function noteFocus(area) {
  const active = document.activeElement;
  if (!area.contains(active) || !active.matches(FOCUSABLE)) return () => {};
  const nameOf = (e) => e.dataset.mention ?? e.ariaLabel ?? `${e.title} ${e.textContent}`;
  const name = nameOf(active);
  const alike = () => [...area.querySelectorAll(FOCUSABLE)].filter((e) => nameOf(e) === name);
  const place = alike().indexOf(active);
  return () => alike()[place]?.focus({ preventScroll: true });
}
