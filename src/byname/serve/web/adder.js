// Adding a name that was missed: select it in a post, or type it.

import { partOf } from "../../report/web/data.js";
import { fill, h } from "../../report/web/dom.js";
import { ask } from "./client.js";
import { choiceGroup } from "./keys.js";
import { entityPicker, newEntity, withLast } from "./picker.js";
import { correct, openDialog } from "./session.js";

export function openAdder() {
  const selected = getSelection();
  const post = selected.isCollapsed
    ? undefined
    : selected.anchorNode.parentElement.closest("[data-post]")?.dataset.post;
  const words = h("input", { value: post && `${selected}`.trim(), required: true, maxlength: 300 });
  const narrow = post && { post: "In this post", thread: "In this thread" };
  const reach = choiceGroup("w", { ...narrow, project: "Wherever it stands" }, "project");
  const choices = h("div");

  async function place() {
    if (reach.value === "project") return {};
    const ids = await ask(`/review/posts/${partOf(post).name}/${post - partOf(post).firstPost}`);
    return reach.value === "post" ? ids : { thread: ids.thread };
  }

  function offer(event) {
    event?.preventDefault();
    const spelling = words.value.trim();
    const found = ask(`/entities?${new URLSearchParams({ q: spelling })}`);
    const pick = (to) => correct(async () => ({ kind: "add", spelling, to, ...(await place()) }));
    fill(
      choices,
      entityPicker(
        found.then((all) => withLast(all, newEntity(spelling))),
        pick,
      ).element,
    );
    words.blur();
  }

  const form = h(
    "form.actions",
    { onsubmit: offer },
    h("label", "As typed", words),
    h("button.action", "Look up"),
  );
  openDialog(
    "Add a name",
    h("div.corrector", h("div.decision", "Add a missed name"), form, reach.element, choices),
  );
  if (words.value) offer();
  else words.focus();
}
