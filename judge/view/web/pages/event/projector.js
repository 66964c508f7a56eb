// An event on a projector. Results are revealed one at a time: a knockout tie by tie, after its
// games have been watched, and any other event from the last place shown up to the first.
//
// The address holds `shown`, the number of results revealed, and `game`, while one is watched.

const PLACES_PROJECTED = 10;
const MOST_PAST_TIES = 4;

/** The ties that have games, in the order of play. @param {Tie[][]} bracket */
const contestedTies = (bracket) => bracket.flat().filter((tie) => tie.agents.length > 1);

/** The bracket as far as the audience may know it. @type {(event: ProjectorData, shown: number) => Content} */
function revealedBracket({ agents, bracket, table }, shown) {
  const contested = contestedTies(bracket);
  const hidden = new Set(contested.slice(shown));
  const isDouble = table.format === "double-knockout";
  const roundNow = bracket.findIndex((ties) => ties.includes(contested[shown]));
  // Who stands in a later round tells how the earlier ties ended.
  /** @type {Map<number, number>} */
  const knownUntil = new Map();
  for (const [index, ties] of bracket.entries()) {
    const waiting = ties.filter((tie) => hidden.has(tie)).flatMap((tie) => tie.agents);
    waiting.forEach((agent) => knownUntil.set(agent, knownUntil.get(agent) ?? index + 1));
  }
  // In a double knockout, even the number of rounds tells who won the first final.
  const rounds = isDouble && roundNow >= 0 ? bracket.slice(0, roundNow + 1) : bracket;
  // Large rounds make room for the rest, once a result of a later round is shown.
  const roundShown = bracket.findIndex((ties) => ties.includes(contested[shown - 1]));
  const isPast = (/** @type {number} */ index) => index < roundShown;
  const columns = rounds.map((ties, index) =>
    isPast(index) && ties.length > MOST_PAST_TIES ? [] : ties,
  );
  return bracketColumns(columns, isDouble, (tie, round, pairing) => {
    const isKnown = (/** @type {number} */ agent) => round <= (knownUntil.get(agent) ?? Infinity);
    const isDecided = !hidden.has(tie) && tie.agents.length > 1;
    // Agents stand in the order of their seeds, which would hint at those not yet known.
    const sides = [...tie.agents.entries()].sort((a, b) => +isKnown(b[1]) - +isKnown(a[1]));
    const name = (/** @type {number} */ agent) => bdi(isKnown(agent) ? agents[agent] : "?");
    return h(
      "div",
      { key: pairing, class: tie === contested[shown] ? "tie now" : "tie" },
      sides.map(([side, agent]) => tieSide(tie, side, name(agent), isDecided)),
      isDecided && tie.decided_by && h("small", {}, tie.decided_by),
    );
  });
}

/** @type {(rows: Row[], shown: number) => Content} */
function revealedPlaces(rows, shown) {
  const value = (/** @type {Row} */ row) => (isRated(row) ? row.points : row.mean_score);
  const format = columnFormat(rows.map(value));
  const items = rows.map((row, place) => {
    const isShown = place >= rows.length - shown;
    return h(
      "li",
      { class: isShown ? "revealed" : "" },
      h("b", {}, isShown ? row.rank : place + 1),
      bdi(isShown ? row.agent : "?"),
      h("span", {}, isShown && format(value(row))),
    );
  });
  return h("ol", { id: "places" }, items);
}

/** A match in a frame, so that the page stays in full screen. @param {{src: string}} props */
function MatchFrame({ src }) {
  const onLoad = (/** @type {any} */ event) => event.currentTarget.contentWindow.focus();
  useLayoutEffect(() => () => window.focus(), []);
  return h("iframe", { src: useRef(src).current, title: "The match", onLoad });
}

/** @param {{root: string, data: ProjectorData}} props */
function ProjectorPage({ root, data }) {
  const { game: gameName, stage, standings } = data.table;
  useTitle(`Projector · ${gameName}`);
  const ties = contestedTies(data.bracket);
  const places = standings.slice(0, PLACES_PROJECTED);
  const total = data.bracket.length > 0 ? ties.length : places.length;
  const shown = Math.min(address.number("shown") ?? 0, total);
  const tie = ties.at(shown);
  const game = tie ? address.number("game") : null;
  const watched = game === null ? undefined : tie?.games?.[game];

  const canReveal = shown < total && tie?.winner !== null;
  const reveal = () => canReveal && address.replace({ shown: shown + 1, game: null });
  const back = () => address.replace({ shown: Math.max(0, shown - +(game === null)), game: null });
  const nextStage = data.table.stages.findIndex(({ name }) => name === stage) + 2;
  const onward =
    shown === total &&
    nextStage <= data.stages_begun &&
    `${root}../${nextStage}/projector.html${address.with({ shown: null, game: null })}`;
  const goOn = () =>
    tie ? address.replace({ game: game ?? 0 }) : onward ? location.assign(onward) : reveal();
  useLayoutEffect(() => {
    if (game !== null && !watched) {
      reveal();
    }
    document.querySelector(".tie.now")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [game, watched, canReveal, shown]);
  useKeys(() => ({ " ": goOn, ArrowRight: reveal, ArrowLeft: back, f: toggleFullScreen }));
  useWindowEvent("message", ({ source, data: message }) => {
    /** @type {Record<string, () => void>} */
    const commands = {
      next: () => address.replace({ game: (game ?? 0) + 1 }),
      leave: () => address.replace({ game: null }),
      "full screen": toggleFullScreen,
    };
    if (source === frames[0]) {
      address.replace({ speed: message.speed });
      commands[message.agon]?.();
    }
  });

  const champion = data.table.finished && shown === total && total > 0 && standings[0];
  const leaders = standings.filter((row) => row.rank === 1).map((row) => row.agent);
  const banner = champion
    ? `${leaders.join(" and ")} ${leaders.length > 1 ? "share first place" : "wins"}`
    : game !== null
      ? "Waiting for the next game…"
      : (tie?.agents.map((agent) => data.agents[agent]).join(" against ") ??
        (!data.table.finished && "The standings so far"));
  return mainBox(
    "projector",
    h("h1", {}, gameName, stage && ` · ${stage}`),
    h("p", { id: "banner", role: "status" }, banner),
    box(
      "field",
      data.bracket.length > 0 ? revealedBracket(data, shown) : revealedPlaces(places, shown),
    ),
    data.bracket.length === 0 && data.running.length > 0 && runningList(root, data, "#mode=show"),
    h(
      "div",
      { class: "toolbar", inert: !!watched },
      iconButton("back", "Hide the last result (←)", "‹", back),
      tie && button("go-on", "Watch (Space)", goOn, "primary"),
      h(
        "button",
        { id: "reveal", class: tie ? "" : "primary", "aria-disabled": !canReveal, onClick: reveal },
        "Reveal (→)",
      ),
      onward && linkButton("next-stage", onward, "Next stage (Space)"),
      button("full-screen", "Full screen (F)", toggleFullScreen),
      data.bracket.length === 0 && linkTo(`${root}matches.html#mode=show`, "Choose a match"),
      stageLinks(root, data, "projector.html"),
      h("a", { class: "leave", href: `${root}index.html` }, "Leave, and show all results"),
      data.organiser && h("span", { class: "badge" }, "Organiser"),
    ),
    watched &&
      h(MatchFrame, {
        key: watched,
        src: `${root}matches/${watched}.html#mode=show&game=${(game ?? 0) + 1}&speed=${Number(address.text("speed")) || 1}`,
      }),
  );
}
