// A tournament's front page: the standings and what explains them.

const ROWS_A_PAGE = 100;
/** A cross table of more agents is shown only on request, and then only its top. */
const OPEN_CROSS_TABLE = 30;
const LARGEST_CROSS_TABLE = 100;

/** @type {(root: string, names: string[], agent: number) => Content} */
function agentLink(root, names, agent) {
  return linkTo(`${root}agents/${agent}.html`, bdi(names[agent]));
}

/** @param {string[]} names */
function numbersOf(names) {
  const numbers = new Map(names.map((name, agent) => [name, agent]));
  return (/** @type {Row} */ row) => numbers.get(row.agent) ?? 0;
}

/** @param {Row} row */
const isRated = (row) => row.wins !== undefined;

/** Those that are false are left out. @param {(string | false)[]} marks */
const markBadges = (marks) => marks.map((mark) => mark && badge("faint", mark));

/** @param {{wins?: number, draws?: number, losses?: number}} results */
const recordText = ({ wins, draws, losses }) => `${wins}–${draws}–${losses}`;

/** @param {Row} row */
function placeRange({ best_place: best, worst_place: worst }) {
  return best === worst ? figure(best) : `${figure(best)} to ${figure(worst)}`;
}

/**
 * A row's lead over the next, counted so that more is better. Null if it cannot be judged.
 * @type {(row: Row, isHigherBetter: boolean) => {lead: number, error: number, verdict: string} | null}
 */
function leadOf(row, isHigherBetter) {
  const error = row.lead_error;
  if (row.lead === null || error === null) {
    return null;
  }
  const lead = isRated(row) || isHigherBetter ? row.lead : -row.lead;
  const clear = lead > 0 ? "ahead" : "behind";
  return { lead, error, verdict: Math.abs(lead) > error ? clear : "close" };
}

/** The answer to "is first really ahead of second?" @param {Overview} overview */
function headline({ table: { standings, finished }, higher_is_better }) {
  const [first, second] = standings;
  if (!second || first.games === 0 || second.rank === null) {
    return null;
  }
  const [one, other] = [first, second].map((row) => bdi(row.agent));
  const found = leadOf(first, higher_is_better);
  const digits = isRated(first) ? 0 : 2;
  const gap = found && `${figure(Math.abs(found.lead), digits)} ± ${figure(found.error, digits)}`;
  const amount = `${gap} ${isRated(first) ? "Elo" : "in score"}`;
  const place =
    first.rank === second.rank ? " shares first place" : finished ? " is first" : " leads";
  const reasons = {
    ahead: [", and is clearly better than ", other, `: by ${amount}.`],
    behind: [", although ", other, ` has played clearly better: by ${amount}.`],
    close: [", but it is too close to call against ", other, `: they differ by ${amount}.`],
    unknown: [". There are too few games to say whether it is really better than ", other, "."],
  };
  const verdict = /** @type {keyof reasons} */ (found?.verdict ?? "unknown");
  return h("p", { id: "headline", class: verdict }, one, place, reasons[verdict]);
}

/** @type {(root: string, overview: Overview) => (Column<Row> | false)[]} */
function standingsColumns(root, { agents, higher_is_better, table }) {
  const { standings, format, anchor } = table;
  const rated = isRated(standings[0]);
  const numberOf = numbersOf(agents);
  const points = columnFormat(standings.map((row) => row.points));
  const buchholz = columnFormat(standings.map((row) => row.buchholz));
  const score = columnFormat(standings.map((row) => row.mean_score));
  const gap = rated ? (/** @type {number} */ elo) => figure(elo, 0) : score;
  const hasAny = (/** @type {(row: Row) => unknown} */ value) => standings.some(value);
  /** @type {(title: string, cell: (row: Row) => Content) => Column<Row> | false} */
  const optionalColumn = (title, cell) => hasAny(cell) && { title, cell };

  /** @param {Row} row */
  function lead(row) {
    const found = leadOf(row, higher_is_better);
    if (!found) {
      return null;
    }
    const words = found.verdict === "close" ? "too close" : found.verdict;
    return [`${gap(found.lead)} ± ${gap(found.error)}`, badge(found.verdict, words)];
  }

  /** @param {Row} row */
  function places(row) {
    const [best, worst] = [row.best_place, row.worst_place];
    const share = (/** @type {number} */ count) => `${(100 * count) / standings.length}%`;
    const style = { left: share(best - 1), width: share(worst - best + 1) };
    const bar = h("span", { class: "scale" }, h("span", { class: "interval", style }));
    return h("span", { class: "places" }, h("span", {}, placeRange(row)), bar);
  }

  return [
    { title: "#", kind: "lead-in", cell: (row) => row.rank ?? "–" },
    nameColumn("Agent", (row) => [agentLink(root, agents, numberOf(row)), markBadges(row.marks)]),
    rated && { title: "Points", cell: (row) => points(row.points) },
    format === "swiss" && { title: "Buchholz", cell: (row) => buchholz(row.buchholz) },
    optionalColumn("Byes", (row) => row.byes),
    optionalColumn("Walkovers", (row) => row.walkovers),
    optionalColumn("Rounds survived", (row) => row.rounds_survived),
    { title: "Games", cell: (row) => figure(row.games) },
    rated && { title: "Won–drawn–lost", cell: recordText },
    { title: "Mean score", cell: (row) => score(row.mean_score) },
    rated && {
      title: "Elo",
      cell: (row) => [figure(row.elo, 0), anchor && !!row.elo_error && ` ± ${gap(row.elo_error)}`],
    },
    hasSeveralGroups(standings) && { title: "Group", cell: (row) => row.games > 0 && row.group },
    hasAny((row) => row.lead_error !== null) && { title: "Lead over next", cell: lead },
    hasAny((row) => row.games) && wordsColumn("Likely place", places),
    hasAny((row) => row.forfeits) && { title: "Forfeits", cell: (row) => figure(row.forfeits) },
    hasAny((row) => row.failed) && { title: "Failed", cell: (row) => figure(row.failed) },
  ];
}

/** @param {Row[]} rows */
function hasSeveralGroups(rows) {
  return new Set(rows.filter((row) => row.games > 0).map((row) => row.group)).size > 1;
}

/** What the columns mean. @param {Overview} overview */
function standingsNotes({ seats, table: { standings, format, anchor } }) {
  const rated = isRated(standings[0]);
  const zero = anchor ? `${anchor.agent} is fixed at ${figure(anchor.elo)}` : "the average is 0";
  const points =
    seats > 2
      ? `A match gives 1/${seats - 1} of a point for each opponent that an agent beats, and half of that for a draw with one.`
      : "A win is 1 point and a draw is ½.";
  const notes = [
    `“Lead over next” compares an agent's ${rated ? "Elo" : "score, seed by seed,"} with that of the row below it. The ± is a 95% interval, and a lead inside it could be luck.`,
    "“Likely place” is the range of places that an agent's true strength probably has.",
    rated && `${points} Elo is fitted to all games, and ${zero}.`,
    format === "swiss" &&
      "A bye or a walkover counts as games won, or as half of that at tables of more than two. Buchholz is the sum of the opponents' points.",
    hasSeveralGroups(standings) && "No games link the groups yet, so Elo compares only within one.",
    standings.some((row) => row.failed) &&
      `“Failed” counts the ${format === "ladder" ? "sets" : "matches"} that could not be played. An agent that keeps making the referee fail is unranked until the game is mended.`,
  ];
  return footnote(notes.filter(Boolean).join(" "));
}

/** @type {(root: string, overview: Overview) => Content} */
function standingsCard(root, overview) {
  const { standings, ranked_by } = overview.table;
  const found = standings.filter((row) => isSought(row.agent));
  const [rows, pager] = paged("page", found, ROWS_A_PAGE, "agent");
  const isLong = standings.length > OPEN_CROSS_TABLE || address.text("find") !== "";
  const direction = `${overview.higher_is_better ? "Higher" : "Lower"} scores are better.`;
  const search = h("input", {
    id: "find",
    type: "search",
    placeholder: "Find an agent",
    "aria-label": "Find an agent",
    value: address.text("find"),
    onInput: (/** @type {any} */ event) =>
      address.replace({ find: event.target.value, page: null }),
  });
  return card(
    "Standings",
    !overview.table.test && headline(overview),
    paragraph("ranked-by", `Ranked by ${ranked_by}. `, direction),
    isLong && search,
    table("standings", rows, (row) => row.agent, standingsColumns(root, overview)),
    isLong && pager,
    standingsNotes(overview),
  );
}

/** @type {(root: string, overview: Overview) => Content} */
function crossCard(root, { agents, cross, table: { standings } }) {
  const title = "Points against each opponent";
  const order = standings.slice(0, LARGEST_CROSS_TABLE).map(numbersOf(agents));
  if (order.length > OPEN_CROSS_TABLE && !address.text("cross")) {
    const onClick = () => address.replace({ cross: "open" });
    const label = `Show ${order.length < standings.length ? "the first" : "all"} ${order.length} agents`;
    return card(title, button("open-cross", label, onClick));
  }
  const meetings = new Map(cross.map(([agent, other, ...rest]) => [`${agent} ${other}`, rest]));
  /** @type {(agent: number, other: number) => Content} */
  function cell(agent, other) {
    const [points, games] = meetings.get(`${agent} ${other}`) ?? [0, 0];
    const props = {
      class: "meeting",
      href: `${root}matches.html#agent=${agent}&opponent=${other}`,
      title: plain(`${agents[agent]} against ${agents[other]}`),
      style: { "--share": `${(100 * points) / games}%` },
    };
    return h("td", { key: other }, games > 0 && h("a", props, `${figure(points)}/${games}`));
  }
  const head = ["", ...order.map((_, place) => place + 1)].map((each) => h("th", {}, each));
  const rows = order.map((agent, place) =>
    h(
      "tr",
      { key: agent },
      h("th", { scope: "row" }, h("span", {}, place + 1, " ", agentLink(root, agents, agent))),
      order.map((other) => cell(agent, other)),
    ),
  );
  const parts = [h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)];
  return card(title, box("scrolls", h("table", { id: "cross" }, parts)));
}

/** The matches under way. `fragment` ends each link. @type {(root: string, event: Overview | ProjectorData, fragment?: string) => Content} */
function runningList(root, { agents, running }, fragment = "") {
  /** @param {Overview["running"][0]} match */
  const line = ({ id, open, agents: seated }) => {
    const names = seated.map((agent, seat) => [seat > 0 && " against ", bdi(agents[agent])]);
    return open
      ? linkTo(`${root}matches/${id}.html${fragment}`, names)
      : h("span", { title: "Withheld until its seed is played and its map is public" }, names);
  };
  return box(
    "running",
    badge(running.length > 0 ? "live" : "faint", "Playing now"),
    bullets({ id: "running" }, running, line, "Nothing"),
  );
}

/** Decisions of the organiser, and matches that do not count yet. @param {Partial<Standings>} table */
function noticesCard({ amendments = [], unplayable = [], unreadable = [] }) {
  const items = [
    ...amendments.map(({ time, text, why }) => [
      text,
      why && [" Reason: ", bdi(why)],
      h("small", {}, ` (${new Date(time).toLocaleString()})`),
    ]),
    ...unplayable.map(
      ({ match, agents }) => `Match ${match}, of ${agents.join(" and ")}, could not be played.`,
    ),
    ...unreadable.map(({ file }) => `The log ${file} cannot be read, and does not count.`),
  ];
  return items.length > 0 && card("Amendments and notices", bullets({ id: "notices" }, items));
}

/** The stages of the event, with links to `file` in those that have begun. @type {(root: string, event: ProjectorData, file: string) => Content} */
function stageLinks(root, { table: { stages, stage }, stages_begun }, file) {
  const links = stages.map(({ name }, index) => {
    const href = index < stages_begun ? `${root}../${index + 1}/${file}` : undefined;
    const props = { class: "button", href, "aria-current": name === stage };
    return h(href ? "a" : "span", props, `${index + 1}. ${name}`);
  });
  return links.length > 0 && h("div", { id: "stages", class: "toolbar" }, links);
}

/** How far a comparison's test has come. @param {Standings} table */
function testCard({ test, finished }) {
  if (!test) {
    return null;
  }
  const [newer, older] = [test.new, test.old].map((name) => bdi(name));
  const verdicts = /** @type {Record<string, Content>} */ ({
    better: [newer, " is better than ", older, "."],
    not_better: [newer, " is not better than ", older, " by the margin that was tested."],
    undecided: finished
      ? "The test has ended without a decision."
      : "The test has not decided yet.",
  });
  const [lower, upper] = [test.llr_lower, test.llr_upper];
  return card(
    ["Is ", newer, " better than ", older, "?"],
    paragraph("decision", verdicts[test.decision], ` It counts ${counted(test.games, "game")}.`),
    h("progress", {
      id: "llr",
      value: test.llr - lower,
      max: upper - lower,
      "aria-label": "Evidence",
    }),
    footnote(
      `The evidence, a log-likelihood ratio, is ${figure(test.llr, 2)}. `,
      `At ${figure(upper, 2)} the answer is yes, and at ${figure(lower, 2)} it is no.`,
    ),
  );
}

/** @param {{root: string, data: Overview}} props */
function StandingsPage({ root, data }) {
  const { game, format, matches, planned, standings, seed, seed_hash, stage, test } = data.table;
  const isOver = data.table.finished;
  const isListed = standings.length > 0;
  useTitle(`Standings · ${game}`);
  // A page that shows the newest stage follows the event into the next one.
  const begun = useRef(data.stages_begun).current;
  const isOutdated = data.stages_begun > begun && data.table.stages[begun - 1]?.name === stage;
  useEffect(() => {
    if (isOutdated) {
      location.assign(`${root}../${data.stages_begun}/index.html`);
    }
  }, [isOutdated]);
  return headedPage(
    [game, stage ? ` · ${stage}` : isListed && isRated(standings[0]) && ` · ${format}`],
    stageLinks(root, data, "index.html"),
    h(
      "p",
      { id: "progress", class: "faint" },
      isOver
        ? counted(matches, "match")
        : `${figure(matches)} of ${test ? "at most " : ""}${counted(planned, "match")} played`,
    ),
    !isOver && h("progress", { value: matches, max: planned, "aria-label": "Matches played" }),
    !isOver && runningList(root, data),
    testCard(data.table),
    isListed && standingsCard(root, data),
    noticesCard(data.table),
    data.bracket.length > 0 && card("Bracket", bracketOf(root, data)),
    data.pairings.length > 0 && roundsCard(root, data),
    data.cross.length > 0 && crossCard(root, data),
    footnote(`The hash of the draw's seed is ${seed_hash}.`, seed && ` The seed is ${seed}.`),
  );
}
