// A scene has `rows`, a bit for each column; and, unless the game is over, `shape` and `piece`, its
// cells as 10·y + x. For a move the piece is where it locks, and `cleared` has a bit for each row that goes.

renderers.tetris = () => {
  const { element, tiles } = tileBoard("well", 10, 20);
  tiles.forEach((tile, index) => tile.style.setProperty("--row", `${Math.floor(index / 10)}`));

  /** @param {{rows: number[], shape?: number, piece?: number[]}} scene */
  function draw({ rows, shape, piece = [] }) {
    tiles.forEach((tile, index) => {
      tile.classList.toggle("filled", ((rows[Math.floor(index / 10)] >> index % 10) & 1) === 1);
      tile.classList.toggle("piece", piece.includes(index));
      tile.dataset.color = piece.includes(index) ? `${shape}` : "";
    });
  }

  /** @param {Controls} controls */
  function control({ submit, preview, isOpen }) {
    /** @type {string[]} */
    let steps = [];
    let queue = Promise.resolve();
    /** Each press waits for those before it, which may be asking the judge. */
    const inOrder = (/** @type {() => unknown} */ deed) => () => {
      queue = queue.then(async () => void (isOpen() && (await deed())));
    };
    const step = (/** @type {string} */ letter) =>
      inOrder(async () => {
        // Tried with the final drop too, so that there are always steps left for that.
        const tried = [...steps, `${letter}1`].join();
        const [scene, dropped] = await Promise.all([preview(tried), preview(`${tried},D20`)]);
        if (scene && dropped) {
          steps.push(`${letter}1`);
          draw(scene);
        }
      });
    const finish = (/** @type {string[]} */ last) =>
      inOrder(() => {
        if (steps.length + last.length > 0) {
          submit([...steps, ...last].join());
          steps = [];
        }
      });
    /** @type {[string, string, () => void][]} */
    const buttons = [
      ["Left", "ArrowLeft", step("L")],
      ["Turn", "ArrowUp", step("C")],
      ["Right", "ArrowRight", step("R")],
      ["Down", "ArrowDown", step("D")],
      ["Drop", " ", finish(["D20"])],
      ["Lock here", "l", finish([])],
    ];
    addEventListener("keydown", (event) => {
      const button = buttons.find(([, key]) => key === event.key);
      if (button && isOpen()) {
        event.preventDefault();
        button[2]();
      }
    });
    return make(
      "div",
      {},
      make("p", {}, "Move the piece, then drop it. The arrow keys and the space bar work too."),
      ...buttons.map(([label, , onclick]) => make("button", { onclick }, label)),
    );
  }

  return {
    element,
    draw,
    control,
    async animate({ piece, cleared }, run) {
      const cells = tiles.filter((_, index) => piece.includes(index));
      const height = Math.floor(Math.min(...piece) / 10);
      await run(
        cells.map((tile) => [
          tile,
          [
            { translate: `0 ${-100 * height}%`, zIndex: 2 },
            { translate: "0 0", zIndex: 2 },
          ],
        ]),
        220,
      );
      const gone = tiles.filter((_, index) => (cleared >> Math.floor(index / 10)) & 1);
      if (gone.length > 0) {
        await run(
          gone.map((tile) => [
            tile,
            [{ filter: "brightness(1.6)" }, { scale: "1 0", filter: "brightness(2)" }],
          ]),
          320,
        );
      }
    },
  };
};
