/* exported renderer */
/** @typedef {{board: string[], disc: string, last: number[], line: number[][]}} Frame */

/** @param {{rows: number, columns: number}} options */
function renderer({ rows, columns }) {
  /** @type {Record<string, string>} */
  const colors = { X: "var(--seat0)", O: "var(--seat1)", ".": "var(--card)" };
  const element = document.createElement("div");
  element.style.cssText = `display: grid; grid-template-columns: repeat(${columns}, 1fr);
    gap: ${10 / columns}vmin; padding: 2%; max-width: ${(70 * columns) / rows}vh;
    border-radius: 14px; background: var(--line); overflow: hidden`;
  const cells = Array.from({ length: rows * columns }, () => {
    const cell = element.appendChild(document.createElement("div"));
    cell.style.cssText = "aspect-ratio: 1; border-radius: 50%; outline-offset: -4px";
    return cell;
  });
  // Moves are told by the column's number, so the board shows those.
  for (let column = 0; column < columns; column += 1) {
    const label = element.appendChild(document.createElement("div"));
    label.style.cssText = "text-align: center; line-height: 1";
    label.textContent = `${column}`;
  }
  return {
    element,
    /** @param {Frame} frame */
    draw({ board, last, line }) {
      cells.forEach((cell, index) => {
        cell.dataset.disc = board[Math.floor(index / columns)][index % columns];
        cell.style.background = colors[cell.dataset.disc];
        cell.style.outline = "";
      });
      for (const [row, column] of line.length || !last.length ? line : [last]) {
        cells[row * columns + column].style.outline = "4px solid var(--ink)";
      }
    },
    /** @type {(frame: Frame, column: number, run: Function) => Promise<void>} */
    async animate({ board, disc }, column, run) {
      const row = board.filter((each) => each[column] === ".").length - 1;
      const cell = cells[row * columns + column];
      cell.style.background = colors[disc];
      await run([[cell, [{ translate: `0 ${-110 * (row + 1)}%` }, { translate: "0 0" }]]], 300);
    },
    /** @param {{submit: (action: number) => void}} controls */
    control({ submit }) {
      cells.forEach((cell, index) => cell.addEventListener("click", () => submit(index % columns)));
      // A button for each column lets the keyboard play too.
      const panel = document.createElement("div");
      panel.style.cssText = "display: flex; flex-wrap: wrap; align-items: center; gap: 4px";
      for (let column = 0; column < columns; column += 1) {
        const button = panel.appendChild(document.createElement("button"));
        button.textContent = `${column}`;
        button.addEventListener("click", () => submit(column));
      }
      panel.append("Click a column.");
      return panel;
    },
  };
}
