// A scene has `hand`, `score` and, unless the game is over, `dealer` (the card shown) and `player`.
// For a move, `finished` has the hands that it ends, and `hole` the dealer's other card, which no
// seat sees. The first scene has as `opening` the hands that ended before any move.

/** @typedef {{cards: number[], total: number, soft: boolean}} Cards */
/** @typedef {{hand: number, player: Cards, dealer: Cards, result: number}} FinishedHand */

renderers.blackjack = ({ hands, naturals }, { seat }) => {
  const element = build(h("div", { class: "felt" }));
  const face = (/** @type {number} */ card) => (card === 1 ? "A" : `${card}`);
  const verdict = (/** @type {FinishedHand} */ { result }) => ["lost", "drawn", "won"][result + 1];

  /** @type {(who: string, total: string, cards: number[], hole?: number | null) => Content} */
  const side = (who, total, cards, hole) =>
    h(
      "div",
      { class: "side" },
      h("h3", {}, who, " ", h("span", {}, total)),
      h(
        "div",
        { class: "cards" },
        cards.map((card) => h("div", { class: "playing-card" }, face(card))),
        hole !== undefined &&
          h("div", { class: "playing-card down", "data-hole": hole && face(hole) }),
      ),
    );

  /** @type {(who: string, hand: Cards) => Content} */
  const open = (who, { cards, total, soft }) => side(who, `${soft ? "soft " : ""}${total}`, cards);

  /** @param {Cards} hand */
  function worth({ cards, total }) {
    const isNatural = naturals && total === 21 && cards.length === 2;
    return `${isNatural ? "a natural" : total > 21 ? `bust at ${total}` : total} (${cards.map(face).join(" ")})`;
  }

  /** @param {FinishedHand} ended */
  const summary = (ended) =>
    h(
      "p",
      { class: `ended ${verdict(ended)}` },
      h("b", {}, `Hand ${figure(ended.hand + 1)} ${verdict(ended)}`),
      `: ${worth(ended.player)} against ${worth(ended.dealer)}`,
    );

  /** @type {(dealer: Content, middle: Content, player: Content, ended: FinishedHand[]) => void} */
  const lay = (dealer, middle, player, ended) =>
    preact.render(
      [
        h("div", { class: "hands" }, dealer, middle, player),
        h("div", { class: "history" }, ended.map(summary)),
      ],
      element,
    );

  return {
    element,
    draw({ hand, score, dealer, player, hole, opening }, { before } = {}) {
      const ended = before ? (before.finished ?? []) : (opening ?? []);
      const total = score === 0 ? "0" : signed(score);
      if (player) {
        lay(
          side("Dealer", "", [dealer], seat === undefined ? (hole ?? null) : null),
          h("p", {}, `Hand ${figure(hand + 1)} of ${figure(hands)} · result so far ${total}`),
          open("Player", player),
          ended,
        );
      } else {
        lay(null, h("p", { class: "large" }, `${counted(hands, "hand")}: ${total}`), null, ended);
      }
    },
    async animate({ finished }, run) {
      for (const ended of finished) {
        const middle = h("p", { class: "large" }, `Hand ${ended.hand + 1} ${verdict(ended)}`);
        lay(open("Dealer", ended.dealer), middle, open("Player", ended.player), []);
        const dealt = [...element.querySelectorAll(".playing-card:not(:first-child)")];
        await run(
          dealt.map((each) => [each, [{ scale: "0 1" }, { scale: "1 1" }]]),
          250,
        );
        await run([], 1200);
      }
    },
    // A move's reward may include the naturals that follow it, so each hand is named instead.
    explain: ({ finished }) =>
      h(
        "strong",
        {},
        finished
          .map((/** @type {FinishedHand} */ ended) => `hand ${ended.hand + 1} ${verdict(ended)}`)
          .join(", then by a natural "),
      ),
    control(controls) {
      const [stick, hit] = [0, 1].map((action) => (/** @type {any} */ event) => {
        return event.repeat || controls.submit(action);
      });
      controls.keys = { h: hit, s: stick };
      return build(
        h(
          "div",
          { class: "toolbar pad" },
          h("button", { class: "primary", onClick: hit }, "Hit"),
          h("button", { class: "primary", onClick: stick }, "Stick"),
          h("small", { class: "keys" }, "Or press H or S."),
        ),
      );
    },
  };
};
