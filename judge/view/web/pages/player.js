// The one player for all games. It holds no rules: every position comes from the judge.

/** For a game with no renderer: the position as the terminal would show it. @returns {Renderer} */
function textRenderer() {
  const element = make("pre", { class: "text-board" });
  return { element, draw: (scene) => fill(element, scene?.text), animate: async () => {} };
}

class Player {
  index = 0;
  playing = false;
  /** Changes at every seek, which tells an animation under way that it is outdated. */
  epoch = 0;

  /** @param {Story} story */
  constructor(story) {
    this.story = story;
    const builtIn = Object.hasOwn(renderers, story.game) ? renderers[story.game] : textRenderer;
    this.renderer = (story.external ? externalRenderer : builtIn)(story.options, story);
    const jump = (/** @type {number} */ index) => this.jump(index);
    this.charts = [
      timeChart("score-chart", "Score by turn", jump),
      timeChart("time-chart", "Thinking time by turn", jump),
    ];
    this.seats = make("div", { class: "seats" });
    this.details = make("div", { id: "details" });
    this.marks = make("div", { class: "marks" });
    this.link = make("a", { id: "turn", title: "A link to this turn" });
    this.scrub = make("input", {
      id: "scrub",
      type: "range",
      min: 0,
      "aria-label": "Turn",
      oninput: () => jump(+this.scrub.value),
    });
    this.speed = make(
      "select",
      { id: "speed", "aria-label": "Speed" },
      ...[0.5, 1, 2, 4, 16, 64].map((value) =>
        make("option", { value, selected: value === 1 }, `${value}×`),
      ),
    );
    this.toggle = make(
      "button",
      { id: "play", class: "primary", onclick: () => this.playOrPause() },
      "Play",
    );
    this.prompt = make("div", { class: "prompt" });
    this.element = this.layout();
  }

  get last() {
    return this.story.steps.length - 1;
  }

  layout() {
    /** @type {(id: string, label: string, sign: string, onclick: () => void) => HTMLElement} */
    const button = (id, label, sign, onclick) =>
      make("button", { id, onclick, title: label, "aria-label": label }, sign);
    const transport = make(
      "div",
      { class: "transport" },
      button("first", "Start (Home)", "«", () => this.jump(0)),
      button("back", "Back (←)", "‹", () => this.jump(this.index - 1)),
      this.toggle,
      button("forward", "Forward (→)", "›", () => this.stepForward()),
      button("last", "End (End)", "»", () => this.jump(this.last)),
      this.speed,
      this.link,
    );
    return make(
      "div",
      { class: "player" },
      this.seats,
      make(
        "div",
        { class: "stage" },
        this.renderer.element,
        this.prompt,
        make("div", { class: "timeline" }, this.marks, this.scrub),
        transport,
      ),
      make(
        "div",
        { class: "aside" },
        card("Score", this.charts[0].element),
        card("Thinking time, ms", this.charts[1].element),
        card("This turn", this.details),
      ),
    );
  }

  /** Call it once the element is in the document. */
  start() {
    this.refresh();
    const followLink = () => {
      const turn = Number(/^#turn=(\d+)$/.exec(location.hash)?.[1] ?? 0);
      this.pause();
      this.seek(
        this.story.steps.findIndex(({ plays }) => (plays.at(-1)?.turn ?? Infinity) >= (turn || -1)),
      );
    };
    followLink();
    addEventListener("hashchange", followLink);
    addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    /** @type {(change: number) => void} */
    const shift = (change) => {
      this.speed.selectedIndex = Math.max(
        0,
        Math.min(this.speed.length - 1, this.speed.selectedIndex + change),
      );
    };
    /** @type {Record<string, () => void>} */
    const keys = {
      " ": () => this.playOrPause(),
      ArrowRight: () => this.stepForward(),
      ArrowLeft: () => this.jump(this.index - 1),
      PageDown: () => this.jump(this.index + 10),
      PageUp: () => this.jump(this.index - 10),
      Home: () => this.jump(0),
      End: () => this.jump(this.last),
      "+": () => shift(1),
      "-": () => shift(-1),
    };
    const isTheControls =
      (event.key === " " && event.target instanceof HTMLButtonElement) ||
      (event.target instanceof HTMLInputElement && event.target.type === "text");
    if (
      keys[event.key] &&
      !(event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey || isTheControls)
    ) {
      event.preventDefault();
      keys[event.key]();
    }
  }

  /** Draws what depends on the whole story. */
  refresh() {
    const { agents, steps } = this.story;
    this.scrub.max = `${this.last}`;
    this.charts[0].show(
      agents.map((_, seat) => steps.map(({ scores }, x) => ({ x, y: scores[seat] }))),
      this.last,
    );
    this.charts[1].show(
      agents.map((_, seat) =>
        steps.flatMap(({ plays }, x) =>
          plays
            .filter((play) => play.seat === seat && !play.verdict)
            .map((play) => ({ x, y: play.ms ?? 0 })),
        ),
      ),
      this.last,
    );
    fill(
      this.marks,
      ...largestMisses(this.story).map(({ index, missed }) => {
        const label = `Turn ${index} missed ${missed} points`;
        const mark = make("button", {
          class: "miss",
          title: label,
          "aria-label": label,
          onclick: () => this.jump(index),
        });
        mark.style.left = `${(100 * index) / this.last}%`;
        return mark;
      }),
    );
  }

  /**
   * Takes in the steps that a match under way has added. One who was at the end is played on.
   * @param {Story} news
   */
  extend(news) {
    const before = this.last;
    const same = news.from + news.steps.length - 1 === before && !news.result;
    this.story = {
      ...news,
      from: 0,
      steps: [...this.story.steps.slice(0, news.from), ...news.steps],
    };
    if (!same) {
      this.refresh();
    }
    if (!same && !this.playing && this.index >= before) {
      this.seek(before);
      this.play();
    }
  }

  /** @param {number} index */
  seek(index) {
    this.epoch += 1;
    this.renderer.element
      .getAnimations({ subtree: true })
      .forEach((animation) => animation.cancel());
    this.index = Math.max(0, Math.min(this.last, index));
    const { scene, plays } = this.story.steps[this.index];
    const turn = Math.max(
      0,
      plays[0]?.turn ?? (this.story.steps[this.index - 1]?.plays.at(-1)?.turn ?? -1) + 1,
    );
    this.renderer.draw(scene);
    fill(this.seats, ...seatTiles(this.story, this.index));
    fill(this.details, ...turnDetails(this.story, this.index));
    const turns = (this.story.steps.at(-2)?.plays.at(-1)?.turn ?? -1) + 1;
    fill(this.link, `Turn ${figure(turn)} of ${figure(turns)}`);
    this.link.href = `#turn=${turn}`;
    this.scrub.value = `${this.index}`;
    this.charts.forEach((chart) => chart.point(this.index));
  }

  /** A seek that the user asked for. @param {number} index */
  jump(index) {
    this.pause();
    this.seek(index);
  }

  /** Shows the current move and goes on to the next step. False if something else came first. */
  async advance() {
    this.seek(this.index);
    const epoch = this.epoch;
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const outdated = new Error("outdated");
    /** @type {Animator} */
    const run = async (moves, ms) => {
      const span = ms / Number(this.speed.value);
      const animations = still
        ? []
        : moves.map(([element, frames]) =>
            element.animate(frames, { duration: span, easing: "ease-in", fill: "forwards" }),
          );
      await new Promise((resolve) => setTimeout(resolve, span));
      animations.forEach((animation) => animation.cancel());
      if (epoch !== this.epoch) {
        throw outdated;
      }
    };
    const { scene, plays } = this.story.steps[this.index];
    try {
      if (plays.every((play) => !play.verdict) && Number(this.speed.value) < 64) {
        await this.renderer.animate(scene, run);
      }
      await run([], 250);
    } catch (error) {
      if (error === outdated) {
        return false;
      }
      throw error;
    }
    this.seek(this.index + 1);
    return true;
  }

  /** Plays one move; pressed again meanwhile, or with reduced motion, it just steps. */
  stepForward() {
    if (this.playing || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.jump(this.index + 1);
    } else {
      this.play(this.index + 1);
    }
  }

  async play(until = Infinity) {
    this.playing = true;
    fill(this.toggle, "Pause");
    while (this.index < Math.min(until, this.last)) {
      if (!(await this.advance())) {
        return;
      }
    }
    this.pause();
  }

  pause() {
    this.playing = false;
    fill(this.toggle, "Play");
  }

  playOrPause() {
    if (this.playing) {
      this.jump(this.index);
    } else {
      this.seek(this.index === this.last ? 0 : this.index);
      this.play();
    }
  }
}
