// A tournament's front page: the standings, the cross table or bracket, and what is being played.

/** A cross table of more agents is shown only on request. */
const OPEN_CROSS_TABLE = 30;

/** @type {(root: string, names: string[], agent: number) => HTMLElement} */
function agentLink(root, names, agent) {
  return make("a", { href: `${root}agents/${agent}.html` }, make("bdi", {}, names[agent]));
}

/** @type {(value: number | null, error: number | null, digits: number) => string} */
function withError(value, error, digits) {
  return figure(value, digits) + (error === null ? "" : ` ± ${figure(error, digits)}`);
}

/**
 * The decimals that a column of mean scores shares.
 * @param {Row[]} rows
 */
function scoreDigits(rows) {
  return rows.some((row) => Math.abs(row.mean_score ?? 0) >= 1000) ? 0 : 2;
}

/**
 * For each row, its interval on a scale that all share.
 * @param {[number | null, number | null][]} intervals
 */
function errorBars(intervals) {
  const ends = intervals.flatMap(([value, error]) =>
    value === null ? [] : [value - (error ?? 0), value + (error ?? 0)],
  );
  const low = Math.min(...ends);
  const span = Math.max(...ends) - low;
  return intervals.map(([value, error]) => {
    if (value === null) {
      return null;
    }
    const bar = make("div", { class: "interval" });
    bar.style.left = `${span ? (100 * (value - (error ?? 0) - low)) / span : 50}%`;
    bar.style.width = `${span ? (200 * (error ?? 0)) / span : 0}%`;
    return make("div", { class: "scale", "aria-hidden": "true" }, bar);
  });
}

/** @type {(root: string, overview: Overview) => HTMLElement} */
function standingsCard(root, { agents, table: { standings, format } }) {
  const rated = standings[0].wins !== undefined;
  const digits = scoreDigits(standings);
  const split = new Set(standings.filter((row) => row.games > 0).map((row) => row.group)).size > 1;
  const bars = errorBars(
    standings.map((row) => (rated ? [row.elo, row.elo_error] : [row.mean_score, row.score_error])),
  );
  /** @type {[boolean, string, (row: Row, index: number) => Content][]} */
  const all = [
    [true, "#", (row) => row.rank],
    [
      true,
      "Agent",
      (row) =>
        make(
          "span",
          {},
          agentLink(root, agents, agents.indexOf(row.agent)),
          " ",
          make("small", {}, row.marks.join(", ")),
        ),
    ],
    [rated, "Points", (row) => figure(row.points)],
    [format === "swiss", "Buchholz", (row) => figure(row.buchholz ?? null)],
    [rated, "Elo", (row) => withError(row.elo, row.elo_error, 0)],
    [split, "Group", (row) => (row.games > 0 ? row.group : "")],
    [rated, "95% interval", (_, index) => bars[index]],
    [rated, "Won–drawn–lost", (row) => `${row.wins}–${row.draws}–${row.losses}`],
    [true, "Mean score", (row) => withError(row.mean_score, row.score_error, digits)],
    [!rated, "95% interval", (_, index) => bars[index]],
    [!rated, "Games", (row) => row.games],
    [true, "Forfeits", (row) => row.forfeits],
  ];
  const columns = all.filter(([shown]) => shown);
  return card(
    "Standings",
    table(
      "standings",
      columns.map(([, heading]) => heading),
      standings.map((row, index) => columns.map(([, , cell]) => cell(row, index))),
    ),
    split && make("small", {}, "No games link the groups yet, so Elo compares only within one."),
  );
}

/** @type {(root: string, overview: Overview) => HTMLElement} */
function crossTable(root, { agents, cross, table: { standings } }) {
  const order = standings.map((row) => agents.indexOf(row.agent));
  const meetings = new Map(
    cross.map(([agent, other, points, games]) => [`${agent} ${other}`, [points, games]]),
  );
  const rows = order.map((agent, place) => [
    place + 1,
    agentLink(root, agents, agent),
    ...order.map((other) => {
      const [points, games] = meetings.get(`${agent} ${other}`) ?? [0, 0];
      const cell = make(
        "a",
        { class: "meeting", href: `${root}matches.html#agent=${agent}&opponent=${other}` },
        `${points}/${games}`,
      );
      cell.style.setProperty("--share", `${(100 * points) / games}%`);
      return games > 0 && cell;
    }),
  ]);
  return table("cross", ["#", "Agent", ...order.map((_, place) => place + 1)], rows);
}

/** @type {(root: string, overview: Overview) => HTMLElement} */
function bracketCard(root, { agents, bracket }) {
  /** @param {Tie} tie */
  const box = (tie) =>
    make(
      "div",
      { class: "tie" },
      ...tie.agents.map((agent, side) =>
        make(
          "div",
          { class: agent === tie.winner ? "winner" : "" },
          agentLink(root, agents, agent),
          make("span", {}, tie.agents.length > 1 ? figure(tie.points[side]) : "bye"),
        ),
      ),
      tie.agents.length > 1 &&
        tie.winner !== null &&
        tie.points[0] === tie.points[1] &&
        make("small", {}, "on tie-break"),
    );
  return card(
    "Bracket",
    make(
      "div",
      { id: "bracket", class: "scrolls" },
      ...bracket.map((round, index) =>
        make(
          "div",
          { class: "round" },
          make("h3", {}, round.length === 1 ? "Final" : `Round ${index + 1}`),
          make("div", {}, ...round.map(box)),
        ),
      ),
    ),
  );
}

/** @type {(root: string, overview: Overview) => Content[]} */
function standingsPage(root, overview) {
  const { agents, running, cross, bracket } = overview;
  const { game, format, matches, planned, standings } = overview.table;
  const crossCard = card("Points against each opponent");
  const showCross = () => fill(crossCard, crossCard.firstChild, crossTable(root, overview));
  if (agents.length <= OPEN_CROSS_TABLE) {
    showCross();
  } else {
    crossCard.append(make("button", { onclick: showCross }, `Show all ${agents.length} agents`));
  }
  return [
    make("h1", {}, game, standings[0].wins !== undefined && ` · ${format}`),
    make(
      "p",
      { id: "progress", class: "faint" },
      matches < planned
        ? `${figure(matches)} of ${figure(planned)} matches played`
        : `${figure(matches)} matches`,
    ),
    matches < planned && make("progress", { value: matches, max: planned }),
    standingsCard(root, overview),
    running.length > 0 &&
      card(
        "Playing now",
        make(
          "ul",
          { id: "running" },
          ...running.map((match) => {
            const names = match.agents.flatMap((agent, seat) => [
              seat > 0 && " against ",
              make("bdi", {}, agents[agent]),
            ]);
            return make(
              "li",
              {},
              make(
                match.open ? "a" : "span",
                { href: match.open && `${root}matches/${match.id}.html` },
                ...names,
              ),
            );
          }),
        ),
      ),
    bracket.length > 0 && bracketCard(root, overview),
    cross.length > 0 && crossCard,
  ];
}
