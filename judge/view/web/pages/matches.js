// The list of matches, and an agent's page. Only one screenful of the list is ever in the document.

const MATCHES_A_PAGE = 50;

/** @type {(match: MatchRow, agent: number) => string} */
function resultFor({ seats }, agent) {
  const own = seats.find((seat) => seat.agent === agent) ?? seats[0];
  const best = Math.min(...seats.filter((seat) => seat !== own).map((seat) => seat.rank));
  return ["lost", "drawn", "won"][Math.sign(best - own.rank) + 1];
}

/**
 * Filters, which the address keeps, over a list in pages. `only` fixes the agent.
 * @param {string} root
 * @param {MatchList} first
 * @param {number | null} only
 */
function matchList(root, first, only) {
  let list = first;
  let page = 0;
  const chosen = new URLSearchParams(location.hash.slice(1));
  const body = make("div");
  const isSolo = list.matches[0]?.seats.length === 1;

  /** @type {(key: string, label: string, choices: [string | number, string][]) => HTMLElement} */
  function filter(key, label, choices) {
    const options = [["", "any"], ...choices].map(([value, text]) =>
      make("option", { value, selected: chosen.get(key) === `${value}` }, text),
    );
    const select = make("select", { id: key }, ...options);
    select.addEventListener("change", () => {
      chosen.set(key, select.value);
      history.replaceState(null, "", `#${chosen}`);
      turnTo(0);
    });
    return make("label", {}, `${label} `, select);
  }

  /** @param {MatchRow} match */
  function passes(match) {
    const [agent, opponent, result] = [
      `${only ?? chosen.get("agent") ?? ""}`,
      chosen.get("opponent"),
      chosen.get("result"),
    ];
    const own = match.seats.filter((seat) => !agent || seat.agent === +agent);
    if (own.length === 0 || (opponent && !match.seats.some((seat) => seat.agent === +opponent))) {
      return false;
    }
    return (
      !result ||
      (result === "forfeit"
        ? own.some((seat) => seat.verdict !== "ok")
        : resultFor(match, agent ? +agent : -1) === result)
    );
  }

  /** @param {MatchRow} match */
  const row = (match) => [
    match.round,
    make(
      "span",
      {},
      ...match.seats.flatMap((seat, index) => [
        index > 0 && make("small", {}, " against "),
        make(
          "span",
          { class: !isSolo && resultFor(match, seat.agent) === "won" ? "winner" : "" },
          agentLink(root, list.agents, seat.agent),
        ),
        seat.verdict !== "ok" && make("span", { class: "badge" }, seat.verdict),
      ]),
    ),
    match.seats.map((seat) => figure(seat.score)).join(" : "),
    match.seats.map((seat) => duration(seat.think_ms)).join(" : "),
    match.open
      ? make("a", { class: "watch", href: `${root}matches/${match.id}.html` }, "Watch")
      : make("small", {}, "once all have played it"),
  ];

  /** @param {number} wanted */
  function turnTo(wanted) {
    const found = list.matches.filter(passes);
    const pages = Math.max(1, Math.ceil(found.length / MATCHES_A_PAGE));
    page = Math.min(wanted, pages - 1);
    fill(
      body,
      table(
        "matches",
        ["Round", "Agents", "Score", "Thinking", "Replay"],
        found.slice(page * MATCHES_A_PAGE, (page + 1) * MATCHES_A_PAGE).map(row),
      ),
      make(
        "div",
        { class: "transport" },
        make("button", { disabled: page === 0, onclick: () => turnTo(page - 1) }, "Previous"),
        make(
          "button",
          { id: "next", disabled: page + 1 === pages, onclick: () => turnTo(page + 1) },
          "Next",
        ),
        make(
          "span",
          { id: "count", class: "faint" },
          `${figure(found.length)} matches, page ${page + 1} of ${pages}`,
        ),
      ),
    );
  }

  const names = /** @type {[number, string][]} */ ([...list.agents.entries()]).sort((a, b) =>
    a[1].localeCompare(b[1]),
  );
  const results = isSolo ? ["forfeit"] : ["won", "drawn", "lost", "forfeit"];
  const filters = make(
    "div",
    { class: "filters" },
    only === null && filter("agent", "Agent", names),
    !isSolo && filter("opponent", "Opponent", names),
    filter(
      "result",
      "Result",
      results.map((each) => [each, each]),
    ),
  );
  turnTo(0);
  return {
    element: card("Matches", filters, body),
    /** @param {MatchList} news */
    update(news) {
      list = news;
      turnTo(page);
    },
  };
}

/** @param {Row} row */
function agentSummary(row) {
  const causes = Object.entries(row.forfeit_causes).map(([cause, count]) => `${count} ${cause}`);
  const rated = row.wins !== undefined;
  /** @type {[string, string | false][]} */
  const facts = [
    ["Rank", `${row.rank}`],
    ["Games", figure(row.games)],
    ["Won–drawn–lost", rated && `${row.wins}–${row.draws}–${row.losses}`],
    ["Elo", rated && withError(row.elo, row.elo_error, 0)],
    ["Mean score", withError(row.mean_score, row.score_error, scoreDigits([row]))],
    ["Thinking a game", duration(row.think_ms / (row.games || 1))],
    ["Forfeits", causes.join(", ") || "none"],
  ];
  return [
    make("h1", {}, make("bdi", {}, row.agent), " ", make("small", {}, row.marks.join(", "))),
    make(
      "dl",
      { class: "facts" },
      ...facts.map(
        ([name, value]) => value && make("div", {}, make("dt", {}, name), make("dd", {}, value)),
      ),
    ),
  ];
}
