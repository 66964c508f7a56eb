// The page of one match, in one of three modes: a replay, the projector, or a person's seat.

/** @param {PageData & {data: Story}} props */
function MatchPage({ page, root, source, data }) {
  const playhead = useMemo(() => new Playhead(data), []);
  playhead.onChange = useRefresh();
  const { story } = playhead;
  const isSeat = page === "human";
  const names = story.agents.map(({ name }) => name);
  useTitle(
    `${isSeat ? `Playing as ${names[story.seat ?? 0]}` : names.join(" against ")} · ${story.game}`,
  );

  // For a person's seat, the judge answers each request only when something has changed.
  const next = () =>
    isSeat
      ? `story?from=${playhead.last}&after=${playhead.story.revision}`
      : `${root}${source}?from=${playhead.last}`;
  const trouble = usePolling(
    () => (playhead.isUnderWay && (isSeat || source) ? next() : null),
    isSeat ? 0 : 500,
    // If the judge has fewer steps than this page, it has started the match again.
    (news) => (news.from < playhead.last ? location.reload() : playhead.extend(news)),
  );
  useEffect(() => {
    if (isSeat && story.result) {
      // It fails if this is the stored copy already, or if the browser stores nothing.
      storeResult().catch(() => {});
    }
  }, [story.result === null]);

  const mode = address.text("mode");
  const isPlaying = isSeat && !(story.result && mode);
  const isShow = !isPlaying && mode === "show";
  const hasViewer = story.packed_viewer_data && typeof gameViewer === "string";
  // A link to a turn leads to that turn, which only Agon's own view can show.
  const isOwn = hasViewer && !mode && !hasMomentInAddress() && !data.live;
  const inMode = (/** @type {string | null} */ mode) =>
    address.with({ mode, turn: null, round: null });
  const heading = [
    h(
      "span",
      { class: "faint about" },
      story.game,
      story.variant && ` · ${story.variant}`,
      !isPlaying && story.seed && ` · seed ${story.seed}`,
    ),
    story.void && h("span", { id: "void", class: "badge behind" }, "Void"),
    story.live && trouble === "" && badge("live", "Live"),
    hasViewer &&
      !data.live &&
      linkWithId("other-view", inMode(isOwn ? "moves" : null), isOwn ? "Moves" : "Game's viewer"),
    !isPlaying && linkWithId("show", inMode("show"), "Present"),
  ];
  return box(
    "screen",
    !isShow && navigation(root, page, heading),
    isOwn
      ? h(OwnViewer, { story })
      : h(isPlaying ? Seat : isShow ? Show : Replay, { playhead, trouble }),
    troubleNotice(trouble),
  );
}

/** Gives a story from a site's page its `steps`. @param {Story} story */
async function unpackStory(story) {
  story.steps = await unpackJson(story.packed_steps ?? "");
  if (!story.external && Object.hasOwn(unpackers, story.game)) {
    const scenes = story.steps.map((step) => step.scene);
    unpackers[story.game](story.options, scenes);
  }
}
