// The organiser's page of people and teams.

/** @type {(answer: {invitation: string}, login?: string) => Content} */
const invitationLink = ({ invitation }, login = "") =>
  shownOnce(
    "Send this link. It works once, for 90 days.",
    fullAddress(`team.html#${new URLSearchParams({ invitation, ...(login && { login }) })}`),
  );

/** @typedef {{file: File, encoding: string}} RosterFile */

/** Shows what a roster would change, and imports it only when asked again. */
function Roster() {
  const [preview, setPreview] = useState(/** @type {RosterFile | null} */ (null));
  /** @type {(values: RosterFile, isPreview: boolean) => Promise<RosterAnswer>} */
  const send = ({ file, encoding }, isPreview) =>
    post(
      `api/organiser/roster?${new URLSearchParams({ encoding, address: fullAddress("."), preview: isPreview ? "1" : "" })}`,
      file,
    );
  /** @param {RosterFile} values */
  async function show(values) {
    setPreview(null);
    const { read, changes, skipped } = await send(values, true);
    setPreview(values);
    return [
      `Read ${counted(read.ids, "id")}, ${counted(read.names, "name")}, ${counted(read.groups, "group")} and ${counted(read.teams, "team")}. Importing would make ${counted(changes.length, "change")}:`,
      h(
        "ul",
        { class: "announced" },
        skipped.map((line) => h("li", { class: "bad" }, line)),
        changes.map((line) => h("li", {}, line)),
      ),
    ];
  }
  /** @param {RosterFile} values */
  async function store(values) {
    const { csv } = await send(values, false);
    const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
    return [
      "Imported. ",
      h("a", { id: "invitations", href, download: "invitations.csv" }, "Download the invitations"),
      ". They are not shown again. Earlier ones still work.",
    ];
  }
  return [
    form(
      "roster",
      "Show the changes",
      show,
      requiredField("file", "A roster in CSV: id, name, group, team", { type: "file" }),
      field("encoding", "Its encoding, if not Unicode", { placeholder: "GBK" }),
    ),
    preview && form("import", "Import it", () => store(preview)),
  ];
}

/** @param {OrganisedTeam} team */
function teamDialog({ name, is_disqualified, hours, uploads, mb }) {
  const act = (/** @type {string} */ route) => organiserAction(route, { team: name });
  /** @type {(key: string, label: string, defaultValue: number) => Content} */
  const amount = (key, label, defaultValue) =>
    requiredField(key, label, { type: "number", min: 0, defaultValue });
  return dialog(
    "team",
    name,
    form("rename", "Rename", act("rename"), requiredField("name", "New name"), privateReason()),
    form(
      "allowance",
      "Give more",
      act("allowance"),
      amount("hours", "Hours after the deadline", hours),
      amount("uploads", "More uploads a day", uploads),
      amount("mb", "More MiB of disk", mb),
    ),
    form(
      "rejudge",
      "Play its ladder games again",
      confirmed(`Play all games of ${name}'s version again?`, act("rejudge")),
      publicReason(),
    ),
    is_disqualified
      ? form("reinstate", "Reinstate", act("reinstate"), publicReason())
      : form(
          "disqualify",
          "Disqualify",
          confirmed(`Disqualify ${name}, and announce it?`, act("disqualify")),
          publicReason(),
        ),
  );
}

/** @type {(person: Person, teams: OrganisedTeam[]) => Content} */
function personDialog({ login, name, team, is_organiser }, teams) {
  const act = (/** @type {string} */ route) => organiserAction(route, { login });
  const others = teams.map((each) => each.name).filter((each) => each !== team);
  /** @param {{team: string}} values */
  const move = (values) => act("move")({ ...values, team: values.team || null });
  const reset = () =>
    post("api/organiser/reset-password", { login }).then((answer) => invitationLink(answer, login));
  return dialog(
    "person",
    `${login} ${name}`,
    h("p", {}, team ? `In the team ${team}.` : "In no team."),
    form(
      "move",
      "Move",
      move,
      listField("team", "To the team", [["", "None"], ...others]),
      privateReason(),
      checkbox("in_grades", "Also in the grades of past events"),
    ),
    form("reset", "Reset the password", confirmed(`End ${login}'s password and sessions?`, reset)),
    is_organiser
      ? form("demote", "Take away the organiser's rights", act("demote"))
      : form(
          "promote",
          "Make an organiser",
          confirmed(`Let ${login} see every team's code, and change the contest?`, act("promote")),
        ),
    form(
      "delete-user",
      "Delete the account",
      confirmed(`Delete the account ${login}?`, act("delete-user")),
      privateReason(),
    ),
  );
}

/** @param {{data: {teams: OrganisedTeam[], people: Person[], contest: Banner}}} props */
function PeoplePage({ data }) {
  const foundTeams = data.teams.filter(({ name, members }) => isSought(name, members));
  const foundPeople = data.people.filter(({ login, name, group, team }) =>
    isSought(login, name, group, team),
  );
  const [teams, teamPager] = paged("teams", foundTeams, 20, "team");
  const [people, peoplePager] = paged("people", foundPeople, 20, "person");
  const team = data.teams.find(({ name }) => name === address.text("team"));
  const person = data.people.find(({ login }) => login === address.text("person"));
  const onInput = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) =>
    address.replace({ find: currentTarget.value });
  return useOrganiserView(
    "People",
    data.contest,
    field("find", "Find a person or a team", {
      id: "find",
      type: "search",
      value: address.text("find"),
      onInput,
    }),
    box(
      "side-by-side",
      card(
        "Teams",
        table("teams", teams, (each) => each.name, [
          nameColumn("Team", (each) => [
            bdi(each.name),
            markBadges([each.is_disqualified ? "disqualified" : !each.playing && "no version"]),
          ]),
          actionColumn("", ({ name }) => manageButton("team", name)),
          textColumn("Members", ({ members }) => members),
        ]),
        teamPager,
      ),
      card(
        "People",
        table("people", people, (each) => each.login, [
          nameColumn("Person", ({ login, name, is_organiser, has_joined }) => [
            bdi(`${login} ${name}`),
            markBadges([!!is_organiser && "organiser", !has_joined && "invited"]),
          ]),
          actionColumn("", ({ login }) => manageButton("person", login)),
          textColumn("Team", (each) => each.team),
          wordsColumn("Group", (each) => each.group),
        ]),
        peoplePager,
      ),
    ),
    card(
      "Let people in",
      h(Roster),
      form("invite", "Invite one person", () =>
        post("api/organiser/invitations").then(invitationLink),
      ),
    ),
    team && teamDialog(team),
    person && personDialog(person, data.teams),
  );
}
