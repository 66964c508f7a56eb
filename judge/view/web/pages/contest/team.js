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
      field("login", "Login", { autocomplete: "username", defaultValue: address.text("login") }),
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
      h(
        "p",
        { class: "faint" },
        "A team may have just one member. Only an organiser can move you later.",
      ),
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
    const files = event.dataTransfer?.files ?? [];
    void (files.length > 1
      ? run(() =>
          Promise.reject(new Error("An upload is one file. Put these in a zip, and drop that.")),
        )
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

/** @type {(status: string, more?: Content) => Content} */
function statusBadge(status, more) {
  return h(
    "span",
    { class: `badge ${{ accepted: "ahead", rejected: "behind" }[status] ?? "faint"}` },
    status,
    more,
  );
}

/** @param {Team} team */
function olderUploads({ uploads }) {
  const items = uploads.map(({ id, number, filename, received, status }) =>
    h(
      "li",
      { key: id },
      `v${number} `,
      h("a", { href: `api/submissions/${id}/source` }, filename),
      statusBadge(status),
      h("small", {}, ` ${timeText(received)}`),
    ),
  );
  return (
    items.length > 0 &&
    h(
      "details",
      { id: "older-uploads" },
      h("summary", {}, counted(items.length, "older upload")),
      h("ul", {}, items),
    )
  );
}

/** @type {(submission: Submission, index: number) => Content} */
function submissionItem(
  { id, number, filename, received, status, detail, log, place_in_queue },
  index,
) {
  return h(
    "details",
    { key: id, class: "submission", open: index === 0 },
    h(
      "summary",
      {},
      `v${number} `,
      h("bdi", {}, filename),
      statusBadge(status, place_in_queue && `, number ${place_in_queue}`),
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
  const state = ({ id, state, status }) => {
    const activate = (/** @type {boolean} */ insist) => () =>
      post(`api/versions/${id}/activate`, { insist }).then(() => null);
    if (state === "active" || status === "queued" || status === "checking") {
      return state === "active"
        ? h("span", { class: "badge ahead" }, "plays now")
        : statusBadge("being checked");
    }
    return (
      state === "retired" &&
      !isFrozen &&
      (status === "rejected"
        ? form(
            `insist-${id}`,
            "Play it anyway",
            confirmed(
              "This version forfeited in its trial. Let it play all the same?",
              activate(true),
            ),
          )
        : form(`activate-${id}`, "Go back to it", activate(false)))
    );
  };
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
function challengeCard({ challenges, opponents }) {
  const items = challenges.map(({ id, opponent, state, place_in_queue, matches }) =>
    h(
      "li",
      { key: id },
      h("bdi", {}, opponent),
      ": ",
      state === "done"
        ? matches.map((match) => [
            outcomeBadge(match.outcome),
            " ",
            h("a", { href: `matches/${match.id}.html` }, "watch"),
          ])
        : state === "open"
          ? `number ${place_in_queue} in the queue`
          : state,
    ),
  );
  const opponent = listField(
    "opponent",
    "Opponent",
    [...opponents].sort().map((name) => [name, name]),
  );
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
      ? `${counted(result.games, "game")}${is_open ? " so far" : ""}, ${(result.advantage ?? 0) < 0 ? "behind" : "ahead"} by ${figure(Math.abs(result.advantage ?? 0))} ± ${figure(result.advantage_error)} in score`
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
    shownOnce(
      "Give this key to your teammates. Earlier keys still work.",
      (await post("api/teams/key")).key,
    );
  const password = (/** @type {string} */ name, /** @type {string} */ label) =>
    field(name, label, { type: "password", required: true });
  return card(
    "Account",
    login && h("p", { id: "login" }, `Your login is ${login}.`),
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
          { title, kind: "words title", cell: ({ name }) => h("bdi", {}, name) },
          {
            title: "Won–drawn–lost",
            cell: ({ wins, draws, losses }) => `${wins}–${draws}–${losses}`,
          },
        ]),
        rows.length > 10 && pager,
      )
    );
  };
  const forfeit = (
    /** @type {Team["results"]["forfeits"][0]} */ { id, version, turn, verdict, detail },
  ) =>
    h(
      "li",
      { key: id },
      h("a", { href: `matches/${id}.html#turn=${turn}` }, `${version}, turn ${turn}`),
      h("span", { class: "badge bad" }, verdict),
      h("pre", {}, terminalText(detail)),
    );
  const loss = (/** @type {OwnMatch} */ { id, opponent, map }) =>
    h(
      "li",
      { key: id },
      h(
        "a",
        { href: `matches/${id}.html` },
        "Against ",
        h("bdi", {}, opponent),
        map && ` on ${map}`,
      ),
      " · ",
      h("a", { href: `matches/${id}.jsonl` }, "Log"),
    );
  return [
    forfeits.length > 0 &&
      card("Forfeits", h("ul", { id: "forfeits", class: "announced" }, forfeits.map(forfeit))),
    h(
      "div",
      { class: "side-by-side" },
      losses.length > 0 &&
        card(
          "Losses to study",
          h("ul", { id: "losses" }, losses.map(loss)),
          h(
            "p",
            { class: "faint notes" },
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
      h(
        "p",
        { id: "stopped", class: "bad" },
        `No version plays for your team. In season ${contest.season}, v${stopped.number} fails its trial: ${stopped.detail.split("\n")[0]}`,
      ),
    deadline !== contest.deadline &&
      h("p", { id: "own-deadline" }, `Your team may upload until ${deadlineText(deadline)}.`),
  ];
}

/** @param {{data: OwnPage}} props */
function TeamPage({ data }) {
  const { team, contest, signed_in } = data;
  const title = team?.name ?? (signed_in ? data.login : "Take part");
  useTitle(title);
  const mayUpload = team && !team.frozen && !team.is_disqualified;
  return h(
    "main",
    {},
    h("h1", {}, h("bdi", {}, title), team?.is_disqualified && markBadges(["disqualified"])),
    contestNotices(contest),
    team && teamNotices(team, contest),
    data.is_organiser &&
      h("a", { id: "desk", class: "button primary", href: "organiser.html" }, "Run the contest"),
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
        versionsCard(team, team.frozen),
        resultCards(team),
        h("div", { class: "side-by-side" }, challengeCard(team), comparisonCard(team)),
      ],
    announcementsCard(contest, 3),
    signed_in && accountCard(data),
  );
}
