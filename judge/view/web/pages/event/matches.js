// The list of matches. Only one page of it is ever in the document.

const MATCHES_A_PAGE = 50;

/** The numbers in a match's id. @param {MatchRow} match */
function slotOf({ id }) {
  const [, pairing, game] = id.split("-").map((part) => Number(part.slice(1)));
  return { pairing, game };
}

/** "won", "drawn" or "lost", as the standings count it. @type {(list: MatchList, match: MatchRow, seat: SeatRow) => string} */
function resultOf(list, { seats }, own) {
  const best = Math.min(...seats.filter((seat) => seat !== own).map((seat) => seat.rank));
  const earns = own.verdict === "ok" || list.forfeits_earn;
  return earns ? ["lost", "drawn", "won"][Math.sign(best - own.rank) + 1] : "lost";
}

/** The filters of the address that apply to this list. Winning and opponents need an agent. @param {MatchList} list */
function filtersOf(list) {
  const known = (/** @type {number | null} */ agent) =>
    agent !== null && agent < list.agents.length ? agent : null;
  const agent = list.agent ?? known(address.number("agent"));
  const opponent = known(address.number("opponent"));
  const outcomes = agent === null ? ["drawn"] : ["won", "drawn", "lost"];
  const results = list.seats > 1 ? [...outcomes, "forfeit"] : ["forfeit"];
  return {
    agent,
    opponent: agent === null || opponent === agent ? null : opponent,
    seat: agent === null ? null : address.number("seat"),
    results,
    result: results.includes(address.text("result")) ? address.text("result") : null,
    round: address.number("round"),
    pairing: address.number("pairing"),
  };
}

/** @type {(list: MatchList, filters: ReturnType<typeof filtersOf>) => MatchRow[]} */
function filtered(list, { agent, opponent, seat, result, round, pairing }) {
  /** @type {(match: MatchRow, own: SeatRow) => boolean} */
  const hasResult = (match, own) =>
    result === null ||
    (result === "forfeit" ? own.verdict !== "ok" : resultOf(list, match, own) === result);
  return list.matches.filter(
    (match) =>
      (round === null || match.round === round) &&
      (pairing === null || slotOf(match).pairing === pairing) &&
      (opponent === null || match.seats.some((each) => each.agent === opponent)) &&
      match.seats.some(
        (own, index) =>
          (agent === null || own.agent === agent) &&
          (seat === null || index === seat) &&
          hasResult(match, own),
      ),
  );
}

/** An agent in a list of matches. @type {(name: Content, hasWon: boolean, verdict: string) => Content} */
function seatResult(name, hasWon, verdict) {
  return h(
    "span",
    { class: hasWon ? "winner" : "" },
    name,
    verdict !== "ok" && badge("bad", verdict),
  );
}

/** @param {Content[]} seats */
const against = (seats) =>
  seats.map((each, seat) => [seat > 0 && h("small", {}, " against "), each]);

/** A column with a figure for each seat. @type {<Seat>(title: string, text: (seat: Seat) => string) => Column<{seats: Seat[]}>} */
function seatsColumn(title, text) {
  return { title, cell: ({ seats }) => seats.map(text).join(" : ") };
}

/** @type {<Match extends {seats: {score: number}[]}>(matches: Match[]) => Column<Match>} */
function scoreColumn(matches) {
  const score = columnFormat(matches.flatMap(({ seats }) => seats.map((seat) => seat.score)));
  return seatsColumn("Score", (seat) => score(seat.score));
}

/**
 * @param {string} root
 * @param {MatchList} list
 * @param {string} id
 * @param {MatchRow[]} matches
 */
function matchTable(root, list, id, matches) {
  const isBlind = address.text("mode") === "show";
  const isSolo = list.seats === 1;
  /** @type {(match: MatchRow, seat: SeatRow) => Content} */
  const entrant = (match, seat) => {
    const hasWon = !isSolo && resultOf(list, match, seat) === "won";
    return isBlind
      ? bdi(list.agents[seat.agent])
      : seatResult(agentLink(root, list.agents, seat.agent), hasWon, seat.verdict);
  };
  const fragment = isBlind ? "#mode=show" : "";
  /** @param {MatchRow} match */
  const watch = ({ id, open }) =>
    open
      ? h("a", { class: "watch", href: `${root}matches/${id}.html${fragment}` }, "Watch")
      : h("small", { title: "Until every match on its seed is played" }, "withheld");
  return table(id, matches, (match) => match.id, [
    nameColumn(isSolo ? "Agent" : "Agents", (match) =>
      against(match.seats.map((seat) => entrant(match, seat))),
    ),
    actionColumn("Replay", watch),
    !isSolo && { title: "Round", cell: (match) => match.round },
    { title: isSolo ? "Seed no." : "Game", cell: (match) => slotOf(match).game + 1 },
    !isBlind && scoreColumn(matches),
    !isBlind && seatsColumn("Thinking", (seat) => duration(seat.think_ms)),
  ]);
}

/** @param {{root: string, list: MatchList}} props */
function MatchesCard({ root, list }) {
  const filters = filtersOf(list);
  const { agent, opponent, seat, result, results, round, pairing } = filters;
  const names = useMemo(() => {
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    return [...list.agents.entries()].sort((a, b) => compare(a[1], b[1]));
  }, [list]);
  const rounds = list.matches.at(-1)?.round ?? 1;

  /** @type {(key: string, label: string, value: string | number | null, choices: Choice[]) => Content} */
  const filter = (key, label, value, choices) =>
    choice(key, label, value ?? "", [["", "any"], ...choices], (chosen) =>
      address.go({ [key]: chosen, page: null, pairing: null }),
    );
  const [matches, pager] = paged("page", filtered(list, filters), MATCHES_A_PAGE, "match");
  const hasOthers = agent !== null && list.seats > 1;
  const others = names.filter(([each]) => each !== agent);
  return card(
    "Matches",
    box(
      "toolbar filters",
      list.agent === undefined && filter("agent", "Agent", agent, names),
      hasOthers && filter("opponent", "Opponent", opponent, others),
      hasOthers && filter("seat", "Seat", seat, range(list.seats)),
      address.text("mode") !== "show" && filter("result", "Result", result, results),
      (rounds > 1 || round !== null) && filter("round", "Round", round, range(rounds, 1)),
      pairing !== null &&
        h("button", { onClick: () => address.go({ pairing: null }) }, "Show all pairings"),
      agent === null &&
        list.seats > 1 &&
        h("small", {}, "Choose an agent to filter by opponent, seat, wins or losses."),
    ),
    matchTable(root, list, "matches", matches),
    pager,
  );
}

/** @param {{root: string, data: MatchList}} props */
function MatchesPage({ root, data }) {
  useTitle("Matches");
  return h("main", {}, h(MatchesCard, { root, list: data }));
}
