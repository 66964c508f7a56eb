// The organiser's page of settings, rules and seasons.

/** The entries of `now` that differ from `before`. @type {(before: Record<string, any>, now: Record<string, any>) => Record<string, any>} */
const changesFrom = (before, now) =>
  Object.fromEntries(Object.entries(now).filter(([key, value]) => `${value}` !== `${before[key]}`));

/** It sends only the fields that were edited, so it never reverts another organiser's change. @param {{settings: ContestSettings}} props */
function SettingsCard({ settings }) {
  const [first] = useState(settings);
  const saved = useRef(first);
  /** @type {(name: keyof ContestSettings, label: string) => Content} */
  const setting = (name, label) =>
    typeof first[name] === "boolean"
      ? checkbox(name, label, first[name])
      : requiredField(name, label, {
          type: name === "title" ? "text" : "number",
          defaultValue: first[name],
        });
  /** @param {Record<string, any>} values */
  async function send(values) {
    const changes = changesFrom(saved.current, { ...values, deadline: secondsOf(values.deadline) });
    const outcome = await organiserAction("settings")(changes);
    saved.current = { ...saved.current, ...changes };
    return outcome;
  }
  return card(
    "Settings",
    form(
      "settings",
      "Save",
      send,
      setting("title", "Title"),
      timeField("deadline", "Deadline", first.deadline),
      setting("team_size", "Members of a team"),
      setting("uploads_per_day", "Uploads a day"),
      setting("upload_mb", "MiB an upload"),
      setting("team_disk_mb", "MiB a team"),
      setting("challenges_per_day", "Challenges a day"),
      setting("comparisons_per_day", "Comparisons a day"),
      setting("sets_per_version", "Sets until a version rests"),
      setting("open_sign_up", "Anyone may join"),
      setting("public_replays", "Anyone may watch replays"),
      setting("offers_kit", "Members may download the game's files"),
    ),
  );
}

/** @param {SettingsData} data */
function updateCard({ game, is_built_in, options, limits, maps, references, contest }) {
  const labels = {
    move_ms: "ms a move",
    bank_ms: "ms for overruns",
    start_ms: "ms to start",
    memory_mb: "MiB of memory",
    cores: "Cores",
  };
  const before = { ...limits, maps: maps.join(", "), references: references.join(", ") };
  /** @param {Record<string, any>} values */
  async function send({ file, folder, why, keep_ratings, ...rest }) {
    const typed = Object.keys(options).map((key) => [key, rest[`option.${key}`]]);
    const others = Object.entries(rest).filter(([key]) => !key.startsWith("option."));
    const changes = changesFrom(before, Object.fromEntries(others));
    const { season } = await post("api/organiser/update", {
      ...changes,
      why,
      keep_ratings,
      game: file ? (await post("api/organiser/game", file)).game : folder ? "folder" : null,
      options: changesFrom(options, Object.fromEntries(typed)),
      maps: wordsIn(changes.maps ?? ""),
      references: wordsIn(changes.references ?? ""),
    });
    return `Done. This is season ${season}.`;
  }
  return card(
    `The game: ${game}, season ${contest.season}`,
    remark(
      "A change is tried first. It starts a new season: every team's version is checked again, and the ratings start afresh.",
    ),
    form(
      "update",
      "Update the contest",
      confirmed("Update the contest, and announce it?", send),
      Object.entries(labels).map(([key, label]) =>
        requiredField(key, label, { type: "number", defaultValue: limits[key] }),
      ),
      Object.entries(options).map(([key, value]) =>
        field(`option.${key}`, `Option ${key}`, { defaultValue: `${value}` }),
      ),
      maps.length > 0 && field("maps", "Maps", { defaultValue: before.maps }),
      field("references", "Reference agents", { defaultValue: before.references }),
      field("file", "A new game, as a zip", { type: "file", accept: ".zip,.7z,.tar,.gz" }),
      !is_built_in && checkbox("folder", "Read the game's folder again"),
      checkbox("keep_ratings", "The rules are the same: keep the ratings"),
      publicReason(),
    ),
  );
}

/** @param {{data: SettingsData}} props */
function SettingsPage({ data }) {
  /** @param {{file: File}} values */
  const sendRules = async ({ file }) =>
    organiserAction("rules")({ text: (await file.text()).replace(/\r\n/g, "\n") });
  return useOrganiserView(
    "Settings",
    data.contest,
    changedGameNotice(data.game_has_changed),
    h(SettingsCard, { settings: data.settings }),
    updateCard(data),
    card(
      "The rules page",
      form(
        "rules",
        "Replace the rules",
        sendRules,
        requiredField("file", "A text or Markdown file", { type: "file", accept: ".md,.txt" }),
      ),
    ),
  );
}
