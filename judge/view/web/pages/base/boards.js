// What the built-in games share. Each file under games/ adds its own entries.

/** By game. @type {Record<string, (options: any, match: Table) => Renderer>} */
const renderers = {};

/** By game: completes the brief scenes of a site's page. @type {Record<string, (options: any, scenes: any[]) => void>} */
const unpackers = {};

/**
 * A board of square tiles, row by row, with the numbers of its rows and columns. It takes all the
 * room that its holder has.
 * @param {string} kind
 * @param {number} columns
 * @param {number} rows
 */
function tileBoard(kind, columns, rows) {
  const numbers = (/** @type {number} */ count) => range(count).map((each) => h("span", {}, each));
  const tiles = range(columns * rows).map(() => box("tile"));
  /** @type {(side: string, count: number) => Content} */
  const axis = (side, count) =>
    h("div", { class: `axis ${side}`, "aria-hidden": true }, numbers(count));
  const element = build(
    h(
      "div",
      { class: `framed ${kind}`, style: { "--columns": columns, "--rows": rows } },
      axis("columns", columns),
      axis("rows", rows),
      h("div", { class: "board", role: "img", "aria-label": "The board" }, tiles),
    ),
  );
  const board = /** @type {HTMLElement} */ (element.lastElementChild);
  return { element, board, tiles: /** @type {HTMLElement[]} */ ([...board.children]) };
}

/** Plays the same animation on all `elements`. @type {(run: Animator, elements: Element[], frames: Keyframe[], ms: number) => Promise<void>} */
function animateAll(run, elements, frames, ms) {
  /** @type {[Element, Keyframe[]][]} */
  const moves = elements.map((element) => [element, frames]);
  return run(moves, ms);
}

/** The keys that a person can play with. @param {string} text */
const keysHint = (text) => h("small", { class: "keys" }, text);

/** @type {(element: Element, name: string) => HTMLElement} */
function addPart(element, name) {
  return element.appendChild(build(box(name)));
}
