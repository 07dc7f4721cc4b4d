// Making elements. A string becomes a text node, and nothing is ever parsed as markup.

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

/** A button that adds the next items to `list`. With `eager`, scrolling near it does too. */
export function pager(list, items, render, { size = 50, first = size, eager = false } = {}) {
  let shown = 0;
  const more = h("button.more", { onclick: () => add(size) });
  const watcher = new IntersectionObserver(
    (entries) => entries.at(-1).isIntersecting && add(size),
    { rootMargin: "400px" },
  );
  function add(amount) {
    const stop = Math.min(items.length, shown + amount);
    for (; shown < stop; shown++) list.append(render(items[shown], shown));
    more.textContent = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
    more.hidden = shown === items.length;
  }
  add(first);
  if (eager) watcher.observe(more);
  return more;
}
