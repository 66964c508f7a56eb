// "My team": signing in, forming a team, uploading, and what a team may ask for.

/** Sends a form that changes who is signed in, or their team, and reloads the page. @param {string} path */
const thenReload = (path) => async (/** @type {object} */ values) => {
  await post(path, values);
  history.replaceState(null, "", "team.html");
  location.reload();
  return null;
};

/** @param {OwnPage} data */
function signInCards({ open_sign_up }) {
  const invitation = address.text("invitation");
  const login = field("login", "Login", { required: true, autocomplete: "username" });
  const password = (/** @type {string} */ autocomplete) =>
    field("password", "Password", { type: "password", required: true, autocomplete });
  const join = card(
    "Join",
    h("p", {}, "If your invitation is for a login that exists, it sets that login's password."),
    form(
      "sign-up",
      "Join",
      thenReload("api/sign-up"),
      field("invitation", open_sign_up ? "Invitation (optional)" : "Invitation", {
        defaultValue: invitation,
        required: !open_sign_up,
      }),
      field("login", "Login", { autocomplete: "username" }),
      password("new-password"),
    ),
  );
  const enter = card(
    "Sign in",
    form("sign-in", "Sign in", thenReload("api/sign-in"), login, password("current-password")),
    form(
      "by-token",
      "Use it",
      thenReload("api/sign-in"),
      field("token", "Or a team's token", { required: true }),
    ),
  );
  return h("div", { class: "side-by-side" }, invitation ? [join, enter] : [enter, join]);
}

function findTeamCards() {
  const name = field("name", "The team's name", { required: true });
  const key = field("key", "The key from one of its members", { required: true });
  return h(
    "div",
    { class: "side-by-side" },
    card(
      "Form a team",
      form("form-team", "Form it", thenReload("api/teams"), name),
      h("p", { class: "faint" }, "A team may have just one member. You cannot change teams later."),
    ),
    card("Join a team", form("join-team", "Join it", thenReload("api/teams/join"), key)),
  );
}

/** A file may be dropped anywhere on the page. */
function Upload() {
  const [run, outcome] = useAction();
  /** @param {File | undefined} file */
  const send = (file) =>
    file &&
    run(async () => {
      // A dropped folder looks like a file, but reading it fails.
      if (file.size === 0 || !file.name.includes(".")) {
        await file
          .slice(0, 1)
          .text()
          .catch(() => Promise.reject(new Error("Zip the folder first.")));
      }
      await post(`api/submissions?filename=${encodeURIComponent(file.name)}`, file);
      return `The contest has ${file.name}.`;
    });
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    void send(event.dataTransfer?.files[0]);
  });
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onChange = ({ currentTarget }) =>
    send(currentTarget.files?.[0])?.then(() => (currentTarget.value = ""));
  return [
    h(
      "label",
      { class: "drop" },
      "Drop a source file or a zip here, or choose one.",
      h("input", { id: "upload", type: "file", onChange }),
    ),
    outcome,
  ];
}

/** @type {(submission: Submission, index: number) => Content} */
function submissionItem(
  { id, number, filename, received, status, detail, log, place_in_queue },
  index,
) {
  const kind = { accepted: "ahead", rejected: "behind" }[status] ?? "faint";
  return h(
    "details",
    { key: id, class: "submission", open: index === 0 },
    h(
      "summary",
      {},
      `v${number} `,
      h("bdi", {}, filename),
      h("span", { class: `badge ${kind}` }, status, place_in_queue && `, number ${place_in_queue}`),
      h("small", {}, ` ${timeText(received)} `),
      h("a", { href: `api/submissions/${id}/source` }, "Download"),
    ),
    (detail || log) &&
      h("pre", { tabindex: 0 }, terminalText([detail, log].filter(Boolean).join("\n\n"))),
  );
}

/** @type {(team: Team, isFrozen: boolean) => Content} */
function versionsCard({ versions }, isFrozen) {
  /** @param {Team["versions"][0]} version */
  const state = ({ id, state }) =>
    state === "active"
      ? h("span", { class: "badge ahead" }, "plays now")
      : state === "retired" &&
        !isFrozen &&
        form(`activate-${id}`, "Go back to it", () =>
          post(`api/versions/${id}/activate`).then(() => null),
        );
  const [shown, pager] = paged("versions", versions, 10, counted(versions.length, "version"));
  return card(
    "Versions",
    table("versions", shown, (version) => version.id, [
      {
        title: "Version",
        kind: "words title",
        cell: ({ id, name }) => h("a", { href: `agents/${id}.html` }, h("bdi", {}, name)),
      },
      { title: "Games", cell: (version) => figure(version.games) },
      {
        title: "Elo",
        cell: ({ elo, elo_error }) => elo !== null && `${figure(elo, 0)} ± ${figure(elo_error, 0)}`,
      },
      { title: "State", cell: state },
    ]),
    versions.length > 10 && pager,
    h(
      "p",
      { class: "faint notes" },
      "A version's page has its rating over time, and its matches with your output.",
    ),
  );
}

/** @param {Team} team */
function challengeCard({ challenges }) {
  const items = challenges.map(({ id, opponent, state, place_in_queue }) =>
    h(
      "li",
      { key: id },
      h("bdi", {}, opponent),
      ": ",
      state === "done"
        ? h("a", { href: `matches/s${`${id}`.padStart(7, "0")}-g0.html` }, "watch")
        : state === "open"
          ? `number ${place_in_queue} in the queue`
          : state,
    ),
  );
  const opponent = field("opponent", "A team of the standings", { required: true });
  return card(
    "Challenge, unrated",
    form(
      "challenge",
      "Challenge",
      (values) => post("api/challenges", values).then(() => null),
      opponent,
    ),
    h("ul", { id: "challenges" }, items),
  );
}

/** @param {Team} team */
function comparisonCard({ versions, comparisons }) {
  const verdicts = {
    better: "is better than",
    not_better: "is not better than",
    undecided: "is too close to call against",
  };
  const items = comparisons.map(({ id, newer, older, is_open, result, place_in_queue }) => {
    const verdict = is_open || !result ? "against" : verdicts[result.decision];
    const waiting = is_open ? `number ${place_in_queue} in the queue` : "it could not be played";
    const figures = result
      ? `${counted(result.games, "game")}${is_open ? " so far" : ""}, ahead by ${figure(result.advantage)} ± ${figure(result.advantage_error)} in score`
      : waiting;
    return h(
      "li",
      { key: id },
      h("bdi", {}, newer),
      ` ${verdict} `,
      h("bdi", {}, older),
      `: ${figures}`,
    );
  });
  const choices = versions.map(({ id, name }) => /** @type {[number, string]} */ ([id, name]));
  /** @param {{newer: string, older: string}} values */
  const send = ({ newer, older }) =>
    post("api/comparisons", { newer: +newer, older: +older }).then(() => null);
  return card(
    "Is my new version better?",
    versions.length < 2
      ? h("p", { class: "faint" }, "Upload a second version to compare the two.")
      : h(
          "div",
          { key: versions.length },
          form(
            "compare",
            "Compare",
            send,
            listField("newer", "New", choices),
            listField("older", "Old", [...choices.slice(1), choices[0]]),
          ),
        ),
    h("ul", { id: "comparisons" }, items),
  );
}

/** @param {OwnPage} data */
function accountCard({ login, team }) {
  const token = async () =>
    shownOnce(
      "This token replaces any earlier one.",
      `agon submit mybot --to ${fullAddress(".")} --token ${(await post("api/token")).token}`,
    );
  const key = async () =>
    shownOnce("Give this key to your teammates.", (await post("api/teams/key")).key);
  const password = (/** @type {string} */ name, /** @type {string} */ label) =>
    field(name, label, { type: "password", required: true });
  return card(
    "Account",
    team &&
      h(
        "p",
        { id: "members" },
        `Members: ${team.members.map((member) => member.name || member.login).join(", ") || "whoever has its token"}`,
      ),
    team && [
      form("team-key", "Invite a teammate", key),
      form("token", "Make a token for agon submit", token),
    ],
    login &&
      form(
        "password",
        "Change password",
        (values) => post("api/password", values).then(() => "It is changed."),
        password("old", "Old password"),
        password("password", "New password"),
      ),
    form("sign-out", "Sign out", thenReload("api/sign-out")),
  );
}

/** @param {{data: OwnPage}} props */
function TeamPage({ data }) {
  const { team, contest, signed_in } = data;
  const title = team?.name ?? (signed_in ? data.login : "Take part");
  useTitle(title);
  const mayUpload = team && !contest.frozen && !team.is_disqualified;
  return h(
    "main",
    {},
    h("h1", {}, h("bdi", {}, title), team?.is_disqualified && markBadges(["disqualified"])),
    contestNotices(contest),
    data.is_organiser &&
      h("a", { id: "desk", class: "button primary", href: "organiser.html" }, "Run the contest"),
    !signed_in && signInCards(data),
    signed_in && !team && !data.is_organiser && findTeamCards(),
    team &&
      card(
        "Uploads",
        mayUpload && h(Upload),
        h("div", { id: "submissions" }, team.submissions.map(submissionItem)),
      ),
    team &&
      team.versions.length > 0 && [
        versionsCard(team, contest.frozen),
        h("div", { class: "side-by-side" }, challengeCard(team), comparisonCard(team)),
      ],
    announcementsCard(contest),
    signed_in && accountCard(data),
  );
}
