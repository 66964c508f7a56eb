// What the organiser's pages share, and the overview.

/** Sends a form's fields, and `fixed`, to one of the organiser's routes. @type {(route: string, fixed?: object) => (values: object) => Promise<Content>} */
const organiserAction = (route, fixed) => (values) =>
  post(`api/organiser/${route}`, { ...values, ...fixed }).then(({ note }) => `Done. ${note ?? ""}`);

const publicReason = () => field("why", "Reason, which everyone sees", { required: true });
const privateReason = () => field("why", "Reason, for the record");

/** @type {(view: string, contest: Banner, ...contents: Content[]) => Content} */
function organiserView(view, contest, ...contents) {
  const views = ["Overview", "People", "Uploads", "Events", "Settings"];
  const file = (/** @type {string} */ name) =>
    name === views[0] ? "organiser.html" : `organiser-${name.toLowerCase()}.html`;
  return h(
    "main",
    {},
    h("h1", {}, "Organise"),
    tabs(views.map((name) => [file(name), name, name === view])),
    contestNotices(contest),
    ...contents,
  );
}

/** @param {boolean} hasChanged */
function changedGameNotice(hasChanged) {
  return (
    hasChanged &&
    h(
      "p",
      { id: "changed-game", class: "bad" },
      "The game's folder has been edited. The contest plays the earlier files until you ",
      h("a", { href: "organiser-settings.html" }, "update it"),
      ".",
    )
  );
}

/** @param {Banner} contest */
function announcingCard({ announcements }) {
  const chosen = announcements.find(({ id }) => id === address.number("announcement"));
  const text = (/** @type {string} */ defaultValue) =>
    field("text", "Text", { required: true, defaultValue, rows: 3 }, "textarea");
  return card(
    "Announcements",
    form("announce", "Announce", organiserAction("announcements"), text("")),
    h(
      "ul",
      { id: "announcements", class: "announced" },
      announcements.map(({ id, time, text }) =>
        h(
          "li",
          { key: id },
          manageButton("announcement", id),
          h("small", {}, timeText(time)),
          h("bdi", {}, text),
        ),
      ),
    ),
    chosen &&
      h(
        Dialog,
        { param: "announcement", title: "Announcement" },
        form(
          "edit",
          "Save",
          organiserAction("announcements", { id: chosen.id }),
          text(chosen.text),
        ),
        form(
          "withdraw",
          "Withdraw it",
          organiserAction("announcements", { id: chosen.id, text: "" }),
        ),
      ),
  );
}

/** @param {OrganiserData} data */
function recordCard({ deeds }) {
  const chosen = deeds.find(({ id }) => id === address.number("undo"));
  const undo = (/** @type {number} */ id) =>
    h("button", { class: "undo", onClick: () => address.replace({ undo: id }) }, "Undo");
  return card(
    "What organisers did",
    table("deeds", deeds, (deed) => deed.id, [
      { title: "What", kind: "words title", cell: ({ text }) => h("bdi", {}, text) },
      { title: "", kind: "lead-out", cell: ({ id, can_undo }) => can_undo === 1 && undo(id) },
      { title: "Why", kind: "words wraps", cell: ({ why }) => why },
      { title: "Who", kind: "words", cell: ({ who }) => who },
      { title: "When", cell: ({ time }) => timeText(time) },
    ]),
    deeds.length === 50 && h("a", { class: "button", href: `?before=${deeds[49].id}` }, "Older"),
    chosen &&
      h(
        Dialog,
        { param: "undo", title: "Undo" },
        h("p", {}, chosen.text),
        form(
          "undo",
          "Undo it",
          organiserAction("undo", { id: chosen.id }),
          field("why", "Reason, which everyone sees if results change", { required: true }),
        ),
      ),
  );
}

/** @param {{data: OrganiserData}} props */
function OrganiserPage({ data }) {
  useTitle("Organise");
  const { settings, queue, faults } = data;
  const pause = () => organiserAction("settings")({ paused: !settings.paused }).then(() => null);
  const figures = /** @type {[number, string][]} */ ([
    [data.users, "people"],
    [data.teams.length, "teams"],
    [data.teams.filter(({ playing }) => playing).length, "teams that play"],
    [queue.submissions, "uploads to check"],
    [queue.sets, "sets under way"],
    [queue.comparisons, "comparisons waiting"],
  ]);
  const lines = faults.map(({ id, time, text }) =>
    h("li", { key: id }, h("small", {}, timeText(time)), h("bdi", {}, text)),
  );
  return organiserView(
    "Overview",
    data.contest,
    changedGameNotice(data.game_has_changed),
    h(
      "div",
      { id: "queue", class: "counts" },
      figures.map(([count, what]) => h("div", { class: "card" }, h("b", {}, figure(count)), what)),
    ),
    h(
      "div",
      { class: "side-by-side" },
      announcingCard(data.contest),
      h(
        "div",
        {},
        card(
          "The ladder",
          form("pause", settings.paused ? "Let the matches go on" : "Pause all matches", pause),
          form(
            "rejudge",
            "Rejudge",
            organiserAction("rejudge"),
            field("match", "A match", { required: true, placeholder: "s0000012-g0" }),
            publicReason(),
            field("void", "Do not play it again", { type: "checkbox" }),
          ),
        ),
        card(
          "Faults of the host or the game",
          h(
            "ul",
            { id: "faults", class: "announced" },
            lines.length > 0 ? lines : h("li", { class: "faint" }, "None"),
          ),
        ),
      ),
    ),
    recordCard(data),
  );
}

/** @param {{data: {submissions: Submission[], older: number | null, contest: Banner}}} props */
function UploadsPage({ data: { submissions, older, contest } }) {
  useTitle("Uploads");
  const sought = new URLSearchParams(location.search).get("find") ?? "";
  const chosen = submissions.find(({ id }) => id === address.number("upload"));
  return organiserView(
    "Uploads",
    contest,
    card(
      "Uploads",
      h(
        "form",
        { id: "search" },
        field("find", "A team, a file or a status", { type: "search", defaultValue: sought }),
        h("button", {}, "Search"),
      ),
      table("uploads", submissions, (upload) => upload.id, [
        {
          title: "Team",
          kind: "words title",
          cell: ({ team, number }) => h("bdi", {}, `${team} v${number}`),
        },
        {
          title: "",
          kind: "lead-out",
          cell: ({ id, status }) => status === "rejected" && manageButton("upload", id),
        },
        {
          title: "File",
          kind: "words",
          cell: ({ id, filename }) => h("a", { href: `api/submissions/${id}/source` }, filename),
        },
        {
          title: "Status",
          kind: "words wraps",
          cell: ({ status, detail }) => [statusBadge(status), ` ${detail.split("\n")[0]}`],
        },
        { title: "Received", cell: ({ received }) => timeText(received) },
      ]),
      older !== null &&
        h(
          "a",
          {
            id: "older",
            class: "button",
            href: `?${new URLSearchParams({ before: `${older}`, find: sought })}`,
          },
          "Older",
        ),
      chosen &&
        h(
          Dialog,
          { param: "upload", title: `${chosen.team} v${chosen.number}` },
          h("pre", { tabindex: 0 }, terminalText(chosen.detail)),
          form("check", "Check it again", organiserAction(`submissions/${chosen.id}/check`)),
        ),
    ),
  );
}
