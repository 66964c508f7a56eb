// A scene has `rows`, a bit for each column; and, unless the game is over, `shape` and `piece`, its
// cells as 10·y + x. For a move the piece is where it locks, and `cleared` has a bit for each row
// that goes. Otherwise `following` has the next piece. A preview adds `shortest`, the fewest steps.

/** Rows above the well, in which a piece appears. */
const SKY_ROWS = 2;
/** An action may have 100 steps, of which the drop takes 20. A longer path is replaced by the shortest. */
const MAX_PATH_STEPS = 40;
/** A second tap within this time is a double tap, and not meant for the next piece. */
const DOUBLE_TAP_MS = 400;

/**
 * Lets a person move the piece. The judge works out where each step takes it.
 * @param {Controls} controls
 * @param {(scene: any, ghost: number[]) => void} show Draws the piece, and where it would land.
 */
function pieceControl(controls, show) {
  /** The path so far, a letter for each step. */
  let path = "";
  let queue = Promise.resolve();
  let waiting = 0;
  /** The steps that were asked for in all, and up to the last drop. */
  let [presses, pressesAtTap] = [0, 0];
  const actionOf = (/** @type {string} */ letters) =>
    (letters.match(/(.)\1*/g) ?? []).map((run) => run[0] + run.length).join();
  const drop = "D".repeat(20);

  /** Each press waits for those before it, and for the next piece. @type {(act: () => Promise<void>) => (event?: any) => void} */
  const inOrder = (act) => (event) => {
    // A held key must not run ahead of the picture.
    if (!(event?.repeat && waiting > 0)) {
      waiting += 1;
      queue = queue
        .then(async () => void ((await controls.ready()) && (await act())))
        .finally(() => (waiting -= 1));
    }
  };

  const step = (/** @type {string} */ letters) => (/** @type {any} */ event) => {
    presses += 1;
    move(letters)(event);
  };

  const move = (/** @type {string} */ letters) =>
    inOrder(async () => {
      const tried = path + letters;
      const [moved, dropped] = await Promise.all(
        [tried, tried + drop].map((each) => controls.preview(actionOf(each))),
      );
      if (moved && dropped) {
        const spelled = (/** @type {string} */ run) => run[0].repeat(+run.slice(1));
        path =
          tried.length > MAX_PATH_STEPS ? moved.shortest.split(",").map(spelled).join("") : tried;
        show(moved, dropped.piece);
      }
    });

  /** @param {string} last */
  const finish = (last) => {
    const act = inOrder(async () => {
      if (path + last !== "") {
        await controls.submit(actionOf(path + last));
      }
    });
    // Otherwise a space bar that is held a moment too long would drop the next piece too.
    let tapped = -Infinity;
    return (/** @type {any} */ event) => {
      const isDouble = event.type === "click" && event.timeStamp - tapped < DOUBLE_TAP_MS;
      tapped = event.timeStamp;
      if (!event.repeat && !(isDouble && presses === pressesAtTap)) {
        act();
      }
      pressesAtTap = presses;
    };
  };

  /** @type {[string, string, (event: any) => void][]} */
  const buttons = [
    ["Left", "ArrowLeft", step("L")],
    ["Turn", "ArrowUp", step("C")],
    ["Right", "ArrowRight", step("R")],
    ["Down", "ArrowDown", step("D")],
    ["Drop", " ", finish(drop)],
    ["Lock", "l", finish("")],
  ];
  controls.keys = Object.fromEntries([...buttons.map((each) => each.slice(1)), ["z", step("CCC")]]);
  const panel = box(
    "toolbar pad",
    buttons.map(([label, , onClick]) =>
      h("button", { onClick, class: label === "Drop" ? "primary" : "" }, label),
    ),
    keysHint("← → ↓ move, ↑ and Z turn, Space drops, L locks in mid-air."),
  );
  return {
    panel: build(panel),
    /** The board has been drawn anew, with the piece where it appears. @param {any} scene */
    restart(scene) {
      path = "";
      if (scene.piece && scene.cleared === undefined) {
        inOrder(async () => {
          const dropped = path === "" && (await controls.preview(actionOf(drop)));
          if (dropped) {
            show(null, dropped.piece);
          }
        })();
      }
    },
  };
}

renderers.tetris = () => {
  const { element, tiles } = tileBoard("well", 10, 20);
  tiles.forEach((tile, index) => tile.style.setProperty("--row", `${Math.floor(index / 10)}`));
  const sky = addPart(element, "sky");
  const above = range(10 * SKY_ROWS).map(() => addPart(sky, "tile"));
  const following = addPart(element, "following");
  /** @type {ReturnType<typeof pieceControl> | null} */
  let control = null;

  /** @type {(scene: {shape?: number, piece?: number[]} | null, ghost: number[]) => void} */
  function showPiece(scene, ghost) {
    [...above, ...tiles].forEach((tile, index) => {
      const cell = index - above.length;
      tile.classList.toggle("ghost", ghost.includes(cell));
      if (scene) {
        tile.classList.toggle("piece", scene.piece?.includes(cell) ?? false);
      }
    });
  }

  /** @param {{shape: number, piece: number[]} | undefined} next */
  function showFollowing(next) {
    const cells = next?.piece.map((cell) => [((cell % 10) + 10) % 10, Math.floor(cell / 10)]) ?? [];
    const [left, top] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
    const blocks = cells.map(([x, y]) =>
      h("i", { style: { gridArea: `${y - top + 1} / ${x - left + 1}` } }),
    );
    preact.render(next && ["Next", h("div", { "data-color": next.shape }, blocks)], following);
  }

  return {
    element,
    draw(scene) {
      tiles.forEach((tile, index) => {
        const row = scene.rows[Math.floor(index / 10)];
        tile.classList.toggle("filled", ((row >> index % 10) & 1) === 1);
      });
      element.dataset.color = `${scene.shape}`;
      showPiece(scene, []);
      if (control && scene.cleared === undefined) {
        showFollowing(scene.following);
      }
      control?.restart(scene);
    },
    control(controls) {
      control = pieceControl(controls, showPiece);
      element.classList.add("with-next");
      return control.panel;
    },
    async animate({ piece, cleared }, run) {
      // A person has moved the piece already, so for them it does not fall from the top again.
      const height = control ? 0.4 : Math.floor(Math.min(...piece) / 10);
      const fall = [{ translate: `0 ${-100 * height}%` }, { translate: "0 0" }];
      const cells = tiles.filter((_, index) => piece.includes(index));
      await animateAll(run, cells, fall, control ? 120 : 220);
      const gone = tiles.filter((_, index) => (cleared >> Math.floor(index / 10)) & 1);
      const flash = [{ filter: "brightness(1.6)" }, { scale: "1 0", filter: "brightness(2)" }];
      if (gone.length > 0) {
        await animateAll(run, gone, flash, 320);
      }
    },
  };
};
