// Shows how a pasted discussion was split into comments, and lets that be changed.

import { card, fill, h } from "../../report/web/dom.js";
import { counted } from "../../report/web/format.js";

/** A card that edits `posts`, the article and its comments, in place. `changed` hears each edit. */
export function splitEditor(posts, changed) {
  const holder = h("div");

  function change(place, removed, ...added) {
    posts.splice(place, removed, ...added);
    draw();
    holder.querySelectorAll("textarea")[Math.min(place, posts.length - 1)].focus();
    changed();
  }

  function row(post, place) {
    const name = place ? `comment ${place}` : "the article";
    const edit = (field) => (event) => {
      post[field] = event.target.value;
      changed();
    };
    const text = h(
      "textarea",
      { rows: 2, dir: "auto", "aria-label": `Text of ${name}`, oninput: edit("text") },
      post.text,
    );
    const action = (label, onclick) =>
      h("button.link", { onclick, "aria-label": `${label}: ${name}` }, label);
    const split = () => {
      const head = text.value.slice(0, text.selectionStart).trim();
      const tail = text.value.slice(text.selectionStart).trim();
      change(place, 1, { ...post, text: head }, { text: tail });
    };
    const join = () => {
      const above = posts[place - 1];
      const parts = [above.text, post.author, post.text].filter(Boolean);
      change(place - 1, 2, { ...above, text: parts.join("\n") });
    };
    return h(
      "li",
      h(
        "div.actions",
        h("strong", place ? `${place}.` : "Article"),
        h("input", {
          value: post.author ?? "",
          placeholder: "Author",
          "aria-label": `Author of ${name}`,
          oninput: edit("author"),
        }),
        action("Split at the cursor", split),
        place > 0 && action("Join to the one above", join),
        place > 0 && action("Remove", () => change(place, 1)),
      ),
      text,
    );
  }

  function draw() {
    const title = `The split: ${counted(posts.length - 1, "comment")}`;
    fill(holder, card(title, null, h("ol.split", posts.map(row))));
  }

  draw();
  return holder;
}
