// What stands beside the board: the seats, and all that is known of one turn.

/** How many of the largest misses a review marks. */
const MARKED_MISSES = 6;

/** @type {(story: Story, index: number, seat: number) => number} */
function gainOf({ steps }, index, seat) {
  return steps[index + 1].scores[seat] - steps[index].scores[seat];
}

/** @type {(story: Story, index: number) => number} */
function missedAt(story, index) {
  const { best, plays } = story.steps[index];
  return best ? best.reward - gainOf(story, index, plays[0].seat) : 0;
}

/** @param {Story} story */
function largestMisses(story) {
  const misses = story.steps.map((_, index) => ({ index, missed: missedAt(story, index) }));
  return misses
    .filter(({ missed }) => missed > 0)
    .sort((a, b) => b.missed - a.missed)
    .slice(0, MARKED_MISSES);
}

/** @param {Story} story */
function outcomeText({ agents, result, steps }) {
  if (!result) {
    return "The match has no result: it is still going on, or was cut off.";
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

/** @type {(story: Story, index: number) => HTMLElement[]} */
function seatTiles(story, index) {
  const { scores, plays } = story.steps[index];
  return story.agents.map(({ name, marks }, seat) =>
    make(
      "div",
      { class: `seat seat${seat} ${plays.some((play) => play.seat === seat) ? "moving" : ""}` },
      make("bdi", {}, name),
      make("strong", {}, figure(scores[seat])),
      make("small", {}, marks.join(", ")),
    ),
  );
}

/** @type {(story: Story, play: Play) => HTMLElement} */
function forfeitNotice(story, { seat, verdict, detail }) {
  return make(
    "div",
    { class: "forfeit" },
    make("strong", {}, make("bdi", {}, story.agents[seat].name), ` forfeits: ${verdict}`),
    make("pre", {}, detail),
  );
}

/** @type {(story: Story, index: number) => Content[]} */
function turnDetails(story, index) {
  const { plays, best } = story.steps[index];
  const moves = plays.flatMap((play) => {
    if (play.verdict) {
      return [forfeitNotice(story, play)];
    }
    const gain = gainOf(story, index, play.seat);
    return [
      make(
        "p",
        {},
        make("bdi", { class: `name seat${play.seat}` }, story.agents[play.seat].name),
        ` ${play.text} `,
        !story.relayed && make("strong", {}, `${gain < 0 ? "" : "+"}${figure(gain)}`),
        play.ms !== undefined && make("small", {}, ` in ${duration(play.ms)}`),
      ),
      play.note ? make("blockquote", { class: "note" }, play.note) : undefined,
    ];
  });
  const missed = missedAt(story, index);
  const review =
    best &&
    make(
      "p",
      { class: "review" },
      missed > 0
        ? `Missed ${figure(missed)}: ${best.text} gives +${figure(best.reward)}.`
        : "No move scores more at once.",
    );
  const ending =
    plays.length > 0
      ? []
      : [
          make(
            "p",
            { class: "outcome" },
            story.seat === undefined || story.result ? outcomeText(story) : "The game is on.",
          ),
          ...story.steps
            .flatMap((step) => step.plays.filter((play) => play.verdict))
            .map((play) => forfeitNotice(story, play)),
        ];
  // What is printed at start-up goes with the first step, and what follows the last turn with the last.
  const after = story.steps[index - 1]?.plays.at(-1)?.turn ?? -Infinity;
  const until = plays.at(-1)?.turn ?? Infinity;
  const outputs = story.outputs
    .filter(({ turn }) => turn > after && turn <= until)
    .map(({ seat, text, dropped }) =>
      make(
        "div",
        { class: "output" },
        make(
          "small",
          {},
          make("bdi", {}, story.agents[seat].name),
          " printed",
          dropped > 0 && `, after ${figure(dropped)} bytes that were dropped`,
        ),
        make("pre", {}, text),
      ),
    );
  return [...moves, review, ...ending, ...outputs];
}
