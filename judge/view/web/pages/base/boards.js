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
  /** @type {(count: number, cell: (index: number) => Content) => Content[]} */
  const repeat = (count, cell) => Array.from({ length: count }, (_, index) => cell(index));
  /** @type {(side: string, count: number) => Content} */
  const axis = (side, count) =>
    h(
      "div",
      { class: `axis ${side}`, "aria-hidden": true },
      repeat(count, (index) => h("span", {}, index)),
    );
  const element = build(
    h(
      "div",
      { class: `framed ${kind}`, style: { "--columns": columns, "--rows": rows } },
      axis("columns", columns),
      axis("rows", rows),
      h(
        "div",
        { class: "board", role: "img", "aria-label": "The board" },
        repeat(columns * rows, () => h("div", { class: "tile" })),
      ),
    ),
  );
  const board = /** @type {HTMLElement} */ (element.lastElementChild);
  return { element, board, tiles: /** @type {HTMLElement[]} */ ([...board.children]) };
}

/** @type {(element: Element, name: string) => HTMLElement} */
function addPart(element, name) {
  return element.appendChild(build(h("div", { class: name })));
}
