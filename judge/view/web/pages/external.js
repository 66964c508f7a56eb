// An external game's own renderer, as the player wants one. A scene has the referee's `frame` and
// `text`, and the `action` that is played in it if there is just one.

/**
 * If the script fails, its error is shown above the text, and the match can still be followed.
 * @param {any} options
 * @param {Story} story
 * @returns {Renderer}
 */
function externalRenderer(options, story) {
  const text = textRenderer();
  if (typeof loadRenderer === "undefined") {
    return text;
  }
  const element = make("div", { class: "external" });
  /** @type {any} */
  let own = null;
  /** @param {() => any} call */
  function attempt(call) {
    try {
      return call();
    } catch (error) {
      own = null;
      fill(element, make("p", { class: "forfeit" }, `The renderer failed: ${error}`), text.element);
    }
  }
  attempt(() => {
    own = loadRenderer()(options, {
      names: story.agents.map(({ name }) => name),
      seat: story.seat,
    });
    element.appendChild(own.element);
  });
  return {
    element,
    draw(scene) {
      text.draw(scene);
      attempt(() => own?.draw(scene.frame));
    },
    async animate(scene, run) {
      await attempt(() => own?.animate?.(scene.frame, scene.action, run));
    },
    control: (controls) => attempt(() => own?.control?.(controls)),
  };
}
