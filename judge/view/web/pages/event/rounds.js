// Who met whom: a knockout's bracket, and the rounds of a Swiss.

const PAIRINGS_A_PAGE = 60;

/** One agent's line in a pairing. @type {(tie: Tie, side: number, name: Content, showsResult: boolean) => Content} */
function tieSide({ agents, points, through }, side, name, showsResult) {
  const result = agents.length === 1 ? "bye" : showsResult && columnFormat(points)(points[side]);
  return box(
    showsResult && through?.includes(agents[side]) ? "winner" : "",
    name,
    h("span", {}, result),
  );
}

/**
 * One pairing, with each agent's points and a link to its games.
 * @type {(root: string, names: string[], tie: Tie, round: number, pairing: number) => Content}
 */
function tieBox(root, names, tie, round, pairing) {
  const isBye = tie.agents.length === 1;
  const href = `${root}matches.html#round=${round}&pairing=${pairing}`;
  return h(
    "div",
    { class: "tie", key: pairing },
    tie.agents.map((agent, side) => tieSide(tie, side, agentLink(root, names, agent), true)),
    !isBye &&
      h("small", {}, h("span", {}, tie.decided_by), h("a", { class: "games", href }, "Games")),
  );
}

/**
 * A bracket's rounds as columns. A double knockout has a row of columns for each of its parts.
 * @type {(bracket: Tie[][], isDouble: boolean, draw: (tie: Tie, round: number, pairing: number) => Content) => Content}
 */
function bracketColumns(bracket, isDouble, draw) {
  const parts = { main: "Winners' bracket", losers: "Losers' bracket", final: "Final" };
  const rows = Object.entries(parts).map(([part, title]) => {
    const columns = bracket.map((ties, index) => {
      const boxes = ties.flatMap((tie, pairing) =>
        (tie.part ?? "main") === part && tie.agents.length > 0
          ? [draw(tie, index + 1, pairing)]
          : [],
      );
      const name = !isDouble && ties.length === 1 ? "Final" : `Round ${index + 1}`;
      return (
        boxes.length > 0 &&
        h("div", { class: "round", key: index }, h("h3", {}, name), h("div", {}, boxes))
      );
    });
    return (
      columns.some(Boolean) && box("part", isDouble && h("h2", {}, title), box("scrolls", columns))
    );
  });
  return h("div", { id: "bracket" }, rows);
}

/** @type {(root: string, overview: Overview) => Content} */
function bracketOf(root, { agents, bracket, table }) {
  return bracketColumns(bracket, table.format === "double-knockout", (tie, round, pairing) =>
    tieBox(root, agents, tie, round, pairing),
  );
}

/** @type {(root: string, overview: Overview) => Content} */
function roundsCard(root, { agents, pairings, table }) {
  const round = Math.min(address.number("round") || Infinity, pairings.length);
  const all = pairings[round - 1].map((tie, pairing) => tieBox(root, agents, tie, round, pairing));
  const [boxes, pager] = paged("tables", all, PAIRINGS_A_PAGE, "pairing");
  /** @type {[number, string][]} */
  const rounds = pairings.map((_, index) => [index + 1, `${index + 1} of ${table.rounds}`]);
  return card(
    "Pairings",
    choice("round", "Round", round, rounds, (chosen) =>
      address.go({ round: chosen, tables: null }),
    ),
    h("div", { id: "pairings" }, boxes),
    all.length > PAIRINGS_A_PAGE && pager,
  );
}
