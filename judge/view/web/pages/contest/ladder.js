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
  const tab = (kind, file, text) =>
    navLink(top + file, text, frame.up === "" && page.startsWith(kind));
  return h(
    "nav",
    { class: "contest" },
    h("a", { class: "home", href: `${top}index.html` }, h("b", {}, frame.title)),
    tab("ladder", "standings.html", "Standings"),
    tab("latest", "matches.html", "Matches"),
    tab("events", "events.html", "Events"),
    frame.live && [
      tab("rules", "rules.html", "Rules"),
      tab("team", "team.html", session.signed_in ? "My team" : "Sign in"),
      session.is_organiser && tab("organiser", "organiser.html", "Organise"),
    ],
    children,
  );
}

/** @type {(href: string, text: string, isCurrent: boolean) => Content} */
function navLink(href, text, isCurrent) {
  return h("a", { href, "aria-current": isCurrent && "page" }, text);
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
  const resting =
    "The ladder rests, because every version has enough games. A new upload wakes it.";
  const deadline = contest.frozen
    ? `The versions have been frozen since ${deadlineText(contest.deadline)}.`
    : `The deadline for uploads is ${deadlineText(contest.deadline)}.`;
  return [
    contest.state in states && warning("state", states[contest.state]),
    contest.state === "playing" &&
      contest.resting &&
      h("p", { id: "resting", class: "faint" }, resting),
    contest.deadline > 0 && paragraph("deadline", deadline),
  ];
}

/** @param {{time: number, text: string}} entry */
const datedLine = ({ time, text }) => [h("small", {}, timeText(time)), bdi(text)];

/** @type {<Item>(id: string, items: Item[], line: (item: Item) => Content, none?: string) => Content} */
const noticeList = (id, items, line, none) =>
  bullets({ id, class: "announced" }, items, line, none);

/** @type {(contest: Banner, most: number) => Content} */
function announcementsCard({ announcements }, most) {
  const list = noticeList("announcements", announcements.slice(0, most), datedLine);
  return announcements.length > 0 && card("Announcements", list);
}

/** @param {{root: string, data: Overview & {contest: Banner | null}}} props */
function LadderPage({ root, data }) {
  const { game, matches, standings } = data.table;
  const hasSeasons = (data.contest?.seasons.length ?? 0) > 1;
  useTitle(`Standings · ${data.contest?.title ?? game}`);
  return headedPage(
    [`${game} · ladder`, hasSeasons && ` · season ${data.contest?.season}`],
    h("p", { id: "progress", class: "faint" }, counted(matches, "rated match")),
    contestNotices(data.contest),
    standings.length > 0 ? standingsCard(root, data) : h("p", {}, "Nobody plays yet."),
  );
}

/** The outcome of a match, or the status of an upload. @type {(outcome: string, more?: Content) => Content} */
function outcomeBadge(outcome, more) {
  const kinds = {
    won: "ahead",
    accepted: "ahead",
    lost: "behind",
    rejected: "behind",
    forfeited: "bad",
  };
  return badge(kinds[/** @type {keyof kinds} */ (outcome)] ?? "faint", outcome, more);
}

/** Keeps a list as it is while the pointer is on it, so that no new row moves a link away. @param {LadderMatches} list */
function useSteadyList(list) {
  const shown = useRef(list);
  if (!document.querySelector("#matches:hover") || !matchMedia("(hover: hover)").matches) {
    shown.current = list;
  }
  return shown.current;
}

/** @type {(root: string, list: LadderMatches, own?: number) => Content} */
function ladderMatchesCard(root, { matches: all, older, is_served }, own) {
  /** @param {LadderMatch} match */
  const outcome = ({ seats }) => {
    const mine = seats.filter((seat) => seat.version === own);
    const others = seats.filter((seat) => seat.version !== own);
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
  /** @type {Choice[]} */
  const choices = [["", "all"], "won", "drawn", "lost", "forfeited"];
  /** @type {(match: LadderMatch, seat: LadderSeat) => Content} */
  const player = ({ seats }, { version, name, rank, verdict }) => {
    const hasWon = seats.length > 1 && seats.filter((seat) => seat.rank <= rank).length === 1;
    const label = version === own ? bdi(name) : linkTo(`${root}agents/${version}.html`, bdi(name));
    return seatResult(label, hasWon, verdict);
  };
  /** @param {LadderMatch} match */
  const players = (match) => [
    against(match.seats.map((seat) => player(match, seat))),
    markBadges([!match.rated && "unrated", match.void && "void", match.struck && "struck out"]),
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
      nameColumn("Agents", players),
      actionColumn("Replay", links),
      own !== undefined && { title: "Result", cell: (match) => outcomeBadge(outcome(match)) },
      scoreColumn(matches),
      { title: "Time", cell: (match) => timeText(match.time) },
      { title: "Match", cell: (match) => h("small", {}, match.id) },
    ]),
    older !== null && linkButton("older", `?before=${older}`, "Older", "button"),
    own !== undefined &&
      is_served &&
      footnote("To study a loss at home, download its log and run: agon debug LOG --turn N AGENT"),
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
        ...stillChart(),
        scales: { x: { type: "linear", ticks: { ...ticks, callback: label } }, y: { ticks } },
      },
    });
    return () => chart.destroy();
  }, [history.length]);
  const props = { id: "rating-chart", ref: canvas, role: "img", "aria-label": "Elo over time" };
  return card("Elo over time, with its 95% interval", box("rating", h("canvas", props)));
}

/** @param {{root: string, data: VersionData}} props */
function VersionPage({ root, data }) {
  useTitle(data.name);
  return headedPage(
    [bdi(data.name), markBadges(data.row.marks)],
    agentFacts(data.row, data.has_place),
    data.history.length > 0 && h(RatingChart, { history: data.history }),
    ladderMatchesCard(root, useSteadyList(data), data.id),
  );
}
