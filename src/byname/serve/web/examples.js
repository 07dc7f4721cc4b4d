// What a correction would take in: how many mentions, and a few of them.

import { h } from "../../report/web/dom.js";
import { counted } from "../../report/web/format.js";

/** A name in a line of its context. */
export function inContext(before, words, after) {
  return h("div.example", h("span", h("bdi", before)), h("mark", words), h("span", after));
}

/** The nodes for an answer of `/corrections/preview`. `later` says what it does from now on. */
export function previewed({ mentions, examples }, later) {
  return [
    h(
      "p.about",
      "Applies to ",
      h("b", counted(mentions, "mention")),
      later && `, and ${later}`,
      ".",
    ),
    examples.map((example) => inContext(...example)),
  ];
}
