// A contest's front page, and its list of events and seasons.

const LEADERS_SHOWN = 8;

/** @param {string} name */
const eventPath = (name) => (name === "finals" ? "finals/" : `events/${encodeURIComponent(name)}/`);

/** @param {Banner} contest */
function datesCard({ deadline, events, seasons }) {
  /** @type {[number, Content][]} */
  const dates = events.map(({ name, freeze, revealed }) => [
    freeze || deadline,
    revealed
      ? h("a", { href: `${eventPath(name)}index.html` }, `${name}: the results`)
      : `${name} takes each team's version`,
  ]);
  dates.push(
    ...seasons.map(
      ({ season, time }) =>
        /** @type {[number, string]} */ ([
          time,
          season === 1 ? "The contest opens" : `Season ${season} begins`,
        ]),
    ),
  );
  dates.unshift([deadline, "Uploads close"]);
  const items = dates
    .filter(([time]) => time > 0)
    .sort(([a], [b]) => a - b)
    .map(([time, what]) =>
      h(
        "li",
        { class: time * 1000 > Date.now() ? "coming" : "" },
        h("small", {}, deadlineText(time)),
        what,
      ),
    );
  return card("Dates", h("ul", { id: "dates", class: "announced" }, items));
}

/** @param {Overview} overview */
function leadersCard({ table: { standings }, agents }) {
  const items = standings
    .slice(0, LEADERS_SHOWN)
    .map(({ agent, rank, elo, marks }) =>
      h(
        "li",
        { key: agent },
        h("b", {}, `${rank ?? ""}`),
        h(
          "span",
          {},
          h("a", { href: `agents/${agents.indexOf(agent)}.html` }, h("bdi", {}, agent)),
          markBadges(marks.filter((mark) => mark === "reference")),
        ),
        h("span", { class: "faint" }, typeof elo === "number" && `${figure(elo, 0)} Elo`),
      ),
    );
  return card(
    "Leaders",
    h("ol", { id: "leaders" }, items),
    h("a", { href: "standings.html" }, "All standings"),
  );
}

/** @param {{data: Overview & {contest: Banner, summary: string, featured: string | null}}} props */
function FrontPage({ data }) {
  const { contest } = data;
  useTitle(contest.title);
  const featured = useRef(data.featured);
  featured.current = contest.public_replays ? (featured.current ?? data.featured) : null;
  const replay = `matches/${featured.current}.html`;
  return h(
    "main",
    {},
    h(
      "header",
      { class: "hero" },
      h("h1", {}, contest.title),
      h("p", {}, h("b", {}, data.table.game), data.summary && `: ${data.summary}`),
      h(
        "p",
        { class: "faint" },
        `Season ${contest.season} · ${counted(data.table.matches, "rated match", "rated matches")}`,
      ),
      contestNotices(contest),
      contest.state !== "archived" &&
        h(
          "div",
          { class: "toolbar" },
          h("a", { class: "button primary", href: "team.html" }, "Take part"),
          h("a", { class: "button", href: "rules.html" }, "Rules and starter kits"),
        ),
    ),
    h(
      "div",
      { class: "side-by-side" },
      h("div", {}, leadersCard(data), datesCard(contest)),
      h(
        "div",
        {},
        featured.current &&
          card(
            h("a", { href: replay }, "The leader's latest match"),
            h("iframe", { id: "featured", title: "A replay", src: `${replay}#mode=show&bare=1` }),
          ),
        announcementsCard(contest, Infinity),
      ),
    ),
  );
}

/** @param {{data: {contest: Banner}}} props */
function EventsPage({ data: { contest } }) {
  useTitle("Events");
  const events = table("events", contest.events, (event) => event.name, [
    {
      title: "Event",
      kind: "words title",
      cell: ({ name, revealed }) =>
        revealed ? h("a", { href: `${eventPath(name)}index.html` }, name) : name,
    },
    {
      title: "Versions frozen",
      kind: "words",
      cell: ({ freeze }) => (freeze ? deadlineText(freeze) : "At the deadline"),
    },
    {
      title: "Results",
      kind: "words",
      cell: ({ revealed }) => (revealed ? "Revealed" : "Not yet revealed"),
    },
  ]);
  const last = contest.seasons.length;
  const seasons = table("seasons", contest.seasons, (each) => each.season, [
    {
      title: "Season",
      kind: "words title",
      cell: ({ season }) =>
        h(
          "a",
          { href: season === last ? "standings.html" : `seasons/${season}/index.html` },
          `Season ${season}`,
        ),
    },
    { title: "Began", kind: "words", cell: ({ time }) => timeText(time) },
    { title: "Reason", kind: "words wraps", cell: ({ why }) => why },
  ]);
  return h(
    "main",
    {},
    h("h1", {}, "Events"),
    card(
      "Tournaments",
      contest.events.length > 0
        ? events
        : h("p", { class: "faint" }, "None has been announced yet."),
    ),
    card("Seasons of the ladder", seasons),
  );
}
