// Keyboard shortcuts. A key presses the control that shows it, so the two cannot drift apart.

import { h } from "../../report/web/dom.js";

export function keyButton(key, label, onclick, kind = "action") {
  return h(
    `button.${kind}`,
    { type: "button", "data-key": key, "aria-keyshortcuts": key, onclick },
    h("kbd", key),
    label,
  );
}

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    const typing = event.target.matches("input, textarea, select");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    const controls = [...within.querySelectorAll("[data-key]")];
    const control = controls.find((one) => one.dataset.key === event.key && one.checkVisibility());
    if (!control) return;
    event.preventDefault();
    if (control.matches("input")) control.focus();
    else control.click();
  });
}

/** Buttons of which one is pressed; `key` steps through them. `choose` presses one from outside. */
export function choiceGroup(key, labels, initial, onchange = () => {}) {
  const values = Object.keys(labels);
  const buttons = values.map((value) =>
    h("button", { type: "button", onclick: () => group.choose(value) }, labels[value]),
  );
  const step = () => group.choose(values[(values.indexOf(group.value) + 1) % values.length]);
  const group = {
    element: h(
      "div.choice",
      key && keyButton(key, "", step, "bare"),
      h("div.segments", { role: "group" }, buttons),
    ),
    choose(value) {
      group.value = value;
      buttons.forEach((button, place) => (button.ariaPressed = values[place] === value));
      onchange(value);
    },
  };
  group.choose(initial);
  return group;
}
