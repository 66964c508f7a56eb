// A scene has `hand`, `score` and, unless the game is over, `dealer` (the card shown) and `player`.
// For a move, `finished` has the hands that it ends. A hand of cards is {cards, total, soft}.

/** @typedef {{cards: number[], total: number, soft: boolean}} Cards */

renderers.blackjack = ({ hands }) => {
  const element = make("div", { class: "felt" });

  /** @type {(who: string, cards: (number | null)[], total: string) => HTMLElement} */
  const side = (who, cards, total) =>
    make(
      "div",
      { class: `side of-${who.toLowerCase()}` },
      make("h3", {}, who, " ", make("span", {}, total)),
      make(
        "div",
        { class: "cards" },
        ...cards.map((value) =>
          make(
            "div",
            { class: value === null ? "playing-card down" : "playing-card" },
            value === 1 ? "A" : value,
          ),
        ),
      ),
    );

  /** @type {(who: string, hand: Cards) => HTMLElement} */
  const open = (who, { cards, total, soft }) => side(who, cards, `${soft ? "soft " : ""}${total}`);

  /** @type {(hand: number, score: number) => HTMLElement} */
  const standing = (hand, score) =>
    make(
      "p",
      {},
      `Hand ${figure(hand + 1)} of ${figure(hands)} · result so far ${score > 0 ? "+" : ""}${score}`,
    );

  return {
    element,
    draw({ hand, score, dealer, player }) {
      if (player) {
        fill(
          element,
          side("Dealer", [dealer, null], ""),
          standing(hand, score),
          open("Player", player),
        );
      } else {
        fill(
          element,
          make(
            "p",
            { class: "outcome" },
            `${figure(hands)} hands: ${score > 0 ? "+" : ""}${score}`,
          ),
        );
      }
    },
    async animate({ finished }, run) {
      for (const { dealer, player, result } of finished) {
        const outcome = make("p", { class: "outcome" }, ["Lost", "Drawn", "Won"][result + 1]);
        fill(element, open("Dealer", dealer), outcome, open("Player", player));
        const dealt = [...element.querySelectorAll(".playing-card:not(:first-child)")];
        await run(
          dealt.map((each) => [each, [{ scale: "0 1" }, { scale: "1 1" }]]),
          250,
        );
        await run([], 800);
      }
    },
    control({ submit }) {
      return make(
        "div",
        {},
        make("button", { onclick: () => submit(1) }, "Hit"),
        make("button", { onclick: () => submit(0) }, "Stick"),
      );
    },
  };
};
