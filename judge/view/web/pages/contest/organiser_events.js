// The organiser's page of events and grades.

const FORMATS = ["round-robin", "swiss", "knockout", "double-knockout"];

/** "a=1, b=2" as an object. @param {string} text */
function assignmentsIn(text) {
  const pairs = wordsIn(text).map((pair) => pair.split("="));
  return Object.fromEntries(pairs.map(([name, ...value]) => [name.trim(), value.join("=").trim()]));
}

/** @param {string} text */
const wordsIn = (text) =>
  text
    .split(",")
    .map((word) => word.trim())
    .filter(Boolean);

/** @param {boolean} takesMaps */
function newEventCard(takesMaps) {
  /** @type {(name: string, label: string) => Content} */
  const number = (name, label) => field(name, label, { type: "number", min: 1 });
  /** @param {Record<string, any>} values */
  async function send(values) {
    const { at_deadline, freeze, agents, options, maps = [], format, playoff, ...rest } = values;
    const read = async (/** @type {File} */ file) => ({
      name: file.name.replace(/\.[^.]*$/, ""),
      text: await file.text(),
    });
    const stage = [
      { name: "qualifier", format },
      { name: "playoff", format: "knockout", top: playoff },
    ];
    return organiserAction("events")({
      ...rest,
      ...(playoff ? { stage } : { format }),
      freeze: at_deadline ? "deadline" : secondsOf(freeze) || null,
      agents: wordsIn(agents),
      options: assignmentsIn(options),
      maps: await Promise.all(maps.map(read)),
    });
  }
  return card(
    "A new event",
    remark(
      "Only organisers see an event's games until you reveal it, so you can try one in private.",
    ),
    form(
      "new-event",
      "Make the event",
      confirmed("Make this event? Unless you gave a later time, it starts now.", send),
      requiredField("name", "Name", { placeholder: "sprint, or finals" }),
      timeField("freeze", "Freeze the versions at; empty for now", 0),
      checkbox("at_deadline", "Freeze them at the deadline"),
      listField("format", "Format", FORMATS),
      number("games", "Games a pairing (default 10)"),
      number("playoff", "Then a knockout of the best"),
      number("top", "Only the ladder's best"),
      field("agents", "Only these teams, with commas"),
      field("options", "Other options", { placeholder: "rounds=300, size=20" }),
      number("move_ms", "Another limit for a move, in ms"),
      takesMaps && field("maps", "Secret maps", { type: "file", multiple: true }),
      checkbox("announced", "List its name and time for everyone", true),
    ),
  );
}

/** @param {OrganisedEvent} event */
function eventDialog({ id, name, state, revealed, has_pages, problem, entrants }) {
  /** @type {(route: string, fixed?: object) => (values: object) => Promise<Content>} */
  const act = (route, fixed) => organiserAction(`events/${id}/${route}`, fixed);
  return dialog(
    "event",
    name,
    h("p", {}, `It is ${state}, and ${revealed ? "everyone" : "only organisers"} can see it.`),
    problem && outputBox(problem),
    revealed
      ? form("reveal", "Hide it", act("reveal", { revealed: false }))
      : form(
          "reveal",
          "Reveal it",
          confirmed(`Show everyone the results, replays and maps of ${name}?`, act("reveal")),
        ),
    ["scheduled", "playing"].includes(state) &&
      form("cancel", "Cancel it", act("cancel"), privateReason()),
    ["failed", "cancelled"].includes(state) && form("resume", "Go on with it", act("resume")),
    has_pages && [
      form(
        "amend-team",
        "Amend",
        act("amend"),
        listField("kind", "Action", ["rejudge", "withdraw", "disqualify", "reinstate"]),
        listField("team", "Team", entrants),
        publicReason(),
      ),
      form(
        "amend-match",
        "Amend",
        act("amend"),
        listField("kind", "Action", ["rejudge", "void"]),
        requiredField("match", "Match", { placeholder: "r01-p0000-g0001" }),
        publicReason(),
      ),
    ],
    state !== "scheduled" &&
      form(
        "again",
        "Play it again",
        confirmed(`Set the results of ${name} aside, and play it on new seeds?`, act("again")),
        privateReason(),
      ),
  );
}

/** @param {{data: EventsData}} props */
function OrganiserEventsPage({ data: { events, done, total, graded_event, takes_maps, contest } }) {
  const chosen = events.find(({ id }) => id === address.number("event"));
  /** @param {OrganisedEvent} event */
  const progress = (event) => {
    if (event.state !== "playing") {
      return event.state;
    }
    const isFirst = event === events.find(({ state }) => state === "playing");
    const turn = isFirst ? `playing: ${figure(done)} of ${figure(total)}` : "waiting for its turn";
    return contest.state === "paused" ? "waiting, because the matches are paused" : turn;
  };
  /** @param {OrganisedEvent} event */
  const links = ({ name, has_pages, state }) =>
    has_pages && [
      h("a", { class: "projector-link", href: `${eventPath(name)}projector.html` }, "Projector"),
      " · ",
      h("a", { class: "results", href: resultsPath(name) }, "Results"),
      state === "finished" && [
        " · ",
        linkTo(`api/organiser/grades.csv?${new URLSearchParams({ event: name })}`, "Grades"),
      ],
    ];
  const names = [...new Set([graded_event, ...events.map(({ name }) => name)])];
  return useOrganiserView(
    "Events",
    contest,
    events.length > 0 &&
      card(
        "Events",
        table("events", events, (event) => event.id, [
          nameColumn("Event", ({ name, revealed }) => [
            bdi(name),
            markBadges([revealed ? "revealed" : "private"]),
          ]),
          actionColumn("", ({ id }) => manageButton("event", id)),
          wordsColumn("State", progress),
          wordsColumn("Freeze", ({ freeze }) => (freeze ? deadlineText(freeze) : "The deadline")),
          wordsColumn("Open", links),
        ]),
      ),
    newEventCard(takes_maps),
    card(
      "Grades and the archive",
      form(
        "graded",
        "Grade by it",
        organiserAction("settings"),
        listField("graded_event", "The event that counts", names),
      ),
      h(
        "p",
        {},
        linkWithId("grades", "api/organiser/grades.csv", "Download the grades"),
        `: by ${graded_event} once that has finished, and until then by the ladder.`,
      ),
      remark("For a static archive, run on the server: agon site DIR --out archive"),
    ),
    chosen && eventDialog(chosen),
  );
}
