// Plays a match's key frames on the Drawer of CodinGame's engine. player.html has the elements.
"use strict";

(async () => {
  const WIDTH = 1280;
  const HEIGHT = 720;
  /** @type {{names: string[], data: {view: string, summary: string}[]}} */
  const { names, data: frames } = window.agon;
  const canvas = document.querySelector("canvas");
  const button = document.querySelector("button");
  const slider = document.querySelector("input");
  const counter = document.querySelector("output");
  const summary = document.querySelector("pre");

  /** A plain square, since agents have no pictures. @param {string} color */
  function avatar(color) {
    const square = Object.assign(document.createElement("canvas"), { width: 100, height: 100 });
    Object.assign(square.getContext("2d"), { fillStyle: color }).fillRect(0, 0, 100, 100);
    return square.toDataURL();
  }

  /** @param {() => boolean} condition */
  async function until(condition) {
    while (!condition()) await new Promise((resolve) => setTimeout(resolve, 20));
  }

  /** The part of jQuery that the Drawer uses. @param {HTMLElement} element */
  window.$ = (element) => ({
    off() {},
    bind: (name, listener) => element.addEventListener(name, listener),
    mousemove: (listener) => element.addEventListener("mousemove", listener),
  });

  let drawer;
  try {
    const { Drawer } = await import("view/core/Drawer.js");
    const colors = Drawer.playerColors;
    drawer = new Drawer();
    drawer.init(canvas, WIDTH, HEIGHT, colors, 1);
    await until(() => drawer.isReady());
    drawer.initFrames(
      frames.map((frame) => frame.view.split("\n")),
      names.map((name, index) => ({
        name,
        index,
        color: colors[index],
        avatar: avatar(colors[index]),
      })),
    );
    await until(() => !drawer.loading && !drawer.intro);
  } catch (error) {
    summary.textContent = `The game's viewer does not start: ${error}`;
    return;
  }

  const last = frames.length - 1;
  let position = 0; // Frame n plays from n - 1 to n.
  let playing = true;
  function show() {
    const frame = Math.ceil(position);
    playing &&= position < last;
    drawer.update(frame, 1 - (frame - position), playing ? 1 : 0);
    slider.value = frame;
    counter.textContent = `${frame} / ${last}`;
    button.textContent = playing ? "Pause" : "Play";
    summary.textContent = frames[frame].summary.replace(
      /\$(\d)/g,
      (all, seat) => names[seat] ?? all,
    );
  }
  slider.max = last;
  slider.oninput = () => {
    [position, playing] = [Number(slider.value), false];
    show();
  };
  button.onclick = () => {
    [position, playing] = [position < last ? position : 0, !playing];
    show();
  };
  let before = performance.now();
  show();
  for (;;) {
    const now = await new Promise(requestAnimationFrame);
    if (playing) {
      const step = Math.max(0, now - before) / drawer.getFrameDuration(Math.ceil(position));
      position = Math.min(last, position + Math.min(1, step));
      show();
    }
    before = now;
  }
})();
