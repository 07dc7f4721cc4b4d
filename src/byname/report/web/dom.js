// Making elements. A string becomes a text node, and nothing is ever parsed as markup.

import { number } from "./format.js";

const LONGEST_OPTION = 80;

/** `h("a.name", {href, onclick}, "text", child)`. Children that are false or null are skipped. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (children[0]?.constructor === Object) setAttributes(element, children.shift());
  return fill(element, ...children);
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style")
      Object.entries(value).forEach((s) => element.style.setProperty(...s));
    else if (name.startsWith("aria-") && value !== null) element.setAttribute(name, value);
    else if (value || value === 0 || value === "")
      element.setAttribute(name, value === true ? "" : value);
  }
}

export function card(title, aside, ...content) {
  return h("section.card", h("header", h("h2", title), aside), content);
}

export function emptyNote(text) {
  return h("p.empty", text);
}

/** A list of `[value, label]` to choose from. */
export function picker(label, options, chosen, onchange = () => {}) {
  const option = ([value, text]) =>
    h("option", { value, selected: value === chosen }, text.slice(0, LONGEST_OPTION));
  const attributes = { "aria-label": label, onchange: ({ target }) => onchange(target.value) };
  return h("select", attributes, options.map(option));
}

/** A button that adds the next items to `list`, and a note of the rest for where it is no use.
 * With `eager`, scrolling near it adds items too. Printing shows at least `printed` of them. */
export function pager(list, items, render, options = {}) {
  const { size = 50, first = size, eager = false, printed = 0 } = options;
  let shown = 0;
  const more = h("button.more", { onclick: () => add(size) });
  const note = h("p.paper-only");
  const watcher = new IntersectionObserver(
    (entries) => entries.at(-1).isIntersecting && add(size),
    { rootMargin: "400px" },
  );
  function add(amount) {
    const [last, stop] = [list.lastChild, Math.min(items.length, shown + amount)];
    for (; shown < stop; shown++) list.append(render(items[shown], shown));
    const left = items.length - shown;
    if (!left && document.activeElement === more && last?.nextSibling)
      Object.assign(last.nextSibling, { tabIndex: -1 }).focus({ preventScroll: true });
    more.textContent = `Show more (${number(left)} left)`;
    more.hidden = !left;
    fill(note, left > 0 && `The first ${number(shown)} of ${number(items.length)}.`);
  }
  add(first);
  if (eager) watcher.observe(more);
  more.addEventListener("beforeprint", () => add(printed - shown));
  return [more, note];
}

addEventListener("beforeprint", () => {
  for (const more of document.querySelectorAll("button.more"))
    more.dispatchEvent(new Event("beforeprint"));
});
