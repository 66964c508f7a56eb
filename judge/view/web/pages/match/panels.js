// What stands beside the board: the seats, and all that is known of one turn.

/** @type {(story: Story, index: number, seat: number) => number} */
function gainOf({ steps }, index, seat) {
  return steps[index + 1].scores[seat] - steps[index].scores[seat];
}

/** @type {(story: Story, index: number) => number} */
function missedAt(story, index) {
  const { best, plays } = story.steps[index];
  if (best?.reward === undefined) {
    return best?.missed ?? 0;
  }
  return best.reward - gainOf(story, index, plays[0].seat);
}

/** @type {(best: Best, missed: number) => string} */
function reviewText({ by, text, reward = 0, differs }, missed) {
  if (by === undefined) {
    return missed > 0
      ? `Missed ${figure(missed)}: ${text} gives ${signed(reward)}.`
      : "No move scores more at once.";
  }
  const worth = missed > 0 ? `which gains ${figure(missed)} more` : "but that turns out no better";
  return plain(differs ? `${by} prefers ${text}, ${worth}.` : `${by} agrees.`);
}

/** The forfeits of a list of steps, which is searched only once. @type {WeakMap<Step[], (Play & {index: number})[]>} */
const knownForfeits = new WeakMap();

/** @param {Story} story */
function forfeitsOf({ steps }) {
  const forfeits =
    knownForfeits.get(steps) ??
    steps.flatMap(({ plays }, index) =>
      plays.filter((play) => play.verdict).map((play) => ({ ...play, index })),
    );
  knownForfeits.set(steps, forfeits);
  return forfeits;
}

/** @type {(story: Story, seat: number) => Content} */
function seatName({ agents }, seat) {
  return h("bdi", { class: `name seat${seat}` }, agents[seat].name);
}

/** @param {Story} story */
function outcomeText(story) {
  const text = [story.steps.at(-1)?.scene?.ending, resultText(story)].filter(Boolean).join(" ");
  return story.void ? "This match is void, and does not count." : text;
}

/** @param {Story} story */
function resultText({ agents, result, steps, live }) {
  if (!result) {
    return live ? "Waiting for the next move…" : "The match has no result: its log was cut off.";
  }
  const first = agents.filter(
    (_, seat) => result[seat].rank === 1 && result[seat].verdict === "ok",
  );
  if (agents.length === 1) {
    return `${agents[0].name} ${first.length ? "scores" : "forfeits with"} ${figure(steps[steps.length - 1].scores[0])}.`;
  }
  const names = first.map(({ name }) => name).join(" and ");
  return first.length ? `${names} ${first.length > 1 ? "draw" : "wins"}.` : "Every seat forfeits.";
}

/** The scores at the step that is shown. It tells nothing of later steps. @param {Playhead} playhead */
function seatTiles({ story, index, isUnderWay }) {
  const { scores, plays } = story.steps[index];
  const tiles = story.agents.map(({ name, marks }, seat) => {
    const forfeit = forfeitsOf(story).find((play) => play.seat === seat && play.index <= index);
    const isOwn = seat === story.seat;
    const isAsked = isOwn && isUnderWay && plays.length === 0 && typeof story.asked === "number";
    const labels = [story.steps[0].scene?.frame?.sides?.[seat], ...(isOwn ? ["you"] : marks)];
    const isMoving = isAsked || plays.some((play) => play.seat === seat);
    return box(
      `seat seat${seat} ${isMoving ? "moving" : ""} ${forfeit ? "out" : ""}`,
      bdi(name),
      h("strong", {}, figure(scores[seat])),
      h("small", {}, forfeit ? `forfeits: ${forfeit.verdict}` : labels.filter(Boolean).join(", ")),
    );
  });
  return box("seats", tiles);
}

/** Whether the seat whose view is shown could not know of a play. @type {(playhead: Playhead, play: Play) => boolean} */
function isHidden({ view }, { seat, secret }) {
  return view !== undefined && view !== seat && secret === true;
}

/** A line for each play of a step. @type {(playhead: Playhead, index: number) => Content[]} */
function moveLines(playhead, index) {
  const { story, renderer } = playhead;
  return story.steps[index].plays.map((play) => {
    const gain = gainOf(story, index, play.seat);
    const words = isHidden(playhead, play) ? "moves in secret" : play.text;
    return h(
      "p",
      { class: play.verdict ? "move bad" : "move" },
      seatName(story, play.seat),
      play.verdict ? ` forfeits: ${play.verdict}` : ` ${words} `,
      !play.verdict &&
        (renderer?.explain?.(playhead.sceneAt(index)) ??
          (!story.relayed && h("strong", {}, signed(gain)))),
    );
  });
}

/** The text that stays next to the board: the moves of this step, or the result. @param {Playhead} playhead */
function caption(playhead) {
  const { story, index, last, fault } = playhead;
  const { best } = story.steps[index];
  const missed = missedAt(story, index);
  return box(
    "caption",
    index === last && h("p", { class: story.result ? "outcome" : "faint" }, outcomeText(story)),
    moveLines(playhead, index),
    best &&
      h("p", { class: missed > 0 ? "review missed" : "review faint" }, reviewText(best, missed)),
    fault !== "" && h("p", { class: "forfeit" }, `The renderer's animation failed: ${fault}`),
  );
}

/** A program's output. It starts scrolled to its end, where a traceback names the error. @param {{text: string}} props */
function Printed({ text }) {
  const pane = useRef(/** @type {any} */ (null));
  useLayoutEffect(() => pane.current.scrollTo(0, pane.current.scrollHeight), [text]);
  return useMemo(() => h("pre", { ref: pane, tabindex: 0 }, terminalText(text)), [text]);
}

/** @type {(story: Story, play: Play) => Content} */
function forfeitNotice(story, { seat, verdict, detail = "" }) {
  const [cause, ...output] = detail.split("\n");
  return box(
    "forfeit",
    h("p", {}, h("strong", {}, bdi(story.agents[seat].name), ` forfeits: ${verdict}`)),
    h("p", {}, terminalText(cause)),
    output.length > 0 && h(Printed, { text: output.join("\n") }),
  );
}

/** @param {Record<string, number>} numbers */
function numbersText(numbers) {
  const pairs = Object.entries(numbers).map(([name, value]) => `${name} ${figure(value, 3)}`);
  return plain(pairs.join(", "));
}

/** The times, notes, forfeits and output of the step that is shown. @param {Playhead} playhead */
function turnDetails({ story, index, last, view }) {
  const { plays, best } = story.steps[index];
  const quote = (/** @type {string} */ note) =>
    h("blockquote", { class: "note" }, terminalText(note));
  const time = (/** @type {number} */ ms) => (ms < 1 ? `${figure(ms, 3)} ms` : duration(ms));
  const isKnown = (/** @type {{seat: number}} */ { seat }) => view === undefined || view === seat;
  const moves = plays
    .filter((play) => play.ms !== undefined && isKnown(play))
    .map(({ seat, text, ms = 0, note, numbers }) => [
      h("p", {}, seatName(story, seat), ` ${text} `, h("small", {}, `in ${time(ms)}`)),
      note && quote(note),
      numbers && remark(numbersText(numbers)),
    ]);
  const opinion = best?.note ? [quote(`${best.by}: ${best.note}`)] : [];
  const forfeits = forfeitsOf(story)
    .filter((play) => play.index === index || index === last)
    .map((play) => forfeitNotice(story, play));
  // What is printed at start-up goes with the first step, and what follows the last turn with the last.
  const after = story.steps[index - 1]?.plays.at(-1)?.turn ?? -Infinity;
  const until = plays.at(-1)?.turn ?? Infinity;
  const outputs = story.outputs
    .filter((output) => output.turn > after && output.turn <= until && isKnown(output))
    .map(({ seat, text, dropped }) => {
      const gap = dropped > 0 && `, after ${counted(dropped, "byte")} that the log left out`;
      const heading = h("small", {}, bdi(story.agents[seat].name), " printed", gap);
      return box("output", heading, h(Printed, { text }));
    });
  const parts = [...forfeits, ...moves, ...opinion, ...outputs];
  return parts.length > 0 ? parts : remark("No notes and no output.");
}
