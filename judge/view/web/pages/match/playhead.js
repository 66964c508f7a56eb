// The step of a match that is shown, and the playing from one step to the next. It serves replays,
// the projector and a person's seat. Every position comes from the judge.

const SPEEDS = [0.5, 1, 2, 4, 16, 64];
/** From this speed on, moves are not animated. */
const TOP_SPEED = 64;
/** A viewer of a live match who is more steps behind jumps ahead. */
const MOST_STEPS_BEHIND = 40;

class Playhead {
  index = 0;
  speed = 1;
  /** The step to play up to: Infinity to play on, also as steps arrive; null while paused. @type {number | null} */
  goal = null;
  /** Whether a step is being shown at this moment. */
  isMoving = false;
  /** Whether it keeps up with a live match, by playing faster or jumping. */
  followsLive = false;
  /** For a person who is waiting to move: no pauses for reading. */
  skipsPauses = false;
  /** The seat whose knowledge is shown; undefined for the whole position. @type {number | undefined} */
  view;
  /** @type {Renderer | null} */
  renderer = null;
  /** The error that the renderer's animation threw, if any. */
  fault = "";
  onChange = () => {};
  /** Changes at every seek, which tells an animation under way that it is outdated. */
  #epoch = 0;

  /** @param {Story} story */
  constructor(story) {
    this.story = story;
  }

  get last() {
    return this.story.steps.length - 1;
  }

  get isPlaying() {
    return this.goal === Infinity;
  }

  /** Whether more steps may arrive. */
  get isUnderWay() {
    return !this.story.result && (this.story.live || this.story.seat !== undefined);
  }

  get hasEnded() {
    return this.index === this.last && !this.isUnderWay;
  }

  /** The number of the first turn of a step. @param {number} index */
  turnAt(index) {
    const { steps } = this.story;
    const turn = steps[index].plays[0]?.turn ?? (steps[index - 1]?.plays.at(-1)?.turn ?? -1) + 1;
    return Math.max(0, turn);
  }

  /** What the pages count: rounds if several seats move at once, and else turns. */
  get unit() {
    const isJoint = (/** @type {Step} */ { plays }) => plays.length > 1 && plays[0].turn >= 0;
    return this.story.steps.some(isJoint) ? "round" : "turn";
  }

  /** The step of round 0. Forfeits at start-up come before it. */
  get firstRound() {
    return this.story.steps[0].plays[0]?.turn < 0 ? 1 : 0;
  }

  /** For each step, its number in that unit. */
  numbers() {
    const [isRounds, first] = [this.unit === "round", this.firstRound];
    return this.story.steps.map((_, at) => (isRounds ? Math.max(0, at - first) : this.turnAt(at)));
  }

  /** @param {number} index */
  numberAt(index) {
    return this.unit === "round" ? Math.max(0, index - this.firstRound) : this.turnAt(index);
  }

  /** As in "Round 7". @param {number} index */
  labelAt(index) {
    return `${this.unit === "round" ? "Round" : "Turn"} ${figure(this.numberAt(index))}`;
  }

  /** The step with a number. @type {(number: number, unit?: string) => number} */
  indexOfNumber(number, unit = this.unit) {
    return unit === "round" && number > 0 ? number + this.firstRound : this.indexOf(number);
  }

  /** The step that holds a turn. @param {number} turn */
  indexOf(turn) {
    const { steps } = this.story;
    return steps.findIndex(({ plays }) => (plays.at(-1)?.turn ?? Infinity) >= (turn || -1));
  }

  /** @param {number} index */
  sceneAt(index) {
    const step = this.story.steps[index];
    return step?.views?.[this.view ?? -1] ?? step?.scene;
  }

  /** @type {(renderer: Renderer, view: number | undefined) => void} */
  attach(renderer, view) {
    this.renderer = renderer;
    this.view = view;
    this.seek(this.index, this.goal);
  }

  /**
   * Goes to a step at once, and from there plays up to `goal`.
   * @param {number} index
   * @param {number | null} goal
   */
  seek(index, goal = null) {
    this.#epoch += 1;
    this.renderer?.element.getAnimations({ subtree: true }).forEach((each) => each.cancel());
    this.index = Math.max(0, Math.min(this.last, index));
    this.goal = goal;
    this.#draw();
    this.#play();
  }

  /** Plays one move. Each further press meanwhile counts, and cuts the animation short. */
  stepForward() {
    if (this.isPlaying) {
      this.seek(this.index + 1);
    } else {
      const from = this.goal ?? this.index;
      this.seek(from, from + 1);
    }
  }

  stepBack() {
    this.seek((this.isPlaying ? this.index : (this.goal ?? this.index)) - 1);
  }

  playOrPause() {
    this.seek(this.hasEnded ? 0 : this.index, this.isPlaying ? null : Infinity);
  }

  /** Takes in the steps that a match under way has added. @param {Story} news */
  extend(news) {
    const { steps } = this.story;
    const wasAtEnd = this.index === this.last;
    const hasGrown = news.from + news.steps.length > steps.length || news.result !== null;
    const all = hasGrown ? [...steps.slice(0, news.from), ...news.steps] : steps;
    this.story = { ...news, steps: all };
    if (this.isPlaying && this.followsLive && this.last - this.index > MOST_STEPS_BEHIND) {
      this.seek(this.last - 1, Infinity);
    } else if (wasAtEnd && hasGrown) {
      this.seek(this.index, this.goal);
    } else if (this.isMoving) {
      this.onChange();
    } else {
      this.#play();
    }
  }

  #draw() {
    const { best } = this.story.steps[this.index];
    this.renderer?.draw(this.sceneAt(this.index), {
      before: this.sceneAt(this.index - 1),
      better: best?.differs || missedAt(this.story, this.index) > 0 ? best?.action : undefined,
    });
  }

  async #play() {
    const epoch = this.#epoch;
    while (this.renderer && this.index < Math.min(this.goal ?? 0, this.last)) {
      this.isMoving = true;
      this.onChange();
      await this.#showMove(this.renderer);
      if (epoch !== this.#epoch) {
        return;
      }
      this.index += 1;
      this.#draw();
    }
    this.isMoving = false;
    if (this.renderer && !(this.isPlaying && this.isUnderWay)) {
      this.goal = null;
    }
    this.onChange();
  }

  /** @param {Renderer} renderer */
  async #showMove(renderer) {
    const epoch = this.#epoch;
    const { plays } = this.story.steps[this.index];
    const hurry = this.followsLive ? Math.max(1, (this.last - this.index) ** 2 / 2) : 1;
    const speed = this.speed * hurry;
    let hasAnimated = false;
    /** @type {Animator} */
    const run = async (moves, ms) => {
      hasAnimated = true;
      const timing = { duration: ms / speed, easing: "ease-in", fill: "forwards" };
      const animations = moves.map(([element, frames]) =>
        element.animate(frames, /** @type {KeyframeAnimationOptions} */ (timing)),
      );
      await sleep(ms / speed);
      animations.forEach((animation) => animation.cancel());
      if (epoch !== this.#epoch) {
        throw new Error("The viewer has moved on.");
      }
    };
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden;
    if (!isStill && !this.fault && speed < TOP_SPEED && plays.every((play) => !play.verdict)) {
      try {
        await renderer.animate(this.sceneAt(this.index), run);
      } catch (error) {
        this.fault = epoch === this.#epoch ? `${error}` : "";
      }
    }
    // A step with no animation stays long enough to be read.
    const readingMs = hasAnimated ? 250 : 700 + 300 * plays.length;
    await sleep(this.isPlaying && !this.skipsPauses ? readingMs / speed : 0);
  }
}
