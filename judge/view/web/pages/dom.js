// Building pages. All text goes in as text nodes, so nothing that a stranger wrote is ever markup.

/**
 * Control characters and direction overrides, made visible.
 * @param {string} text
 */
function plain(text) {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, (letter) =>
    letter === "\r" ? "" : `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** @typedef {Node | string | number | null | undefined | false} Content */

/**
 * @param {Element} parent
 * @param {Content[]} contents
 */
function fill(parent, ...contents) {
  const present = contents.filter((each) => each || each === 0);
  parent.replaceChildren(
    ...present.map((each) => (each instanceof Node ? each : plain(`${each}`))),
  );
}

/**
 * An element. Attributes named on… are listeners, and those that are false are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} attributes
 * @param {Content[]} contents
 */
function make(tag, attributes = {}, ...contents) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), value);
    } else if (value !== false) {
      element.setAttribute(name, value);
    }
  }
  fill(element, ...contents);
  return element;
}

/**
 * @param {string} title
 * @param {Content[]} contents
 */
function card(title, ...contents) {
  return make("section", { class: "card" }, make("h2", {}, title), ...contents);
}

/**
 * A table that scrolls sideways on a narrow screen.
 * @param {string} id
 * @param {Content[]} headings
 * @param {Content[][]} rows
 */
function table(id, headings, rows) {
  const head = make("tr", {}, ...headings.map((each) => make("th", { scope: "col" }, each)));
  const body = rows.map((row) => make("tr", {}, ...row.map((each) => make("td", {}, each))));
  const whole = make("table", { id }, make("thead", {}, head), make("tbody", {}, ...body));
  return make("div", { class: "scrolls" }, whole);
}

/**
 * @param {number | null} value
 * @param {number} digits The most after the point.
 */
function figure(value, digits = 2) {
  return value === null ? "–" : value.toLocaleString("en", { maximumFractionDigits: digits });
}

/** @param {number} ms */
function duration(ms) {
  return ms < 10000 ? `${figure(ms, 1)} ms` : `${figure(ms / 1000, 1)} s`;
}

/**
 * Asks for JSON again and again, until `take` returns false. Trouble is shown, and passes.
 * @param {() => string} address
 * @param {number} ms
 * @param {(data: any) => boolean | Promise<boolean>} take
 */
async function follow(address, ms, take) {
  const notice = make("p", { class: "offline", role: "status" }, "No answer from the judge.");
  for (let wanted = true; wanted; ) {
    await new Promise((resolve) => setTimeout(resolve, ms));
    const data = await fetch(address())
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (data === null) {
      document.body.append(notice);
    } else {
      notice.remove();
      wanted = await take(data);
    }
  }
}

/** By game. Each file under games/ adds its own. @type {Record<string, (options: any, story: Story) => Renderer>} */
const renderers = {};

/**
 * A board of square tiles, row by row.
 * @param {string} kind
 * @param {number} columns
 * @param {number} rows
 */
function tileBoard(kind, columns, rows) {
  const tiles = Array.from({ length: columns * rows }, () => make("div", { class: "tile" }));
  const element = make(
    "div",
    { class: `board ${kind}`, role: "img", "aria-label": "The board" },
    ...tiles,
  );
  element.style.setProperty("--columns", `${columns}`);
  element.style.setProperty("--rows", `${rows}`);
  return { element, tiles };
}
