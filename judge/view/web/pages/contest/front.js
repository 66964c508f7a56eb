// A contest's front page, and its list of events and seasons.

const LEADERS_SHOWN = 8;

/** @param {string} name */
const eventPath = (name) => (name === "finals" ? "finals/" : `events/${encodeURIComponent(name)}/`);

/** @param {string} name */
const resultsPath = (name) => `${eventPath(name)}index.html`;

/** @param {Banner} contest */
function datesCard({ deadline, events, seasons }) {
  const dates = [
    { time: deadline, what: "Uploads close" },
    ...events.map(({ name, freeze, revealed }) => ({
      time: freeze || deadline,
      what: revealed
        ? linkTo(resultsPath(name), `${name}: the results`)
        : `${name} takes each team's version`,
    })),
    ...seasons.map(({ season, time }) => ({
      time,
      what: season === 1 ? "The contest opens" : `Season ${season} begins`,
    })),
  ];
  const items = dates
    .filter(({ time }) => time > 0)
    .sort((a, b) => a.time - b.time)
    .map(({ time, what }) => {
      const isComing = time * 1000 > Date.now();
      return h("li", { class: isComing ? "coming" : "" }, h("small", {}, deadlineText(time)), what);
    });
  return card("Dates", h("ul", { id: "dates", class: "announced" }, items));
}

/** @param {Overview} overview */
function leadersCard({ table: { standings }, agents }) {
  const items = standings.slice(0, LEADERS_SHOWN).map(({ agent, rank, elo, marks }) => {
    const name = agentLink("", agents, agents.indexOf(agent));
    return h(
      "li",
      { key: agent },
      h("b", {}, `${rank ?? ""}`),
      h("span", {}, name, markBadges([marks.includes("reference") && "reference"])),
      h("span", { class: "faint" }, typeof elo === "number" && `${figure(elo, 0)} Elo`),
    );
  });
  return card(
    "Leaders",
    h("ol", { id: "leaders" }, items),
    linkTo("standings.html", "All standings"),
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
      remark(`Season ${contest.season} · ${counted(data.table.matches, "rated match")}`),
      contestNotices(contest),
      contest.state !== "archived" &&
        box(
          "toolbar",
          h("a", { class: "button primary", href: "team.html" }, "Take part"),
          h("a", { class: "button", href: "rules.html" }, "Rules and starter kits"),
        ),
    ),
    box(
      "side-by-side",
      h("div", {}, leadersCard(data), datesCard(contest)),
      h(
        "div",
        {},
        featured.current &&
          card(
            linkTo(replay, "The leader's latest match"),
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
    nameColumn("Event", ({ name, revealed }) =>
      revealed ? linkTo(resultsPath(name), name) : name,
    ),
    wordsColumn("Versions frozen", ({ freeze }) =>
      freeze ? deadlineText(freeze) : "At the deadline",
    ),
    wordsColumn("Results", ({ revealed }) => (revealed ? "Revealed" : "Not yet revealed")),
  ]);
  const last = contest.seasons.length;
  const pageOf = (/** @type {number} */ season) =>
    season === last ? "standings.html" : `seasons/${season}/index.html`;
  const seasons = table("seasons", contest.seasons, (each) => each.season, [
    nameColumn("Season", ({ season }) => linkTo(pageOf(season), `Season ${season}`)),
    wordsColumn("Began", ({ time }) => timeText(time)),
    textColumn("Reason", ({ why }) => why),
  ]);
  return headedPage(
    "Events",
    card(
      "Tournaments",
      contest.events.length > 0 ? events : remark("None has been announced yet."),
    ),
    card("Seasons of the ladder", seasons),
  );
}
