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
  const login = requiredField("login", "Login", { autocomplete: "username" });
  const password = (/** @type {string} */ autocomplete) =>
    requiredField("password", "Password", { type: "password", autocomplete });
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
      field("login", "Login", { autocomplete: "username", defaultValue: address.text("login") }),
      password("new-password"),
    ),
  );
  const signIn = thenReload("api/sign-in");
  const enter = card(
    "Sign in",
    form("sign-in", "Sign in", signIn, login, password("current-password")),
    form("by-token", "Use it", signIn, requiredField("token", "Or a team's token")),
  );
  return box("side-by-side", invitation ? [join, enter] : [enter, join]);
}

function findTeamCards() {
  const name = requiredField("name", "The team's name");
  const key = requiredField("key", "The key from one of its members");
  return box(
    "side-by-side",
    card(
      "Form a team",
      form("form-team", "Form it", thenReload("api/teams"), name),
      remark("A team may have just one member. Only an organiser can move you later."),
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
        const start = file.slice(0, 1);
        await start.text().catch(failWith("Zip the folder first."));
      }
      await post(`api/submissions?filename=${encodeURIComponent(file.name)}`, file);
      return `The contest has ${file.name}.`;
    });
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    const files = event.dataTransfer?.files ?? [];
    void (files.length > 1
      ? run(failWith("An upload is one file. Put these in a zip, and drop that."))
      : send(files[0]));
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

/** @param {Team} team */
function olderUploads({ uploads }) {
  const summary = h("summary", {}, counted(uploads.length, "older upload"));
  const list = bullets({}, uploads, ({ id, number, filename, received, status }) => [
    `v${number} `,
    sourceLink(id, filename),
    outcomeBadge(status),
    h("small", {}, ` ${timeText(received)}`),
  ]);
  return uploads.length > 0 && h("details", { id: "older-uploads" }, summary, list);
}

/** @type {(submission: Submission, index: number) => Content} */
function submissionItem(submission, index) {
  const { id, number, filename, received, status, detail, log, place_in_queue } = submission;
  return h(
    "details",
    { key: id, class: "submission", open: index === 0 },
    h(
      "summary",
      {},
      `v${number} `,
      bdi(filename),
      outcomeBadge(status, place_in_queue && `, number ${place_in_queue}`),
      h("small", {}, ` ${timeText(received)} `),
      sourceLink(id, "Download"),
    ),
    (detail || log) && outputBox([detail, log].filter(Boolean).join("\n\n")),
  );
}

/** @type {(team: Team) => Content} */
function versionsCard({ versions, frozen }) {
  /** @param {Team["versions"][0]} version */
  const state = ({ id, state, status }) => {
    if (state === "active") {
      return badge("ahead", "plays now");
    }
    if (status === "queued" || status === "checking") {
      return badge("faint", "being checked");
    }
    const insist = status === "rejected";
    const activate = () => postSilently(`api/versions/${id}/activate`, { insist });
    const question = "This version forfeited in its trial. Let it play all the same?";
    const action = insist
      ? form(`insist-${id}`, "Play it anyway", confirmed(question, activate))
      : form(`activate-${id}`, "Go back to it", activate);
    return state === "retired" && !frozen && action;
  };
  const [shown, pager] = paged("versions", versions, 10, "version");
  return card(
    "Versions",
    table("versions", shown, (version) => version.id, [
      nameColumn("Version", ({ id, name }) => linkTo(`agents/${id}.html`, bdi(name))),
      { title: "Games", cell: (version) => figure(version.games) },
      {
        title: "Elo",
        cell: ({ elo, elo_error }) => elo !== null && `${figure(elo, 0)} ± ${figure(elo_error, 0)}`,
      },
      { title: "State", cell: state },
    ]),
    versions.length > 10 && pager,
    footnote("A version's page has its rating over time, and its matches with your output."),
  );
}

/** @param {Team} team */
function challengeCard({ challenges, opponents }) {
  /** @param {Team["challenges"][0]} challenge */
  const line = ({ opponent, state, place_in_queue, matches }) => {
    const results = matches.map(({ id, outcome }) => [
      outcomeBadge(outcome),
      " ",
      linkTo(`matches/${id}.html`, "watch"),
    ]);
    const progress = state === "open" ? `number ${place_in_queue} in the queue` : state;
    return [bdi(opponent), ": ", state === "done" ? results : progress];
  };
  const send = (/** @type {object} */ values) => postSilently("api/challenges", values);
  return card(
    "Challenge, unrated",
    form("challenge", "Challenge", send, listField("opponent", "Opponent", [...opponents].sort())),
    bullets({ id: "challenges" }, challenges, line),
  );
}

/** @param {Team} team */
function comparisonCard({ versions, comparisons }) {
  const verdicts = {
    better: "is better than",
    not_better: "is not better than",
    undecided: "is too close to call against",
  };
  const list = bullets({ id: "comparisons" }, comparisons, (comparison) => {
    const { newer, older, is_open, result, place_in_queue } = comparison;
    const verdict = is_open || !result ? "against" : verdicts[result.decision];
    const waiting = is_open ? `number ${place_in_queue} in the queue` : "it could not be played";
    const figures = result
      ? `${counted(result.games, "game")}${is_open ? " so far" : ""}, ${(result.advantage ?? 0) < 0 ? "behind" : "ahead"} by ${figure(Math.abs(result.advantage ?? 0))} ± ${figure(result.advantage_error)} in score`
      : waiting;
    return [bdi(newer), ` ${verdict} `, bdi(older), `: ${figures}`];
  });
  const choices = versions.map(({ id, name }) => /** @type {[number, string]} */ ([id, name]));
  /** @param {{newer: string, older: string}} values */
  const send = ({ newer, older }) =>
    postSilently("api/comparisons", { newer: +newer, older: +older });
  return card(
    "Is my new version better?",
    versions.length < 2
      ? remark("Upload a second version to compare the two.")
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
    list,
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
    shownOnce(
      "Give this key to your teammates. Earlier keys still work.",
      (await post("api/teams/key")).key,
    );
  const password = (/** @type {string} */ name, /** @type {string} */ label) =>
    requiredField(name, label, { type: "password" });
  return card(
    "Account",
    login && paragraph("login", `Your login is ${login}.`),
    team &&
      paragraph(
        "members",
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

/** @param {Team} team */
function resultCards({ results: { forfeits, losses, by_opponent, by_map } }) {
  /** @type {(id: string, title: string, rows: Totals[]) => Content} */
  const totals = (id, title, rows) => {
    const [shown, pager] = paged(id, rows, 10, "");
    return (
      rows.length > 0 &&
      card(
        `Results by ${title.toLowerCase()}`,
        table(id, shown, (row) => row.name, [
          nameColumn(title, ({ name }) => bdi(name)),
          { title: "Won–drawn–lost", cell: recordText },
        ]),
        rows.length > 10 && pager,
      )
    );
  };
  /** @param {Team["results"]["forfeits"][0]} forfeit */
  const forfeit = ({ id, version, turn, verdict, detail }) => [
    linkTo(`matches/${id}.html#turn=${turn}`, `${version}, turn ${turn}`),
    badge("bad", verdict),
    h("pre", {}, terminalText(detail)),
  ];
  /** @param {OwnMatch} match */
  const loss = ({ id, opponent, map }) => [
    linkTo(`matches/${id}.html`, "Against ", bdi(opponent), map && ` on ${map}`),
    " · ",
    linkTo(`matches/${id}.jsonl`, "Log"),
  ];
  return [
    forfeits.length > 0 && card("Forfeits", noticeList("forfeits", forfeits, forfeit)),
    box(
      "side-by-side",
      losses.length > 0 &&
        card(
          "Losses to study",
          bullets({ id: "losses" }, losses, loss),
          footnote(
            `To fetch them all: agon download ${fullAddress(".")} --token TOKEN --losses --out lost`,
          ),
        ),
      h("div", {}, totals("by-opponent", "Opponent", by_opponent), totals("by-map", "Map", by_map)),
    ),
  ];
}

/** @type {(team: Team, contest: Banner) => Content} */
function teamNotices({ stopped, deadline }, contest) {
  return [
    stopped &&
      warning(
        "stopped",
        `No version plays for your team. In season ${contest.season}, v${stopped.number} fails its trial: ${firstLine(stopped.detail)}`,
      ),
    deadline !== contest.deadline &&
      paragraph("own-deadline", `Your team may upload until ${deadlineText(deadline)}.`),
  ];
}

/** @param {{data: OwnPage}} props */
function TeamPage({ data }) {
  const { team, contest, signed_in } = data;
  const title = team?.name ?? (signed_in ? data.login : "Take part");
  useTitle(title);
  const mayUpload = team && !team.frozen && !team.is_disqualified;
  return headedPage(
    [bdi(title), team?.is_disqualified && markBadges(["disqualified"])],
    contestNotices(contest),
    team && teamNotices(team, contest),
    data.is_organiser && linkButton("desk", "organiser.html", "Run the contest"),
    !signed_in && signInCards(data),
    signed_in && !team && !data.is_organiser && findTeamCards(),
    team &&
      card(
        "Uploads",
        mayUpload && h(Upload),
        h("div", { id: "submissions" }, team.submissions.map(submissionItem)),
        olderUploads(team),
      ),
    team &&
      team.versions.length > 0 && [
        versionsCard(team),
        resultCards(team),
        box("side-by-side", challengeCard(team), comparisonCard(team)),
      ],
    announcementsCard(contest, 3),
    signed_in && accountCard(data),
  );
}
