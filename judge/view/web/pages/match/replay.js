// A match to study, with its timeline, review and charts.

/** How many of the largest misses a review marks. */
const MARKED_MISSES = 6;
const MARK_PIXELS = 24;

const hasMomentInAddress = () => (address.number("turn") ?? address.number("round")) !== null;

/** The keys and the address of a replay, also on the projector. @type {(playhead: Playhead, more?: Keys) => void} */
function usePlayback(playhead, more = {}) {
  const wanted = Number(address.text("speed"));
  playhead.speed = SPEEDS.includes(wanted) ? wanted : 1;
  const shift = (/** @type {number} */ by) => () => {
    const speed = SPEEDS[SPEEDS.indexOf(Number(address.text("speed") || 1)) + by];
    address.replace({ speed: speed ?? playhead.speed });
  };
  useKeys(() => ({
    " ": () => playhead.playOrPause(),
    ArrowRight: () => playhead.stepForward(),
    ArrowLeft: () => playhead.stepBack(),
    PageDown: () => playhead.seek(playhead.index + 10),
    PageUp: () => playhead.seek(playhead.index - 10),
    Home: () => playhead.seek(0),
    "+": shift(1),
    "=": shift(1),
    "-": shift(-1),
    ...more,
  }));
  // If the turn in the address is not the one that this hook wrote, the user has changed it.
  const written = useRef(/** @type {number | null | undefined} */ (undefined));
  useLayoutEffect(() => {
    const unit = address.number("round") === null ? "turn" : "round";
    const asked = address.number(unit);
    const isNew = asked !== written.current || (asked !== null && unit !== playhead.unit);
    if (isNew && (asked !== null || written.current !== undefined)) {
      playhead.seek(playhead.indexOfNumber(asked ?? 0, unit));
    }
    const isFollowing = playhead.followsLive && playhead.isPlaying;
    written.current = isFollowing ? null : playhead.numberAt(playhead.index) || null;
    address.replace({ turn: null, round: null, [playhead.unit]: written.current });
  });
}

/** @param {Playhead} playhead */
function playButton(playhead) {
  const label = playhead.isPlaying ? "Pause" : "Play";
  return button("play", label, () => playhead.playOrPause(), "primary");
}

/** @param {Playhead} playhead */
function speedChoice(playhead) {
  /** @type {[number, string][]} */
  const speeds = SPEEDS.map((speed) => [speed, `${speed}×`]);
  return choice("speed", "Speed", playhead.speed, speeds, (speed) => address.replace({ speed }));
}

/** In a game with secrets: the seat whose view the address asks for, and the list to choose from. @param {Story} story */
function viewChoice({ secrets, agents, seat }) {
  const asked = address.number("view") ?? Infinity;
  const view = secrets ? (seat ?? (asked < agents.length ? asked : undefined)) : undefined;
  /** @type {[number | string, string][]} */
  const views = agents.map(({ name }, each) => [each, `What ${name} sees`]);
  views.unshift(["", "Show everything"]);
  const choose = (/** @type {string} */ chosen) => address.replace({ view: chosen });
  return {
    view,
    list: secrets && seat === undefined && choice("view", "View", view ?? "", views, choose),
  };
}

/** @type {(story: Story, seat: number | null) => Miss[]} */
function largestMisses(story, seat) {
  return story.steps
    .map(({ plays, best }, index) => ({
      index,
      seat: best?.seat ?? plays[0]?.seat,
      missed: missedAt(story, index),
    }))
    .filter((miss) => miss.missed > 0 && (seat === null || miss.seat === seat))
    .sort((a, b) => b.missed - a.missed)
    .slice(0, MARKED_MISSES);
}

/**
 * Marks over the timeline. Those that would overlap are pushed apart.
 * @param {{playhead: Playhead, misses: Miss[]}} props
 */
function Marks({ playhead, misses }) {
  const strip = useRef(/** @type {any} */ (null));
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth(strip.current.clientWidth));
    observer.observe(strip.current);
    return () => observer.disconnect();
  }, []);
  const marks = [
    ...misses.map(({ index, seat, missed }, place) => {
      return { index, seat, kind: "miss", sign: place + 1, what: `missed ${figure(missed)}` };
    }),
    ...forfeitsOf(playhead.story).map(({ index, seat, verdict }) => {
      return { index, seat, kind: "forfeited", sign: "×", what: `forfeits: ${verdict}` };
    }),
  ].sort((a, b) => a.index - b.index);
  let before = -Infinity;
  const buttons = marks.map(({ index, seat, kind, sign, what }, order) => {
    const room = width - MARK_PIXELS * (marks.length - 1 - order);
    before = Math.min(room, Math.max(before + MARK_PIXELS, (width * index) / playhead.last));
    const title = plain(`${playhead.labelAt(index)}: ${playhead.story.agents[seat].name} ${what}`);
    const onClick = () => playhead.seek(index);
    const props = { title, "aria-label": title, onClick, style: { left: `${before}px` } };
    return h("button", { ...props, class: `mark ${kind} seat${seat}` }, sign);
  });
  return h("div", { class: "marks", ref: strip }, buttons);
}

/** The legend of the marks. @type {(playhead: Playhead, misses: Miss[]) => Content} */
function missesCard(playhead, misses) {
  const { story } = playhead;
  /** @type {[string | number, string][]} */
  const seats = story.agents.map(({ name }, seat) => [seat, name]);
  const rows = misses.map(({ index, seat, missed }, place) =>
    h(
      "button",
      { "aria-current": index === playhead.index, onClick: () => playhead.seek(index) },
      h("span", { class: `mark seat${seat}` }, place + 1),
      h("span", {}, `${playhead.labelAt(index)}, `, seatName(story, seat)),
      h("strong", {}, `−${figure(missed)}`),
    ),
  );
  return card(
    "Largest misses",
    box(
      "toolbar",
      choice("misses", "By", address.text("misses"), [["", "anyone"], ...seats], (seat) =>
        address.replace({ misses: seat }),
      ),
      h("span", { class: "key played" }, "played"),
      h("span", { class: "key better" }, "better"),
    ),
    h("div", { id: "miss-list" }, rows.length > 0 ? rows : "No move missed a point."),
  );
}

/** @type {(playhead: Playhead, misses: Miss[], toEnd: () => void, views: Content) => Content} */
function transport(playhead, misses, toEnd, views) {
  const { unit } = playhead;
  const number = playhead.numberAt(playhead.index);
  return box(
    "transport",
    h(Marks, { playhead, misses }),
    h("input", {
      id: "scrub",
      type: "range",
      min: 0,
      max: playhead.last,
      value: playhead.index,
      "aria-label": unit,
      "aria-valuetext": number,
      onInput: (/** @type {any} */ event) => playhead.seek(+event.currentTarget.value),
    }),
    box(
      "toolbar",
      iconButton("first", "Start (Home)", "«", () => playhead.seek(0)),
      iconButton("back", "Back (←)", "‹", () => playhead.stepBack()),
      playButton(playhead),
      iconButton("forward", "Forward (→)", "›", () => playhead.stepForward()),
      iconButton("last", "End (End)", "»", toEnd),
      speedChoice(playhead),
      views,
      h(
        "a",
        { id: "turn", href: address.with({ [unit]: number }), title: `A link to this ${unit}` },
        `${playhead.labelAt(playhead.index)} of ${figure(playhead.numberAt(playhead.last))}`,
      ),
    ),
  );
}

/** @param {{playhead: Playhead}} props */
function Replay({ playhead }) {
  const { story } = playhead;
  // One who goes to the end of a live match follows it from there, until they pause.
  const toEnd = () => {
    playhead.followsLive = playhead.isUnderWay;
    playhead.seek(playhead.last, playhead.isUnderWay ? Infinity : null);
  };
  playhead.followsLive &&= playhead.isPlaying;
  useLayoutEffect(() => {
    playhead.skipsPauses = false;
    if (playhead.isUnderWay && !hasMomentInAddress()) {
      toEnd();
    } else {
      playhead.seek(0);
    }
  }, []);
  usePlayback(playhead, { End: toEnd });
  const seat = address.number("misses");
  const misses = useMemo(() => largestMisses(story, seat), [story.steps, seat]);
  const { view, list } = viewChoice(story);
  return mainBox(
    "player replay",
    seatTiles(playhead),
    h(Stage, { playhead, view }),
    box("beside", caption(playhead)),
    transport(playhead, misses, toEnd, list),
    box(
      "aside",
      card(`This ${playhead.unit}`, h("div", { id: "details" }, turnDetails(playhead))),
      story.steps.some((step) => step.best) && missesCard(playhead, misses),
      h(Charts, { playhead }),
    ),
  );
}
