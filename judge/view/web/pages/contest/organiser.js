// The organiser's page.

/** Sends a form's fields to one of the organiser's routes. @param {string} route */
const organiserAction = (route) => (/** @type {object} */ values) =>
  post(`api/organiser/${route}`, values).then(() => "Done.");

/** @param {{invitation: string}} answer */
const invitationLink = ({ invitation }) =>
  shownOnce(
    "Send this link. It works once, for 90 days.",
    fullAddress(`team.html#invitation=${invitation}`),
  );

/** @param {OrganiserData} data */
function settingsCard({ settings }) {
  const offset = new Date(settings.deadline * 1000).getTimezoneOffset() * 60;
  const local = new Date((settings.deadline - offset) * 1000).toISOString().slice(0, 19);
  /** @type {(name: keyof ContestSettings, label: string) => Content} */
  const setting = (name, label) =>
    typeof settings[name] === "boolean"
      ? field(name, label, { type: "checkbox", defaultChecked: settings[name] })
      : field(name, label, {
          type: name === "title" ? "text" : "number",
          defaultValue: settings[name],
          required: true,
        });
  /** @param {{deadline: string}} values */
  const send = (values) =>
    organiserAction("settings")({
      ...values,
      deadline: values.deadline ? +new Date(values.deadline) / 1000 : 0,
    });
  return card(
    "Settings",
    form(
      "settings",
      "Save",
      send,
      setting("title", "Title"),
      field("deadline", "Deadline, in your time zone", {
        type: "datetime-local",
        step: 1,
        defaultValue: settings.deadline ? local : "",
      }),
      setting("team_size", "Members of a team"),
      setting("uploads_per_day", "Uploads a day"),
      setting("upload_mb", "MiB an upload"),
      setting("team_disk_mb", "MiB a team"),
      setting("challenges_per_day", "Challenges a day"),
      setting("comparisons_per_day", "Comparisons a day"),
      setting("sets_per_version", "Sets until a version rests"),
      setting("open_sign_up", "Anyone may join"),
      setting("public_replays", "Anyone may watch replays"),
    ),
  );
}

function peopleCard() {
  /** @param {{file: File, encoding: string}} values */
  async function sendRoster({ file, encoding }) {
    const { csv } = await post(
      `api/organiser/roster?encoding=${encodeURIComponent(encoding)}`,
      file,
    );
    const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
    return [
      h("a", { id: "invitations", href, download: "invitations.csv" }, "Download the invitations"),
      ". They are not shown again.",
    ];
  }
  const login = () => field("login", "Login", { required: true });
  return card(
    "People",
    form("invite", "Make an invitation", () =>
      post("api/organiser/invitations").then(invitationLink),
    ),
    form(
      "roster",
      "Import",
      sendRoster,
      field("file", "A roster in CSV: id, name, group, team", { type: "file", required: true }),
      field("encoding", "Its encoding, if not Unicode", { placeholder: "GBK" }),
    ),
    form(
      "reset",
      "Reset the password",
      (values) => post("api/organiser/reset-password", values).then(invitationLink),
      login(),
    ),
    form("promote", "Make an organiser", organiserAction("promote"), login()),
  );
}

function rulingsCard() {
  const why = () => field("why", "Reason, which everyone sees", { required: true });
  /** @param {{what: string}} values */
  const rejudge = ({ what, ...rest }) =>
    organiserAction("rejudge")({
      ...rest,
      [/^s\d{7,}-g\d$/.test(what.trim()) ? "match" : "team"]: what,
    });
  /** @param {{team: string}} values */
  const disqualify = async (values) =>
    confirm(`Disqualify ${values.team}? This cannot be undone.`) &&
    organiserAction("disqualify")(values);
  /** @param {{file: File}} values */
  const sendRules = async ({ file }) =>
    organiserAction("rules")({ text: (await file.text()).replace(/\r\n/g, "\n") });
  return card(
    "Announcements and rulings",
    form(
      "announce",
      "Announce",
      organiserAction("announcements"),
      field("text", "Announcement", { required: true }),
    ),
    form(
      "rules",
      "Replace the rules",
      sendRules,
      field("file", "A text or Markdown file", { type: "file", required: true }),
    ),
    form(
      "rejudge",
      "Rejudge",
      rejudge,
      field("what", "A match or a team", { required: true }),
      why(),
      field("void", "Do not play it again", { type: "checkbox" }),
    ),
    form("disqualify", "Disqualify", disqualify, field("team", "Team", { required: true }), why()),
  );
}

/** @param {OrganiserData} data */
function finalsCard({ finals, settings }) {
  const formats = ["round-robin", "swiss", "knockout", "double-knockout"];
  const number = (/** @type {string} */ name, /** @type {string} */ label) =>
    field(name, label, { type: "number", min: 1 });
  const played = finals.is_ordered
    ? `${figure(finals.done)} of ${figure(finals.total)} matches are played.`
    : "They have stopped: see the faults.";
  const reveal = () =>
    organiserAction("settings")({ finals_revealed: !settings.finals_revealed }).then(() => null);
  return card(
    "Finals and grades",
    finals.exists || finals.is_ordered
      ? h(
          "p",
          { id: "finals-state" },
          finals.is_finished && !finals.is_ordered ? "The finals are finished." : played,
        )
      : form(
          "finals",
          "Play the finals",
          organiserAction("finals"),
          listField(
            "format",
            "Format",
            formats.map((each) => [each, each]),
          ),
          number("games", "Games a pairing (default 10)"),
          number("top", "The ladder's best (default all)"),
        ),
    finals.exists &&
      !finals.is_finished &&
      !finals.is_ordered &&
      form("resume", "Go on", organiserAction("finals")),
    finals.exists && [
      h(
        "p",
        {},
        h("a", { id: "see-finals", href: "finals/index.html" }, "See the finals"),
        settings.finals_revealed ? ". Everyone can." : ". Only organisers can.",
      ),
      form("reveal", settings.finals_revealed ? "Hide them" : "Reveal them", reveal),
    ],
    h(
      "p",
      {},
      h("a", { id: "grades", href: "api/organiser/grades.csv" }, "Download the grades"),
      ", by the finals if they are finished, and else by the ladder.",
    ),
    h(
      "p",
      { class: "faint" },
      "For a static archive, run on the server: agon site DIR --out archive",
    ),
  );
}

/** @type {(title: string, id: string, items: {id: number, time: number, text: string}[]) => Content} */
function historyCard(title, id, items) {
  const lines = items.map((item) =>
    h("li", { key: item.id }, h("small", {}, `${timeText(item.time)} `), h("bdi", {}, item.text)),
  );
  return card(
    title,
    h(
      "ul",
      { id, class: "announced" },
      lines.length > 0 ? lines : h("li", { class: "faint" }, "None"),
    ),
  );
}

/** @param {{data: OrganiserData}} props */
function OrganiserPage({ data }) {
  useTitle("Organiser");
  const { settings, queue } = data;
  const [teams, teamPager] = paged("teams", data.teams, 20, counted(data.teams.length, "team"));
  const [uploads, uploadPager] = paged("uploads", data.submissions, 10, "The latest");
  const pause = () => organiserAction("settings")({ paused: !settings.paused }).then(() => null);
  /** @param {OrganiserData["submissions"][0]} upload */
  const again = ({ id, status }) =>
    status === "rejected" &&
    form(`check-${id}`, "Check again", organiserAction(`submissions/${id}/check`));
  return h(
    "main",
    {},
    h("h1", {}, "Run the contest"),
    contestNotices(data.contest),
    h(
      "p",
      { id: "queue" },
      `${counted(data.users, "user")}. Waiting or under way: ${counted(queue.submissions, "upload")}, ${counted(queue.sets, "set")} of matches, ${counted(queue.comparisons, "comparison")}.`,
    ),
    form("pause", settings.paused ? "Let the matches go on" : "Pause the matches", pause),
    h(
      "div",
      { class: "side-by-side" },
      settingsCard(data),
      peopleCard(),
      rulingsCard(),
      finalsCard(data),
    ),
    card(
      "Uploads",
      table("uploads", uploads, (upload) => upload.id, [
        { title: "Team", kind: "words title", cell: (upload) => h("bdi", {}, upload.team) },
        {
          title: "File",
          kind: "words",
          cell: ({ id, filename }) => h("a", { href: `api/submissions/${id}/source` }, filename),
        },
        { title: "Received", cell: (upload) => timeText(upload.received) },
        {
          title: "Status",
          kind: "words",
          cell: (upload) => [
            h("span", { title: plain(upload.detail) }, upload.status),
            again(upload),
          ],
        },
      ]),
      uploadPager,
    ),
    card(
      "Teams",
      table("teams", teams, (team) => team.name, [
        {
          title: "Team",
          kind: "words title",
          cell: (team) => [
            h("bdi", {}, team.name),
            markBadges(team.is_disqualified ? ["disqualified"] : []),
          ],
        },
        { title: "Members", kind: "words", cell: (team) => team.members },
        { title: "Plays now", kind: "words", cell: (team) => team.playing },
      ]),
      teamPager,
    ),
    h(
      "div",
      { class: "side-by-side" },
      historyCard("Faults of the host or the game", "faults", data.faults),
      historyCard("What organisers did", "deeds", data.deeds),
    ),
  );
}
