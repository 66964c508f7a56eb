// The renderer for any game on a grid. docs/external-games.md describes its frames.

/**
 * @typedef {{x: number, y: number}} GridSpot
 * @typedef {GridSpot & {id: number | string, seat?: number, color?: string, label?: string}} GridPiece
 * @typedef {GridSpot & {piece?: number | string, action: any}} GridClick
 * @typedef {object} Grid
 * @property {number} width
 * @property {number} height
 * @property {boolean} [hexagons]
 * @property {string[]} [rows]
 * @property {Record<string, string>} [colors]
 * @property {(GridSpot & {color?: string, label?: string})[]} [cells]
 * @property {GridPiece[]} [pieces]
 * @property {GridClick[]} [clicks]
 * @property {any} [orders]
 * @property {string} [text]
 */

/** A name of Agon's own follows the theme. @param {string} name */
function gridColor(name) {
  const own = /** @type {Record<string, string>} */ ({ wall: "var(--faint)", fog: "var(--line)" });
  return /^seat[0-7]$/.test(name) ? `var(--${name})` : Object.hasOwn(own, name) ? own[name] : name;
}

/** `action`, with the parts in which `order` differs from `usual`. @type {(action: any, order: any, usual: any) => any} */
function withOrder(action, order, usual) {
  if (typeof order !== "object" || order === null) {
    return order === usual ? action : order;
  }
  if (Array.isArray(usual) && usual.length === 0) {
    return [...action, ...order];
  }
  const parts = Object.entries(order).map(([key, part]) => [
    key,
    withOrder(action?.[key], part, usual?.[key]),
  ]);
  return Array.isArray(order) ? parts.map(([, part]) => part) : Object.fromEntries(parts);
}

/** @param {Grid} grid */
function gridCells({ width, height, rows = [], colors = {}, cells = [] }) {
  const all = range(width * height).map((index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    return { x, y, color: colors[rows[y]?.[x]], label: "" };
  });
  for (const cell of cells.filter(({ x, y }) => x >= 0 && x < width && y >= 0 && y < height)) {
    Object.assign(all[cell.y * width + cell.x], cell);
  }
  return all;
}

/** @type {(label: unknown, size: number) => Content} */
function gridLabel(label, size) {
  const text = `${label ?? ""}`;
  return (
    text && h("text", { x: 0.5, y: 0.5, "font-size": Math.min(size, 1.2 / text.length) }, text)
  );
}

const HEXAGON = "0.5,-0.077 1,0.211 1,0.789 0.5,1.077 0,0.789 0,0.211";

/** Where a cell is drawn. Each row of hexagons starts half a cell further right. @type {(grid: Grid, spot: GridSpot) => GridSpot} */
const gridCorner = ({ hexagons }, { x, y }) =>
  hexagons ? { x: x + y / 2, y: 0.866 * y + 0.077 } : { x, y };

/** Pieces that share a cell stand in a circle. @param {GridSpot[]} pieces */
function gridTransforms(pieces) {
  return pieces.map((piece) => {
    const here = pieces.filter(({ x, y }) => x === piece.x && y === piece.y);
    const angle = (2 * Math.PI * here.indexOf(piece)) / here.length;
    const [away, scale] = here.length > 1 ? [0.27, 0.55] : [0, 1];
    const shift = (/** @type {number} */ part) => away * part + (1 - scale) / 2;
    return `translate(${piece.x + shift(Math.cos(angle))}px, ${piece.y + shift(Math.sin(angle))}px) scale(${scale})`;
  });
}

class GridRenderer {
  element = build(box("grid-game"));
  /** @type {Grid} */
  grid = { width: 0, height: 0 };
  /** Set once a person plays. @type {((action: unknown) => unknown) | null} */
  submit = null;
  /** @type {GridPiece["id"] | undefined} */
  selected = undefined;
  /** The orders of this turn, by piece. @type {Map<unknown, GridClick>} */
  given = new Map();
  buttons = build(box("toolbar"));

  /** @param {{grid: Grid}} frame */
  draw({ grid }) {
    if (JSON.stringify(grid) !== JSON.stringify(this.grid)) {
      this.selected = undefined;
      this.given.clear();
    }
    this.grid = grid;
    this.render();
  }

  /** The pieces slide when the next position is drawn, so this only gives them the time. @type {(frame: unknown, action: unknown, run: Animator) => Promise<void>} */
  async animate(frame, action, run) {
    await run([[this.element, [{ opacity: 1 }, { opacity: 1 }]]], 250);
  }

  /** @param {Controls} controls */
  control(controls) {
    this.submit = controls.submit;
    this.render();
    // A game may offer no clicks, or not for every action, so an action can also be typed.
    const panel = build(h("div", {}));
    panel.append(this.buttons, typedControl(controls));
    return panel;
  }

  /** The clicks that are possible now. */
  get targets() {
    return (this.submit ? (this.grid.clicks ?? []) : []).filter(
      ({ piece }) => piece === this.selected,
    );
  }

  /** @type {(spot: GridSpot, piece?: GridPiece) => void} */
  click({ x, y }, piece) {
    const { clicks = [], orders } = this.grid;
    const target = this.targets.find((each) => each.x === x && each.y === y);
    const canSelect =
      piece && piece.id !== this.selected && clicks.some((each) => each.piece === piece.id);
    if (target && orders !== undefined) {
      this.given.set(target.piece ?? `${x} ${y}`, target);
    } else if (target) {
      this.submit?.(target.action);
    }
    this.selected = !target && canSelect && this.submit ? piece.id : undefined;
    this.render();
  }

  sendOrders() {
    const { orders } = this.grid;
    this.submit?.(
      [...this.given.values()].reduce((all, { action }) => withOrder(all, action, orders), orders),
    );
  }

  render() {
    const { width, height, hexagons, pieces = [], text = "" } = this.grid;
    const corner = (/** @type {GridSpot} */ spot) => gridCorner(this.grid, spot);
    const at = (/** @type {GridSpot} */ spot) => `translate(${corner(spot).x} ${corner(spot).y})`;
    const cells = gridCells(this.grid).map((cell) =>
      h(
        "g",
        {
          class: "cell",
          transform: at(cell),
          "data-at": `${cell.x},${cell.y}`,
          onClick: () => this.click(cell),
        },
        h(hexagons ? "polygon" : "rect", {
          ...(hexagons ? { points: HEXAGON } : { width: 1, height: 1 }),
          style: { fill: cell.color ? gridColor(cell.color) : "" },
        }),
        gridLabel(cell.label, 0.45),
      ),
    );
    const transforms = gridTransforms(pieces.map(corner));
    const tokens = pieces.map((piece, index) => {
      const fill = gridColor(
        piece.color ?? ((piece.seat ?? -1) < 0 ? "wall" : `seat${piece.seat}`),
      );
      const shade = piece.color === "white" || piece.color === "black" ? piece.color : "";
      const props = {
        key: piece.id,
        class: `piece ${shade} ${piece.id === this.selected ? "selected" : ""}`,
        "data-piece": piece.id,
        style: { transform: transforms[index] },
        onClick: () => this.click(piece, piece),
      };
      return h(
        "g",
        props,
        h("circle", { cx: 0.5, cy: 0.5, r: 0.4, style: { fill } }),
        gridLabel(piece.label, shade ? 0.7 : 0.42),
      );
    });
    const hints = this.targets.map((spot) =>
      h("circle", { class: "hint", transform: at(spot), cx: 0.5, cy: 0.5, r: 0.1 }),
    );
    const arrows = [...this.given.values()].map((order) => {
      const [from, to] = [pieces.find(({ id }) => id === order.piece) ?? order, order].map(corner);
      return h("line", {
        class: "order",
        x1: from.x + 0.5,
        y1: from.y + 0.5,
        x2: to.x + 0.5,
        y2: to.y + 0.5,
      });
    });
    const last = corner({ x: width - 1, y: height - 1 });
    const viewBox = `0 0 ${last.x + 1} ${last.y + (hexagons ? 1.077 : 1)}`;
    const layers = [cells, tokens, hints, arrows].map((shapes) => h("g", {}, shapes));
    const picture = h("svg", { viewBox, role: "img", "aria-label": "The board" }, layers);
    preact.render([picture, text && h("p", {}, text)], this.element);
    this.renderPanel();
  }

  renderPanel() {
    const { clicks = [], orders } = this.grid;
    const how = clicks.some(({ piece }) => piece !== undefined)
      ? "Click a piece, and then a marked cell."
      : "Click a marked cell.";
    const send = button("send-orders", "Send orders", () => this.sendOrders(), "primary");
    preact.render(
      [clicks.length > 0 && h("span", {}, how), orders !== undefined && send],
      this.buttons,
    );
  }
}
