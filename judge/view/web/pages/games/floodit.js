// A scene has `board`, all cells in one string, and `region`, a 1 or 0 for each; and for a move
// `color` and `joined`, the cells that it adds.

renderers.floodit = ({ size, colors }) => {
  const { element, tiles } = tileBoard("flood", size, size);
  return {
    element,
    draw({ board, region }) {
      tiles.forEach((tile, index) => {
        tile.dataset.color = board[index];
        tile.classList.toggle("region", region[index] === "1");
      });
    },
    async animate({ color, joined }, run) {
      const region = tiles.filter((tile) => tile.classList.contains("region"));
      region.forEach((tile) => (tile.dataset.color = color.toString(16)));
      await run(
        region.map((tile) => [tile, [{ opacity: 0.4 }, { opacity: 1 }]]),
        250,
      );
      /** @type {HTMLElement[]} */
      const gained = joined.map((/** @type {number} */ index) => tiles[index]);
      gained.forEach((tile) => tile.classList.add("region"));
      await run(
        gained.map((tile) => [tile, [{ scale: 0.3 }, { scale: 1 }]]),
        350,
      );
    },
    control({ submit }) {
      tiles.forEach((tile) =>
        tile.addEventListener("click", () => submit(parseInt(tile.dataset.color ?? "0", 16))),
      );
      const buttons = Array.from({ length: colors }, (_, color) =>
        make(
          "button",
          { class: "swatch flood", "aria-label": `Colour ${color}`, onclick: () => submit(color) },
          make("div", { class: "tile", "data-color": color.toString(16) }),
        ),
      );
      return make(
        "div",
        {},
        make("p", {}, "Click the colour for the top left region to take."),
        ...buttons,
      );
    },
  };
};
