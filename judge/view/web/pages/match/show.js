// A match on a projector. Nothing in it tells how the match ends, or even when.

/** @param {{playhead: Playhead}} props */
function Show({ playhead }) {
  // In the frame of event/projector.js, that page decides what follows this match.
  const isFramed = parent !== window;
  const tell = (/** @type {string} */ command) =>
    parent.postMessage({ agon: command, speed: address.text("speed") }, "*");
  const leave = () => (isFramed ? tell("leave") : address.go({ mode: null }));
  const goOn = () => (isFramed && playhead.hasEnded ? tell("next") : playhead.playOrPause());
  const fullScreen = () => (isFramed ? tell("full screen") : toggleFullScreen());
  useLayoutEffect(() => {
    playhead.followsLive = playhead.skipsPauses = false;
    playhead.seek(0, isFramed ? Infinity : null);
  }, []);
  usePlayback(playhead, { " ": goOn, f: fullScreen });
  const game = address.number("game");
  const { view, list } = viewChoice(playhead.story);
  return mainBox(
    `player show ${address.text("bare") && "bare"}`,
    seatTiles(playhead),
    h(Stage, { playhead, view }),
    box("beside", caption(playhead)),
    box(
      "transport toolbar",
      isFramed && playhead.hasEnded
        ? button("go-on", "Go on", goOn, "primary")
        : playButton(playhead),
      speedChoice(playhead),
      list,
      button("full-screen", "Full screen", fullScreen),
      button("leave", "Leave", leave),
      h(
        "span",
        { id: "turn" },
        game !== null && `Game ${game} · `,
        playhead.labelAt(playhead.index),
      ),
    ),
  );
}
