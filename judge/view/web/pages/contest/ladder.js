// The pages of a league's or a contest's ladder.

/** @param {{top: string, page: string, frame: Frame, children?: Content}} props */
function ContestNavigation({ top, page, frame, children }) {
  const [session, setSession] = useState({ signed_in: false, is_organiser: false });
  useEffect(() => {
    if (frame.live) {
      fetch(`${top}api/session`)
        .then((answer) => answer.json())
        .then(setSession, () => {});
    }
  }, []);
  /** @type {(kind: string, file: string, text: string) => Content} */
  const link = (kind, file, text) =>
    h(
      "a",
      { href: top + file, "aria-current": frame.up === "" && page.startsWith(kind) && "page" },
      text,
    );
  return h(
    "nav",
    { class: "contest" },
    h("a", { class: "home", href: `${top}index.html` }, h("b", {}, frame.title)),
    link("ladder", "standings.html", "Standings"),
    link("latest", "matches.html", "Matches"),
    link("events", "events.html", "Events"),
    frame.live && [
      link("rules", "rules.html", "Rules"),
      link("team", "team.html", session.signed_in ? "My team" : "Sign in"),
      session.is_organiser && link("organiser", "organiser.html", "Organise"),
    ],
    children,
  );
}

/** A row of links to the parts of one section. @type {(links: [string, string, boolean][]) => Content} */
function tabs(links) {
  return h(
    "div",
    { class: "tabs" },
    links.map(([href, text, isCurrent]) =>
      h("a", { href, "aria-current": isCurrent && "page" }, text),
    ),
  );
}

/** @type {(root: string, page: string) => Content} */
function leagueNavigation(root, page) {
  /** @type {(kind: string, file: string, text: string) => Content} */
  const link = (kind, file, text) =>
    h("a", { href: root + file, "aria-current": kind === page && "page" }, text);
  return h(
    "nav",
    {},
    h("b", {}, "Agon"),
    link("ladder", "index.html", "Standings"),
    link("latest", "matches.html", "Matches"),
  );
}

/** What everyone must know now. @param {Banner | null} contest */
function contestNotices(contest) {
  if (contest === null) {
    return null;
  }
  const states = /** @type {Record<string, string>} */ ({
    paused: "The organiser has paused the matches.",
    "disk full": "The contest's disk is full. It is paused until the organiser makes room.",
    "disk low": "The ladder waits, because the disk is nearly full. Uploads are still taken.",
    finals: "The ladder waits while an event is played.",
  });
  const deadline = contest.frozen
    ? `The versions have been frozen since ${deadlineText(contest.deadline)}.`
    : `The deadline for uploads is ${deadlineText(contest.deadline)}.`;
  return [
    contest.state in states && h("p", { id: "state", class: "bad" }, states[contest.state]),
    contest.state === "playing" &&
      contest.resting &&
      h(
        "p",
        { id: "resting", class: "faint" },
        "The ladder rests, because every version has enough games. A new upload wakes it.",
      ),
    contest.deadline > 0 && h("p", { id: "deadline" }, deadline),
  ];
}

/** @type {(contest: Banner | null, most: number) => Content} */
function announcementsCard(contest, most) {
  const items = (contest?.announcements ?? [])
    .slice(0, most)
    .map(({ time, text }) => h("li", {}, h("small", {}, timeText(time)), h("bdi", {}, text)));
  return (
    items.length > 0 &&
    card("Announcements", h("ul", { id: "announcements", class: "announced" }, items))
  );
}

/** @param {{root: string, data: Overview & {contest: Banner | null}}} props */
function LadderPage({ root, data }) {
  const { game, matches, standings } = data.table;
  const hasSeasons = (data.contest?.seasons.length ?? 0) > 1;
  useTitle(`Standings · ${data.contest?.title ?? game}`);
  return h(
    "main",
    {},
    h("h1", {}, `${game} · ladder`, hasSeasons && ` · season ${data.contest?.season}`),
    h("p", { id: "progress", class: "faint" }, counted(matches, "rated match", "rated matches")),
    contestNotices(data.contest),
    standings.length > 0 ? standingsCard(root, data) : h("p", {}, "Nobody plays yet."),
  );
}

/** @param {string} outcome */
function outcomeBadge(outcome) {
  const kind = { won: "ahead", lost: "behind", forfeited: "bad" }[outcome] ?? "faint";
  return h("span", { class: `badge ${kind}` }, outcome);
}

/** Keeps a list as it is while the pointer is on it, so that no new row moves a link away. @param {LadderMatches} list */
function useSteadyList(list) {
  const shown = useRef(list);
  shown.current =
    document.querySelector("#matches:hover") && matchMedia("(hover: hover)").matches
      ? shown.current
      : list;
  return shown.current;
}

/** @type {(root: string, list: LadderMatches, own?: number) => Content} */
function ladderMatchesCard(root, { matches: all, older, is_served }, own) {
  /** @param {LadderMatch} match */
  const outcome = ({ seats }) => {
    const [mine, others] = [true, false].map((isOwn) =>
      seats.filter((seat) => (seat.version === own) === isOwn),
    );
    const lead =
      Math.min(...others.map(({ rank }) => rank)) - Math.min(...mine.map(({ rank }) => rank));
    return mine.some(({ verdict }) => verdict !== "ok")
      ? "forfeited"
      : others.length === 0
        ? "played"
        : ["lost", "drawn", "won"][Math.sign(lead) + 1];
  };
  const wanted = own === undefined ? "" : address.text("outcome");
  const matches = all.filter((match) => wanted === "" || outcome(match) === wanted);
  const choices = ["", "won", "drawn", "lost", "forfeited"].map(
    (each) => /** @type {[string, string]} */ ([each, each || "all"]),
  );
  const score = columnFormat(matches.flatMap(({ seats }) => seats.map((seat) => seat.score)));
  /** @type {(match: LadderMatch, seat: LadderSeat) => Content} */
  const player = ({ seats }, { version, name, rank, verdict }) => {
    const hasWon = seats.length > 1 && seats.filter((seat) => seat.rank <= rank).length === 1;
    const text = h("bdi", {}, name);
    return h(
      "span",
      { class: hasWon ? "winner" : "" },
      version === own ? text : h("a", { href: `${root}agents/${version}.html` }, text),
      verdict !== "ok" && h("span", { class: "badge bad" }, verdict),
    );
  };
  /** @param {LadderMatch} match */
  const players = (match) => [
    match.seats.map((seat, place) => [
      place > 0 && h("small", {}, " against "),
      player(match, seat),
    ]),
    markBadges(
      [
        match.rated ? [] : "unrated",
        match.void ? "void" : [],
        match.struck ? "struck out" : [],
      ].flat(),
    ),
  ];
  /** @param {LadderMatch} match */
  const links = ({ id, open }) =>
    open
      ? [
          h("a", { class: "watch", href: `${root}matches/${id}.html` }, "Watch"),
          is_served && [" ", h("a", { class: "log", href: `${root}matches/${id}.jsonl` }, "Log")],
        ]
      : h("small", { title: "Only the teams that played may watch it" }, "private");
  return card(
    "Latest matches",
    own !== undefined &&
      choice("outcome", "Show", wanted, choices, (value) => address.replace({ outcome: value })),
    table("matches", matches, (match) => match.id, [
      { title: "Agents", kind: "words title", cell: players },
      { title: "Replay", kind: "lead-out", cell: links },
      own !== undefined && { title: "Result", cell: (match) => outcomeBadge(outcome(match)) },
      { title: "Score", cell: ({ seats }) => seats.map((seat) => score(seat.score)).join(" : ") },
      { title: "Time", cell: (match) => timeText(match.time) },
      { title: "Match", cell: (match) => h("small", {}, match.id) },
    ]),
    older !== null && h("a", { id: "older", class: "button", href: `?before=${older}` }, "Older"),
    own !== undefined &&
      is_served &&
      h(
        "p",
        { class: "faint notes" },
        "To study a loss at home, download its log and run: agon debug LOG --turn N AGENT",
      ),
  );
}

/** @param {{root: string, data: LadderMatches}} props */
function LatestPage({ root, data }) {
  useTitle("Matches");
  return h("main", {}, ladderMatchesCard(root, useSteadyList(data)));
}

/** A version's Elo with its 95% interval, over time. @param {{history: VersionData["history"]}} props */
function RatingChart({ history }) {
  const canvas = useRef(/** @type {any} */ (null));
  useLayoutEffect(() => {
    /** @type {(sign: number, style: object) => object} */
    const line = (sign, style) => ({
      data: history.map(({ time, elo, error }) => ({ x: time, y: elo + sign * error })),
      borderColor: themeColor("--accent"),
      backgroundColor: themeColor("--line"),
      ...style,
    });
    const edge = { borderWidth: 0, pointRadius: 0, order: 1 };
    const isShort = history[history.length - 1].time - history[0].time < 86400;
    const label = (/** @type {number} */ time) =>
      isShort ? new Date(time * 1000).toLocaleTimeString() : timeText(time);
    const ticks = { color: themeColor("--faint"), maxTicksLimit: 5, precision: 0 };
    const chart = new Chart(canvas.current, {
      type: "line",
      data: {
        datasets: [line(0, { pointRadius: 2 }), line(1, edge), line(-1, { ...edge, fill: 1 })],
      },
      options: {
        animation: false,
        maintainAspectRatio: false,
        events: [],
        plugins: { legend: false },
        scales: { x: { type: "linear", ticks: { ...ticks, callback: label } }, y: { ticks } },
      },
    });
    return () => chart.destroy();
  }, [history.length]);
  const props = { id: "rating-chart", ref: canvas, role: "img", "aria-label": "Elo over time" };
  return card(
    "Elo over time, with its 95% interval",
    h("div", { class: "rating" }, h("canvas", props)),
  );
}

/** @param {{root: string, data: VersionData}} props */
function VersionPage({ root, data }) {
  useTitle(data.name);
  return h(
    "main",
    {},
    h("h1", {}, h("bdi", {}, data.name), markBadges(data.row.marks)),
    agentFacts(data.row, data.has_place),
    data.history.length > 0 && h(RatingChart, { history: data.history }),
    ladderMatchesCard(root, useSteadyList(data), data.id),
  );
}
