// Saving a card's chart or table as CSV or as a PNG image, with the filters that it is under.

import { data } from "./data.js";
import { scope } from "./counts.js";
import { card, fill, h, svg } from "./dom.js";
import { state } from "./state.js";

// Where a spreadsheet would start a formula: the rule of `byname export`.
const FORMULA = /(^|[;\t\r\n])([\s"\p{Cc}]*[=+\-@＝＋－＠])/gu;
const BYTE_ORDER_MARK = "\ufeff"; // without it, Excel does not take the file for UTF-8
const NARROWEST_IMAGE = 720;
const PIXEL_RATIO = 2;
const MOST_PIXELS = 16000; // on either side of a canvas

const recordSources = new WeakMap();

/** Marks an element as what its card saves. `records()` gives objects, one for each line. */
export function withRecords(element, name, records) {
  element.dataset.saves = name;
  recordSources.set(element, records);
  return element;
}

/** A card with buttons that save the chart or table in it. */
export function savableCard(title, aside, ...content) {
  const status = h("span", { "aria-live": "polite" });
  const button = (format, make) => {
    async function onclick() {
      const source = element.querySelector("[data-saves]");
      try {
        const name = [data.head.title ?? "byname", source.dataset.saves].join("-");
        download(`${name}.${format.toLowerCase()}`, await make(source));
        fill(status);
      } catch (error) {
        fill(status, `Not saved: ${error.message}`);
      }
    }
    return h("button", { "aria-label": `Save as ${format}: ${title}`, onclick }, format);
  };
  const saving = h(
    "span.saving",
    status,
    button("CSV", (source) => csvOf(recordSources.get(source)(), filtersOn(element))),
    button("PNG", () => imageOf(element)),
  );
  const element = card(title, h("div.controls", aside, saving), content);
  return element;
}

/** What the numbers in a card are narrowed to, in words. */
function filtersOn(element) {
  const subject = element.closest("[data-subject]")?.dataset.subject;
  const search = element.querySelector("[type=search]")?.value;
  const filters = state.view === "thread" ? [] : (scope.words ?? []);
  return [subject, ...filters, search && `matching “${search}”`].filter(Boolean).join(" · ");
}

function csvOf(records, filters) {
  const names = Object.keys(records[0]);
  const last = (cell) => (filters ? [cell] : []);
  const lines = [
    [...names, ...last("filters")],
    ...records.map((record) => [...names.map((name) => record[name]), ...last(filters)]),
  ].map((cells) => `${cells.map(csvCell).join(",")}\r\n`);
  return new Blob([BYTE_ORDER_MARK, lines.join("")], { type: "text/csv" });
}

function csvCell(value) {
  if (typeof value !== "string") return Number.isFinite(value) ? +value.toFixed(6) : "";
  const text = value.replace(FORMULA, "$1'$2");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The browser draws a copy of the card, in the light and wide styles whatever the screen is. */
async function imageOf(element) {
  const css = [...document.styleSheets[0].cssRules]
    .filter((rule) => !(rule instanceof CSSMediaRule))
    .map((rule) => rule.cssText)
    .join("\n");
  const caption = [data.head.title, filtersOn(element)].filter(Boolean).join(" · ");
  const picture = h("div.picture", element.cloneNode(true), h("p.caption", caption));
  const { width, height } = await layOut(picture, css, element.offsetWidth);
  const content = svg("foreignObject", { width, height }, picture);
  const drawing = svg("svg", { width, height }, svg("style", {}, css), content);
  // XML has no way to write most control characters.
  const markup = new XMLSerializer()
    .serializeToString(drawing)
    .replace(/(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(markup)}` });
  await image.decode();
  const scale = Math.min(PIXEL_RATIO, MOST_PIXELS / Math.max(width, height));
  if (scale < 1) throw new Error("too many rows for an image");
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** Gives a picture its width and returns its size, out of reach of the page's own styles. */
async function layOut(picture, css, width) {
  const host = document.body.appendChild(h("div.offstage"));
  const stage = host.attachShadow({ mode: "open" });
  stage.adoptedStyleSheets = [await new CSSStyleSheet().replace(css)];
  stage.append(picture);
  picture.style.width = `${Math.max(width, NARROWEST_IMAGE)}px`;
  const size = { width: picture.offsetWidth, height: picture.offsetHeight };
  host.remove();
  return size;
}

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
