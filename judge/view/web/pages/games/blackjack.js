// A scene has `hand`, `score` and, unless the game is over, `dealer` (the card shown) and `player`.
// For a move, `finished` has the hands that it ends, and `hole` the dealer's other card, which no
// seat sees. The first scene has as `opening` the hands that ended before any move.

/** @typedef {{cards: number[], total: number, soft: boolean}} Cards */
/** @typedef {{hand: number, player: Cards, dealer: Cards, result: number}} FinishedHand */

renderers.blackjack = ({ hands, naturals }, { seat }) => {
  const element = build(box("felt"));
  const face = (/** @type {number} */ card) => (card === 1 ? "A" : `${card}`);
  const verdict = (/** @type {FinishedHand} */ { result }) => ["lost", "drawn", "won"][result + 1];

  /** @type {(who: string, total: string, cards: number[], hole?: number | null) => Content} */
  const side = (who, total, cards, hole) =>
    box(
      "side",
      h("h3", {}, who, " ", h("span", {}, total)),
      box(
        "cards",
        cards.map((card) => box("playing-card", face(card))),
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
      [box("hands", dealer, middle, player), box("history", ended.map(summary))],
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
        await animateAll(run, dealt, [{ scale: "0 1" }, { scale: "1 1" }], 250);
        await run([], 1200);
      }
    },
    // A move's reward may include the naturals that follow it, so each hand is named instead.
    explain(/** @type {{finished: FinishedHand[]}} */ { finished }) {
      const results = finished.map((ended) => `hand ${ended.hand + 1} ${verdict(ended)}`);
      return h("strong", {}, results.join(", then by a natural "));
    },
    control(controls) {
      const play = (/** @type {number} */ action) => (/** @type {any} */ event) =>
        event.repeat || controls.submit(action);
      controls.keys = { h: play(1), s: play(0) };
      const hit = h("button", { class: "primary", onClick: play(1) }, "Hit");
      const stick = h("button", { class: "primary", onClick: play(0) }, "Stick");
      return build(box("toolbar pad", hit, stick, keysHint("Or press H or S.")));
    },
  };
};
