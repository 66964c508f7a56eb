// A scene has `board`, all cells in one string, and `region`, a 1 or 0 for each; and for a move
// `color` and `joined`, the cells that it adds.

renderers.floodit = ({ size, colors }) => {
  const { element, tiles } = tileBoard("flood", size, size);
  let own = "";
  return {
    element,
    draw({ board, region }) {
      own = board[region.indexOf("1")];
      tiles.forEach((tile, index) => {
        tile.dataset.color = board[index];
        tile.classList.toggle("region", region[index] === "1");
      });
    },
    async animate({ color, joined }, run) {
      const region = tiles.filter((tile) => tile.classList.contains("region"));
      region.forEach((tile) => (tile.dataset.color = color.toString(16)));
      await animateAll(run, region, [{ opacity: 0.4 }, { opacity: 1 }], 250);
      /** @type {HTMLElement[]} */
      const gained = joined.map((/** @type {number} */ index) => tiles[index]);
      gained.forEach((tile) => tile.classList.add("region"));
      await animateAll(run, gained, [{ scale: 0.3 }, { scale: 1 }], 350);
    },
    control(controls) {
      const digits = range(colors).map((color) => color.toString(16));
      // A person can foresee the next position, so a choice during an animation is queued.
      let queue = Promise.resolve();
      const choose = (/** @type {string} */ digit) => () => {
        queue = queue.then(async () => {
          // The region's own colour would waste a move, as after a double click.
          if ((await controls.ready()) && digit !== own) {
            await controls.submit(parseInt(digit, 16));
          }
        });
      };
      tiles.forEach((tile) =>
        tile.addEventListener("click", () => choose(tile.dataset.color ?? "0")()),
      );
      controls.keys = Object.fromEntries(digits.map((digit) => [digit, choose(digit)]));
      const buttons = digits.map((digit) => {
        const props = { class: "swatch", "data-color": digit, "aria-label": `Colour ${digit}` };
        return h("button", { ...props, onClick: choose(digit) }, digit);
      });
      return build(box("toolbar", buttons, keysHint("Or type the digit.")));
    },
    explain: ({ color }) => h("span", { class: "swatch", "data-color": color.toString(16) }),
  };
};
