// A person's seat. The judge says when it is their turn, and checks each move before it counts.

/** @type {[number, string][]} */
const ANIMATION_SPEEDS = [
  [1, "slow"],
  [2, "normal"],
  [4, "fast"],
  [TOP_SPEED, "off"],
];

/** @type {(what: string, body?: object) => Promise<Response | null>} */
const tellJudge = (what, body) =>
  fetch(what, { method: "POST", body: JSON.stringify(body ?? {}) }).catch(() => null);

/**
 * Stores this page, which now holds the result, for service_worker.js to give to a reload. Then the judge may
 * exit. Browsers allow that only on loopback or with TLS; elsewhere the judge stays for a while.
 */
async function storeResult() {
  if (isSecureContext) {
    await navigator.serviceWorker.register("service_worker.js");
    await navigator.serviceWorker.ready;
    await (await caches.open("result")).add("./");
    await tellJudge("stored");
  }
}

/** What a renderer needs to let a person play. @implements {Controls} */
class SeatControls {
  /** The turn for which a move has been sent. @type {number | null | undefined} */
  answered = null;
  /** Why the move of that turn did not count. @type {{turn: unknown, text: string} | null} */
  problem = null;
  /** @type {Keys} */
  keys = {};
  /** Whether the judge has stopped answering. */
  isCutOff = false;

  /** @param {Playhead} playhead */
  constructor(playhead) {
    this.playhead = playhead;
  }

  // These are fields, so that a renderer may take them out of the object.

  isOpen = () => {
    const { story, index, last } = this.playhead;
    return (
      !this.isCutOff &&
      typeof story.asked === "number" &&
      story.asked !== this.answered &&
      index === last
    );
  };

  legal = () => this.playhead.story.legal ?? [];

  skip = () => {
    if (this.playhead.isMoving) {
      this.playhead.seek(this.playhead.last, Infinity);
    }
  };

  ready = async () => {
    for (; !this.isOpen() && !this.playhead.story.result; await sleep(5)) {
      this.skip();
    }
    return this.isOpen();
  };

  submit = async (/** @type {unknown} */ action) => {
    if (!this.isOpen()) {
      this.skip();
      return;
    }
    const turn = (this.answered = this.playhead.story.asked);
    this.problem = null;
    this.playhead.onChange();
    const response = await tellJudge("move", { turn, action });
    if (!response?.ok) {
      // If the move did count and only the answer was lost, the next turn takes this notice away.
      const text = (await response?.text()) ?? "The move did not reach the judge. Try it again.";
      this.problem = { turn, text };
      this.answered = null;
      if (this.isOpen()) {
        this.playhead.seek(this.playhead.last, Infinity);
      }
    }
  };

  preview = async (/** @type {unknown} */ action) => {
    const response = await tellJudge("preview", { turn: this.playhead.story.asked, action });
    return response?.ok ? response.json() : null;
  };
}

/** For a game whose renderer takes no moves. @param {Controls} controls */
function typedControl({ submit, legal }) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const onSubmit = (event) => {
    event.preventDefault();
    const { value } = event.currentTarget.move;
    const typed = value.trim();
    const alike = legal().filter(([, name]) => name.toLowerCase() === typed.toLowerCase());
    const named = alike.find(([, name]) => name === typed) ?? alike[0];
    event.currentTarget.reset();
    try {
      submit(named ? named[0] : JSON.parse(value));
    } catch {
      submit(value);
    }
  };
  const label = "A move's name, or its JSON";
  return build(
    h(
      "form",
      { class: "toolbar typed", onSubmit },
      h("input", { name: "move", "aria-label": label, placeholder: label, autocomplete: "off" }),
      h("button", { class: "primary" }, "Move"),
    ),
  );
}

/** The time left for this move. @param {{story: Story}} props */
function Countdown({ story }) {
  const refresh = useRefresh();
  const end = useMemo(() => performance.now() + (story.clock_ms ?? 0), [story]);
  useEffect(() => {
    const timer = setInterval(refresh, 100);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, end - performance.now()) / 1000;
  const isRunning = typeof story.clock_ms === "number";
  return h(
    "strong",
    { id: "clock", role: "timer", class: isRunning && seconds < 5 ? "bad" : "" },
    isRunning ? `${figure(seconds, 1, 1)} s` : "Clock stopped",
  );
}

/** @type {(playhead: Playhead, controls: SeatControls) => string} */
function seatStatus({ story, isMoving, hasEnded }, controls) {
  if (hasEnded) {
    return outcomeText(story);
  }
  if (controls.isCutOff) {
    return "The judge has stopped";
  }
  if (controls.isOpen()) {
    return "Your move";
  }
  const waiting = story.agents.length > 1 ? "Waiting for the others…" : "…";
  return isMoving ? "Showing the moves…" : waiting;
}

/** A button for each legal move, in a game that lists them. @param {Controls} controls */
function legalButtons({ legal, submit }) {
  const buttons = legal().map(([action, name]) =>
    h("button", { onClick: () => submit(action) }, name),
  );
  return h("div", { id: "legal", class: "toolbar" }, buttons);
}

/** @param {{playhead: Playhead, trouble: string}} props */
function Seat({ playhead, trouble }) {
  const { story, index, last, isMoving, hasEnded } = playhead;
  const controls = useMemo(() => new SeatControls(playhead), []);
  controls.isCutOff = trouble !== "";
  const panel = useRef(/** @type {any} */ (null));
  const control = useRef(/** @type {any} */ (null));
  const seat = story.seat ?? 0;
  playhead.speed = address.number("animation") || 2;
  useLayoutEffect(() => {
    playhead.skipsPauses = true;
    playhead.seek(last, Infinity);
    panel.current.replaceChildren(control.current);
  }, []);
  // The judge starts the person's clock only when the page has shown all the moves.
  useLayoutEffect(() => {
    if (playhead.index === playhead.last && !story.result) {
      tellJudge(`shown?rounds=${last}`);
    }
  }, [index === last, last]);
  useKeys(() => (playhead.hasEnded ? {} : { Escape: controls.skip, ...controls.keys }));

  const onRenderer = (/** @type {Renderer} */ renderer) =>
    (control.current = renderer.control?.(controls) ?? typedControl(controls));
  const problem = controls.problem?.turn === story.asked && controls.problem?.text;
  const recent = isMoving ? index : index - 1;
  const ownRecent =
    !isMoving && story.agents.length === 2 && story.steps[recent]?.plays.length === 1;
  return mainBox(
    `player playing ${controls.isOpen() ? "open" : ""}`,
    seatTiles(playhead),
    h(
      "div",
      { class: "skips", onClick: controls.skip },
      h(Stage, { playhead, view: seat, onRenderer }),
    ),
    box(
      "beside",
      box(
        "toolbar status",
        h("strong", { id: "status", role: "status" }, seatStatus(playhead, controls)),
        isMoving && button("skip", "Skip", controls.skip),
        story.clocked && !hasEnded && !controls.isCutOff && h(Countdown, { story }),
        !story.result && h("span", { id: "remaining" }, story.remaining || `Round ${last + 1}`),
      ),
    ),
    box(
      "transport prompt",
      h("div", { ref: panel, hidden: hasEnded }),
      controls.isOpen() && legalButtons(controls),
      hasEnded && linkButton("watch", "#mode=replay", "Watch the replay"),
      problem && h("p", { class: "forfeit", role: "alert" }, problem),
    ),
    box(
      "aside",
      card(
        ["You play as ", seatName(story, seat), story.agents.length > 1 && `, in seat ${seat}`],
        paragraph("goal", story.goal, story.external && goalOf(story)),
        choice("speed", "Animations", playhead.speed, ANIMATION_SPEEDS, (animation) =>
          address.replace({ animation }),
        ),
      ),
      recent >= 0 &&
        card(
          "Last moves",
          ownRecent && recent > 0 && moveLines(playhead, recent - 1),
          moveLines(playhead, recent),
          hasEnded && forfeitsOf(story).map((play) => forfeitNotice(story, play)),
        ),
    ),
  );
}

/** What follows an external game's summary. @param {Story} story */
function goalOf({ goal, higher_is_better }) {
  const stop = !goal ? "" : /[.!?。]$/.test(goal) ? " " : ". ";
  return `${stop}A ${higher_is_better ? "higher" : "lower"} score is better.`;
}
