// Adding a name that was missed: select it in a post, or type it.

import { partOf } from "../../report/web/data.js";
import { emptyNote, fill, h } from "../../report/web/dom.js";
import { TYPE_NAMES } from "../../report/web/format.js";
import { ask } from "./client.js";
import { previewed } from "./examples.js";
import { choiceGroup } from "./keys.js";
import { entityPicker, newEntity, withLast } from "./picker.js";
import { correct, openDialog } from "./session.js";

export function openAdder() {
  const selected = getSelection();
  const post = selected.isCollapsed
    ? undefined
    : selected.anchorNode.parentElement.closest("[data-post]")?.dataset.post;
  const postAddress = post && `/review/posts/${partOf(post).name}/${post - partOf(post).firstPost}`;
  const offered = h("div.corrector");
  let latest; // the look-up that belongs to the controls as they are now
  let exact = null; // until the user says otherwise, the server decides

  const words = h("input", {
    value: post && `${selected}`.trim(),
    required: true,
    maxlength: 300,
    oninput: () => {
      latest = exact = null;
      fill(offered);
    },
  });
  const narrow = post && { post: "In this post", thread: "In this thread" };
  const reaches = { ...narrow, project: "Wherever it stands" };
  const reach = choiceGroup("w", reaches, "project", () => latest && offer());
  const type = choiceGroup("t", { "": "Its own type", ...TYPE_NAMES }, "");

  async function lookUp(spelling, within) {
    const ids = within === "project" ? {} : await ask(postAddress);
    const scope = within === "thread" ? { thread: ids.thread } : ids;
    const fix = { kind: "add", spelling, exact, to: newEntity(spelling).id, ...scope };
    return [fix, await ask("/corrections/preview", "POST", fix)];
  }

  function offer(event) {
    event?.preventDefault();
    const mine = (latest = lookUp(words.value.trim(), reach.value));
    fill(offered, emptyNote("Looking…"));
    mine.then(
      (found) => mine === latest && fill(offered, choices(...found)),
      (error) => mine === latest && fill(offered, emptyNote(error.message)),
    );
    words.blur();
  }

  function choices(fix, preview) {
    const anyCase = h("input", {
      type: "checkbox",
      checked: !preview.exact,
      onchange: () => {
        exact = !anyCase.checked;
        offer();
      },
    });
    const shown = { exact: preview.exact, shown: preview.mentions };
    const pick = (to) => correct(() => ({ ...fix, ...shown, to, type: type.value || null }));
    const found = ask(`/review/entities?${new URLSearchParams({ q: fix.spelling })}`);
    const candidates = found.then((all) => withLast(all, newEntity(fix.spelling)));
    return [
      h("div.actions", h("label", anyCase, "In any letter case")),
      h("div", previewed(preview, !fix.post && "to these words in later comments")),
      preview.mentions > 0 && [type.element, entityPicker(candidates, pick).element],
    ];
  }

  const form = h(
    "form.actions",
    { onsubmit: offer },
    h("label", "As typed", words),
    h("button.action", "Look up"),
  );
  openDialog(
    "Add a name",
    h("div.corrector", h("div.decision", "Add a missed name"), form, reach.element, offered),
  );
  if (words.value) offer();
  else words.focus();
}
