/* exported renderer */
// A replay's frames have all the `hands`. One seat's view has observations, with one `hand`.

/**
 * @param {object} _options
 * @param {{names: string[], seat?: number}} match
 */
function renderer(_options, { names, seat: viewer }) {
  /** @type {(tag: string, style: string, ...contents: (Node | string)[]) => HTMLElement} */
  const box = (tag, style, ...contents) => {
    const made = document.createElement(tag);
    made.style.cssText = style;
    made.append(...contents);
    return made;
  };
  const element = box("div", "padding: 16px; border-radius: 14px; background: var(--card)");
  /** @type {(card: number) => void} */
  let bid = () => {};

  /** @type {(seat: number, hand: number[] | undefined) => HTMLElement} */
  function row(seat, hand) {
    const cards = hand?.map((card) => {
      const style = `width: 40px; height: 56px; padding: 0; border: 2px solid; border-radius: 6px;
        display: grid; place-items: center; font-weight: 700; color: inherit`;
      const face = box(seat === viewer ? "button" : "span", style, `${card}`);
      face.className = "bid";
      face.addEventListener("click", () => bid(card));
      return face;
    });
    return box(
      "div",
      `margin-top: 12px; color: var(--seat${seat})`,
      box("b", "", names[seat]),
      box(
        "div",
        "display: flex; flex-wrap: wrap; gap: 6px; min-height: 56px",
        ...(cards ?? ["A hidden hand"]),
      ),
    );
  }

  return {
    element,
    /** @param {{prize: ?number, later: number[], sale: any, hand?: number[], hands?: number[][]}} frame */
    draw({ prize, later, sale, hand, hands }) {
      const taker = sale?.card ? `${names[sale.seat]}, for a ${sale.card}` : "no one";
      element.replaceChildren(
        box("h1", "margin: 0", prize ? `Prize: ${prize}` : "All prizes are gone"),
        box("p", "", later.length ? `Still to come, in some order: ${later.join(" ")}` : ""),
        box("p", "", sale ? `The ${sale.prize} went to ${taker}.` : "The first round."),
        ...names.map((_, seat) => row(seat, seat === viewer ? hand : hands?.[seat])),
      );
    },
    /** @param {{submit: (action: number) => void}} controls */
    control({ submit }) {
      bid = submit;
      return box("p", "", "Click the card to bid.");
    },
  };
}
