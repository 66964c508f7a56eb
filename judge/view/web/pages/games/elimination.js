// A scene has `board`, all digits in one string; and for a move `swap`, two cells, and `waves`.
// A wave lists, for each column that changes: the column, a bit for each row that goes, and the new cells.

/** However many waves a move has, they take at most this long at normal speed. */
const LONGEST_CASCADE_MS = 4000;

/** Boards and waves would make a site five times as large, so it has only `fresh`, a move's new cells. */
unpackers.elimination = ({ size }, scenes) => {
  const cells = [...scenes[0].board];

  /** For each column, a bit for each row that is in a line of three. */
  function linedUp() {
    const rows = new Array(size).fill(0);
    for (let at = 0; at < cells.length; at += 1) {
      const column = at % size;
      const bit = 1 << ((at - column) / size);
      if (cells[at] === cells[at + size] && cells[at] === cells[at + 2 * size]) {
        rows[column] |= 7 * bit;
      }
      if (column + 2 < size && cells[at] === cells[at + 1] && cells[at] === cells[at + 2]) {
        [0, 1, 2].forEach((offset) => (rows[column + offset] |= bit));
      }
    }
    return rows;
  }

  /** @type {(column: number, gone: number, supply: string[]) => [number, number, string]} */
  function refill(column, gone, supply) {
    let free = size - 1;
    for (let row = size - 1; row >= 0; row -= 1) {
      if (((gone >> row) & 1) === 0) {
        cells[free-- * size + column] = cells[row * size + column];
      }
    }
    const fresh = supply.splice(0, free + 1);
    fresh.forEach((color, row) => (cells[row * size + column] = color));
    return [column, gone, fresh.join("")];
  }

  for (const scene of scenes) {
    scene.board ??= cells.join("");
    if (scene.swap) {
      const [a, b] = scene.swap;
      [cells[a], cells[b]] = [cells[b], cells[a]];
      const supply = [...scene.fresh];
      delete scene.fresh;
      scene.waves = [];
      for (let gone = linedUp(); supply.length > 0 && gone.some(Boolean); gone = linedUp()) {
        scene.waves.push(gone.flatMap((rows, at) => (rows ? [refill(at, rows, supply)] : [])));
      }
    }
  }
};

/**
 * Lets a person pick two tiles. With a mouse or the keyboard the second pick swaps. A finger often
 * misses, so after a tap the picks can still be changed, and a button swaps.
 * @param {ReturnType<typeof tileBoard>} parts
 * @param {number} size
 * @param {Controls} controls
 */
function swapControl({ element, board, tiles }, size, controls) {
  const panel = build(h("div"));
  /** @type {number[]} */
  let picks = [];
  let cursor = Math.floor(size / 2) * (size + 1);
  let isByFinger = false;
  const coordinates = (/** @type {number} */ index) => [Math.floor(index / size), index % size];

  function show() {
    tiles.forEach((tile, index) => tile.classList.toggle("picked", picks.includes(index)));
    const names = picks.map((index) => `(${coordinates(index)})`).join(" and ");
    const onZoom = () => {
      element.classList.toggle("zoomed");
      show();
    };
    preact.render(
      box(
        "toolbar",
        button("pass", "Pass", () => send(0)),
        h(
          "button",
          { id: "zoom", "aria-pressed": element.matches(".zoomed"), onClick: onZoom },
          "Zoom",
        ),
        picks.length === 2
          ? button("swap", `Swap ${names}`, swap, "primary")
          : h("span", {}, picks.length ? `Swap ${names} with…` : "Pick two tiles."),
        keysHint("Arrow keys move, and Space or Enter picks."),
      ),
      panel,
    );
  }

  /** @param {unknown} action */
  function send(action) {
    controls.submit(action);
    picks = [];
    show();
  }

  const swap = () => send(picks.flatMap(coordinates));

  /** @type {(index: number, needsButton: boolean) => void} */
  function pick(index, needsButton) {
    if (!controls.isOpen()) {
      controls.skip();
      return;
    }
    picks = picks.includes(index)
      ? picks.filter((each) => each !== index)
      : [...picks.slice(0, 1), index];
    (picks.length === 2 && !needsButton ? swap : show)();
  }

  /** @type {(rows: number, columns: number) => () => void} */
  const move = (rows, columns) => () => {
    const [row, column] = coordinates(cursor);
    tiles[cursor].classList.remove("cursor-on");
    cursor = ((row + rows + size) % size) * size + ((column + columns + size) % size);
    tiles[cursor].classList.add("cursor-on");
    board.focus({ preventScroll: true });
    board.setAttribute(
      "aria-label",
      `Tile (${coordinates(cursor)}), colour ${tiles[cursor].dataset.color}`,
    );
    tiles[cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  const pickAtCursor = () => {
    move(0, 0)();
    pick(cursor, false);
  };

  board.tabIndex = 0;
  board.setAttribute("role", "application");
  board.addEventListener("pointerdown", (event) => (isByFinger = event.pointerType !== "mouse"));
  tiles.forEach((tile, index) => tile.addEventListener("click", () => pick(index, isByFinger)));
  controls.keys = {
    ArrowUp: move(-1, 0),
    ArrowDown: move(1, 0),
    ArrowLeft: move(0, -1),
    ArrowRight: move(0, 1),
    Enter: pickAtCursor,
    " ": pickAtCursor,
  };
  show();
  return panel;
}

renderers.elimination = ({ size }) => {
  const parts = tileBoard("gems", size, size);
  const { element, board, tiles } = parts;
  const overlay = addPart(board, "overlay");

  /** Rings around the cells of the swaps, and lines between them. @param {Record<string, number[]>} swaps */
  function mark(swaps) {
    const shapes = Object.entries(swaps).map(([kind, cells]) => {
      const points = cells.map((cell) => [(cell % size) + 0.5, Math.floor(cell / size) + 0.5]);
      tiles.forEach((tile, index) => tile.classList.toggle(kind, cells.includes(index)));
      return h(
        "g",
        { class: kind },
        h("polyline", { points: points.join(" ") }),
        points.map(([x, y]) =>
          h("rect", {
            x: x - 0.47,
            y: y - 0.47,
            width: 0.94,
            height: 0.94,
            rx: kind === "better" ? 1 : 0.2,
          }),
        ),
      );
    });
    preact.render(h("svg", { viewBox: `0 0 ${size} ${size}` }, shapes), overlay);
    board.classList.toggle("reviewed", swaps.better.length > 0);
  }

  /** @type {(swap: number[], run: Animator) => Promise<void>} */
  async function exchange([a, b], run) {
    const [first, second] = [tiles[a].dataset, tiles[b].dataset];
    [first.color, second.color] = [second.color, first.color];
    /** @type {(to: number, from: number) => [Element, Keyframe[]]} */
    const glide = (to, from) => {
      const x = (from % size) - (to % size);
      const y = Math.floor(from / size) - Math.floor(to / size);
      const start = { translate: `${100 * x}% ${100 * y}%`, scale: 1.4, zIndex: 2 };
      return [tiles[to], [start, { translate: "0 0", zIndex: 2 }]];
    };
    await run([glide(a, b), glide(b, a)], 450);
    mark({ played: [], better: [] });
  }

  /** @type {(wave: [number, number, string][], run: Animator, ms: number) => Promise<void>} */
  async function clearAndFall(wave, run, ms) {
    const columns = wave.map(([column, gone, fresh]) => {
      const cells = tiles.filter((_, index) => index % size === column);
      return { cells, fresh, gone: cells.filter((_, row) => (gone >> row) & 1) };
    });
    const burst = [{ scale: 1 }, { scale: 1.25, offset: 0.35 }, { scale: 0, opacity: 0 }];
    const cleared = columns.flatMap(({ gone }) => gone);
    await animateAll(run, cleared, burst, ms / 2);
    /** @type {[Element, Keyframe[]][]} */
    const falls = [];
    for (const { cells, fresh, gone } of columns) {
      const sources = [
        ...[...fresh].map((color, row) => ({ color, row: row - fresh.length })),
        ...cells.flatMap((tile, row) =>
          gone.includes(tile) ? [] : [{ color: tile.dataset.color, row }],
        ),
      ];
      sources.forEach((source, row) => {
        cells[row].dataset.color = source.color;
        if (source.row !== row) {
          falls.push([
            cells[row],
            [{ translate: `0 ${100 * (source.row - row)}%` }, { translate: "0 0" }],
          ]);
        }
      });
    }
    await run(falls, ms / 2);
  }

  return {
    element,
    draw({ board: colors, swap = [] }, { better } = {}) {
      tiles.forEach((tile, index) => (tile.dataset.color = colors[index]));
      const count = size * size;
      mark({
        played: swap,
        better: better === undefined ? [] : [Math.floor(better / count), better % count],
      });
    },
    async animate({ swap, waves }, run) {
      await exchange(swap, run);
      for (const wave of waves) {
        await clearAndFall(wave, run, Math.min(420, LONGEST_CASCADE_MS / waves.length));
      }
    },
    control: (controls) => swapControl(parts, size, controls),
  };
};
