// A scene has `board`, all digits in one string; and for a move `swap`, two cells, and `waves`.
// A wave lists, for each column that changes: the column, a bit for each row that goes, and the new cells.

renderers.elimination = ({ size }) => {
  const { element, tiles } = tileBoard("gems", size, size);

  /** @type {(swap: number[], run: Animator) => Promise<void>} */
  async function exchange([a, b], run) {
    [tiles[a].dataset.color, tiles[b].dataset.color] = [
      tiles[b].dataset.color,
      tiles[a].dataset.color,
    ];
    /** @type {(to: number, from: number) => [Element, Keyframe[]]} */
    const glide = (to, from) => {
      const x = (from % size) - (to % size);
      const y = Math.floor(from / size) - Math.floor(to / size);
      return [
        tiles[to],
        [
          { translate: `${100 * x}% ${100 * y}%`, scale: 1.4, zIndex: 2 },
          { translate: "0 0", zIndex: 2 },
        ],
      ];
    };
    await run([glide(a, b), glide(b, a)], 450);
    tiles[a].classList.remove("marked");
    tiles[b].classList.remove("marked");
  }

  /** @type {(wave: [number, number, string][], run: Animator) => Promise<void>} */
  async function clearAndFall(wave, run) {
    const columns = wave.map(([column, gone, fresh]) => {
      const cells = tiles.filter((_, index) => index % size === column);
      return { cells, fresh, gone: cells.filter((_, row) => (gone >> row) & 1) };
    });
    const burst = [{ scale: 1 }, { scale: 1.25, offset: 0.35 }, { scale: 0, opacity: 0 }];
    await run(
      columns.flatMap(({ gone }) => gone).map((tile) => [tile, burst]),
      220,
    );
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
    await run(falls, 200);
  }

  return {
    element,
    draw({ board, swap = [] }) {
      tiles.forEach((tile, index) => {
        tile.dataset.color = board[index];
        tile.classList.toggle("marked", swap.includes(index));
      });
    },
    async animate({ swap, waves }, run) {
      await exchange(swap, run);
      for (const wave of waves) {
        await clearAndFall(wave, run);
      }
    },
    control({ submit, isOpen }) {
      /** @param {number} index */
      const place = (index) => [Math.floor(index / size), index % size];
      tiles.forEach((tile, index) =>
        tile.addEventListener("click", () => {
          if (!isOpen()) {
            return;
          }
          const first = tiles.findIndex((each) => each.classList.contains("marked"));
          tile.classList.toggle("marked");
          if (first >= 0 && first !== index) {
            submit([...place(first), ...place(index)]);
          }
        }),
      );
      return make(
        "div",
        {},
        "Click any two tiles to swap them. ",
        make("button", { onclick: () => submit(0) }, "Pass"),
      );
    },
  };
};
