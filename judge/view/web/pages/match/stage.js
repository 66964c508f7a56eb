// The renderer for a match, and the box on the page that holds it.

/** For a game with no renderer: the position as the terminal would show it. @returns {Renderer} */
function textRenderer() {
  const element = build(h("pre", { class: "text-board" }));
  let [rows, columns] = [1, 1];
  return {
    element,
    draw(scene) {
      /** @type {string} */
      const text = scene?.text ?? "";
      const lines = text.split("\n");
      // The style sheet makes the letters small enough for the largest picture so far.
      rows = Math.max(rows, lines.length);
      columns = lines.reduce((most, line) => Math.max(most, line.length), columns);
      element.style.setProperty("--rows", `${rows}`);
      element.style.setProperty("--columns", `${columns}`);
      preact.render(safe(terminalText(text)), element);
    },
    animate: async () => {},
  };
}

/**
 * An external game's own renderer, or else the one for grids. A scene has the referee's `frame` and `text`, and the `action`
 * that is played in it if there is just one. If the script fails, its error is shown above the
 * text, and the match can still be followed.
 * @type {(options: any, match: Table, first: any) => Renderer}
 */
function externalRenderer(options, match, first) {
  const text = textRenderer();
  const hasOwn = typeof loadRenderer !== "undefined";
  if (!hasOwn && !first?.frame?.grid?.width) {
    return text;
  }
  const element = build(box("external"));
  /** @type {any} */
  let own = null;
  /** @param {() => any} call */
  function attempt(call) {
    try {
      return call();
    } catch (error) {
      own = null;
      const notice = build(h("p", { class: "forfeit" }, `The renderer failed: ${error}`));
      element.replaceChildren(notice, text.element);
    }
  }
  attempt(() => {
    own = hasOwn ? loadRenderer()(options, match) : new GridRenderer();
    if (!hasOwn) {
      own.draw(first.frame);
    }
    element.appendChild(own.element);
  });
  return {
    element,
    draw(scene, hints) {
      text.draw(scene, hints);
      attempt(() => own?.draw(scene.frame));
    },
    animate: async (scene, run) => own?.animate?.(scene.frame, scene.action, run),
    control: (controls) => attempt(() => own?.control?.(controls)),
  };
}

/**
 * Scales an external renderer's picture to fit the stage. The scale follows the tallest picture so far, so
 * that it does not change with every move.
 * @type {(stage: HTMLElement, picture: HTMLElement) => () => void}
 */
function keepFitted(stage, picture) {
  let tallest = 1;
  const observer = new ResizeObserver((changes) => {
    const isResized = changes.some(({ target }) => target === stage);
    tallest = Math.max(isResized ? 1 : tallest, picture.offsetHeight);
    const width = picture.firstElementChild?.clientWidth || picture.offsetWidth;
    picture.style.scale = `${Math.min(stage.clientWidth / width, stage.clientHeight / tallest)}`;
  });
  picture.classList.add("fitted");
  observer.observe(stage);
  observer.observe(picture);
  return () => observer.disconnect();
}

/**
 * The board. Its size depends only on the screen, so nothing around it moves during a match.
 * @param {{playhead: Playhead, view?: number, onRenderer?: (renderer: Renderer) => void}} props
 */
function Stage({ playhead, view, onRenderer }) {
  const stage = useRef(/** @type {any} */ (null));
  useLayoutEffect(() => {
    const { game, external, options, agents } = playhead.story;
    const builtIn = Object.hasOwn(renderers, game) ? renderers[game] : textRenderer;
    const names = agents.map(({ name }) => name);
    const table = { names, seat: view };
    const [first] = playhead.story.steps;
    const scene = (view !== undefined && first?.views?.[view]) || first?.scene;
    const renderer = external ? externalRenderer(options, table, scene) : builtIn(options, table);
    stage.current.replaceChildren(renderer.element);
    onRenderer?.(renderer);
    playhead.attach(renderer, view);
    // Scaling would mislead a renderer that works out where a person has clicked.
    const isScaled = !onRenderer && renderer.element.matches(".external:not(:has(.grid-game))");
    return isScaled ? keepFitted(stage.current, renderer.element) : undefined;
  }, [view]);
  return h("div", { class: "stage", ref: stage });
}
