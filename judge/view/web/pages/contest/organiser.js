// What the organiser's pages share, and the overview.

/** Sends a form's fields, and `fixed`, to one of the organiser's routes. @type {(route: string, fixed?: object) => (values: object) => Promise<Content>} */
const organiserAction = (route, fixed) => (values) =>
  post(`api/organiser/${route}`, { ...values, ...fixed }).then(({ note }) => `Done. ${note ?? ""}`);

const publicReason = () => requiredField("why", "Reason, which everyone sees");
const privateReason = () => field("why", "Reason, for the record");

/** One of the organiser's pages, with its title and tabs. @type {(view: string, contest: Banner, ...contents: Content[]) => Content} */
function useOrganiserView(view, contest, ...contents) {
  const views = ["Overview", "People", "Uploads", "Events", "Settings"];
  useTitle(view === views[0] ? "Organise" : view);
  const file = (/** @type {string} */ name) =>
    name === views[0] ? "organiser.html" : `organiser-${name.toLowerCase()}.html`;
  const tabs = views.map((name) => navLink(file(name), name, name === view));
  return headedPage("Organise", box("tabs", tabs), contestNotices(contest), ...contents);
}

/** @param {boolean} hasChanged */
function changedGameNotice(hasChanged) {
  return (
    hasChanged &&
    warning(
      "changed-game",
      "The game's folder has been edited. The contest plays the earlier files until you ",
      linkTo("organiser-settings.html", "update it"),
      ".",
    )
  );
}

/** @param {Banner} contest */
function announcingCard({ announcements }) {
  const chosen = announcements.find(({ id }) => id === address.number("announcement"));
  const text = (/** @type {string} */ defaultValue) =>
    field("text", "Text", { required: true, defaultValue, rows: 3 }, "textarea");
  const change = (/** @type {object} */ fixed) => organiserAction("announcements", fixed);
  return card(
    "Announcements",
    form("announce", "Announce", change({}), text("")),
    noticeList("announcements", announcements, (each) => [
      manageButton("announcement", each.id),
      datedLine(each),
    ]),
    chosen &&
      dialog(
        "announcement",
        "Announcement",
        form("edit", "Save", change({ id: chosen.id }), text(chosen.text)),
        form("withdraw", "Withdraw it", change({ id: chosen.id, text: "" })),
      ),
  );
}

/** @param {OrganiserData} data */
function recordCard({ deeds }) {
  const chosen = deeds.find(({ id }) => id === address.number("undo"));
  const reason = requiredField("why", "Reason, which everyone sees if results change");
  const undo = (/** @type {number} */ id) =>
    h("button", { class: "undo", onClick: () => address.replace({ undo: id }) }, "Undo");
  return card(
    "What organisers did",
    table("deeds", deeds, (deed) => deed.id, [
      nameColumn("What", ({ text }) => bdi(text)),
      actionColumn("", ({ id, can_undo }) => can_undo === 1 && undo(id)),
      textColumn("Why", ({ why }) => why),
      wordsColumn("Who", ({ who }) => who),
      { title: "When", cell: ({ time }) => timeText(time) },
    ]),
    deeds.length === 50 && h("a", { class: "button", href: `?before=${deeds[49].id}` }, "Older"),
    chosen &&
      dialog(
        "undo",
        "Undo",
        h("p", {}, chosen.text),
        form("undo", "Undo it", organiserAction("undo", { id: chosen.id }), reason),
      ),
  );
}

/** @param {{data: OrganiserData}} props */
function OrganiserPage({ data }) {
  const { settings, queue, faults } = data;
  const pause = () => postSilently("api/organiser/settings", { paused: !settings.paused });
  const figures = /** @type {[number, string][]} */ ([
    [data.users, "people"],
    [data.teams.length, "teams"],
    [data.teams.filter(({ playing }) => playing).length, "teams that play"],
    [queue.submissions, "uploads to check"],
    [queue.sets, "sets under way"],
    [queue.comparisons, "comparisons waiting"],
  ]);
  return useOrganiserView(
    "Overview",
    data.contest,
    changedGameNotice(data.game_has_changed),
    h(
      "div",
      { id: "queue", class: "counts" },
      figures.map(([count, what]) => box("card", h("b", {}, figure(count)), what)),
    ),
    box(
      "side-by-side",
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
            requiredField("match", "A match", { placeholder: "s0000012-g0" }),
            publicReason(),
            checkbox("void", "Do not play it again"),
          ),
        ),
        card("Faults of the host or the game", noticeList("faults", faults, datedLine, "None")),
      ),
    ),
    recordCard(data),
  );
}

/** @param {{data: {submissions: Submission[], older: number | null, contest: Banner}}} props */
function UploadsPage({ data: { submissions, older, contest } }) {
  const sought = new URLSearchParams(location.search).get("find") ?? "";
  const olderPage = `?${new URLSearchParams({ before: `${older}`, find: sought })}`;
  const chosen = submissions.find(({ id }) => id === address.number("upload"));
  return useOrganiserView(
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
        nameColumn("Team", ({ team, number }) => bdi(`${team} v${number}`)),
        actionColumn("", ({ id, status }) => status === "rejected" && manageButton("upload", id)),
        wordsColumn("File", ({ id, filename }) => sourceLink(id, filename)),
        textColumn("Status", ({ status, detail }) => [
          outcomeBadge(status),
          ` ${firstLine(detail)}`,
        ]),
        { title: "Received", cell: ({ received }) => timeText(received) },
      ]),
      older !== null && linkButton("older", olderPage, "Older", "button"),
      chosen &&
        dialog(
          "upload",
          `${chosen.team} v${chosen.number}`,
          outputBox(chosen.detail),
          form("check", "Check it again", organiserAction(`submissions/${chosen.id}/check`)),
        ),
    ),
  );
}
