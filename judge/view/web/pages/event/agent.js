// An agent's page: where it stands, against whom and in which seat it does badly, and its matches.

const WORST_SHOWN = 5;
const OPPONENTS_A_PAGE = 20;

/** @typedef {{key: number, won: number, drawn: number, lost: number, games: number, margin: number}} Tally */

/** By how much a seat's score is better than another's. @type {(list: MatchList, own: SeatRow, other: SeatRow) => number} */
const marginOf = (list, own, other) => (own.score - other.score) * (list.higher_is_better ? 1 : -1);

/** The agent's results, by opponent and by seat, and its worst matches. @param {MatchList} list */
function recordOf(list) {
  /** @type {Map<number, Tally>[]} */
  const [opponents, seats] = [new Map(), new Map()];
  /** @type {(tallies: Map<number, Tally>, key: number, result: string, margin: number) => void} */
  function count(tallies, key, result, margin) {
    const tally = tallies.get(key) ?? { key, won: 0, drawn: 0, lost: 0, games: 0, margin: 0 };
    tally[/** @type {"won" | "drawn" | "lost"} */ (result)] += 1;
    tallies.set(key, { ...tally, games: tally.games + 1, margin: tally.margin + margin });
  }
  const setbacks = list.matches.flatMap((match) => {
    const ownSeat = match.seats.findIndex((seat) => seat.agent === list.agent);
    const own = match.seats[ownSeat];
    const others = match.seats.filter((seat) => seat !== own);
    if (others.length === 0) {
      return [{ match, margin: marginOf(list, own, { ...own, score: 0 }) }];
    }
    for (const other of others) {
      const result = resultOf(list, { ...match, seats: [own, other] }, own);
      count(opponents, other.agent, result, marginOf(list, own, other));
    }
    const margin = Math.min(...others.map((other) => marginOf(list, own, other)));
    count(seats, ownSeat, resultOf(list, match, own), margin);
    return resultOf(list, match, own) === "lost" ? [{ match, margin }] : [];
  });
  setbacks.sort((a, b) => a.margin - b.margin);
  const share = (/** @type {Tally} */ { won, drawn, games }) => (won + drawn / 2) / games;
  return {
    opponents: [...opponents.values()].sort((a, b) => share(a) - share(b) || a.key - b.key),
    seats: [...seats.values()].sort((a, b) => a.key - b.key),
    worst: setbacks.slice(0, WORST_SHOWN).map(({ match }) => match),
  };
}

/** @type {(key: string, title: string, tallies: Tally[], name: (key: number) => Content) => Content} */
function tallyTable(key, title, tallies, name) {
  const margin = columnFormat(tallies.map((tally) => tally.margin / tally.games));
  /** @param {Tally} tally */
  const games = (tally) => {
    const href = address.with({ opponent: null, seat: null, page: null, [key]: tally.key });
    const onClick = () => document.getElementById("matches")?.closest(".card")?.scrollIntoView();
    return h("a", { href, onClick }, counted(tally.games, "game"));
  };
  return table(`by-${key}`, tallies, (tally) => tally.key, [
    nameColumn(title, (tally) => name(tally.key)),
    actionColumn("Games", games),
    { title: "Won–drawn–lost", cell: ({ won, drawn, lost }) => `${won}–${drawn}–${lost}` },
    { title: "Mean margin", cell: (tally) => margin(tally.margin / tally.games) },
  ]);
}

/** @param {Row} row */
function agentFacts(row, hasPlace = true) {
  const causes = Object.entries(row.forfeit_causes).map(([cause, count]) => `${count} ${cause}`);
  const rated = isRated(row);
  const score = columnFormat([row.mean_score, row.score_error]);
  const error = row.score_error === null ? "" : ` ± ${score(row.score_error)}`;
  /** @type {[string, string | false][]} */
  const facts = [
    ["Rank", hasPlace && figure(row.rank)],
    ["Likely place", hasPlace && row.games > 0 && placeRange(row)],
    ["Points", rated && figure(row.points)],
    ["Games", figure(row.games)],
    ["Byes", !!row.byes && figure(row.byes)],
    ["Won–drawn–lost", rated && recordText(row)],
    ["Elo", rated && figure(row.elo, 0)],
    ["Mean score", score(row.mean_score) + error],
    ["Thinking a game", duration(row.think_ms / (row.games || 1))],
    ["Forfeits", causes.join(", ") || "none"],
  ];
  const items = facts.map(
    ([name, value]) => value && h("div", {}, h("dt", {}, name), h("dd", {}, value)),
  );
  return h("dl", { class: "facts" }, items);
}

/** @param {{root: string, data: MatchList}} props */
function AgentPage({ root, data: list }) {
  const name = list.agents[list.agent ?? 0];
  useTitle(name);
  const { opponents, seats, worst } = useMemo(() => recordOf(list), [list]);
  const [shown, pager] = paged("opponents", opponents, OPPONENTS_A_PAGE, "opponent");
  const opponentLink = (/** @type {number} */ agent) => agentLink(root, list.agents, agent);
  const bySeat = tallyTable("seat", "Seat", seats, (seat) => `Seat ${seat}`);
  return headedPage(
    [bdi(name), markBadges(list.row?.marks ?? ["disqualified"])],
    list.row && agentFacts(list.row),
    noticesCard({ amendments: list.amendments }),
    opponents.length > 0 &&
      box(
        "side-by-side",
        card(
          "By opponent, the hardest first",
          tallyTable("opponent", "Opponent", shown, opponentLink),
          opponents.length > OPPONENTS_A_PAGE && pager,
        ),
        card("By seat", bySeat),
      ),
    worst.length > 0 &&
      card(list.seats > 1 ? "Worst losses" : "Worst games", matchTable(root, list, "worst", worst)),
    h(MatchesCard, { root, list }),
  );
}
