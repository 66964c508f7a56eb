// Charts over the turns of a match, on Chart.js: the scores, the thinking times, and the numbers
// that agents attach to their moves or put in their notes.

/** More points than this cannot be told apart, and would slow a long match down. */
const MAX_POINTS = 400;
const MAX_NOTE_CHARTS = 6;

/** Options for a chart that fills its box, and has no animation, no legend and no tooltips. */
function stillChart() {
  return { animation: false, maintainAspectRatio: false, events: [], plugins: { legend: false } };
}

/**
 * The lowest and the highest point of each stretch, so that no spike is lost.
 * @param {Point[]} points
 */
function thinned(points) {
  const stretch = Math.ceil((2 * points.length) / MAX_POINTS);
  if (points.length <= MAX_POINTS) {
    return points;
  }
  return range(Math.ceil(points.length / stretch)).flatMap((index) => {
    const part = points.slice(index * stretch, (index + 1) * stretch).sort((a, b) => a.y - b.y);
    return [part[0], part[part.length - 1]].sort((a, b) => a.x - b.x);
  });
}

/**
 * The named numbers of a note, written like "depth 3", "value=-0.5", "Q: 2" or "1200 nodes".
 * @param {string} note
 */
function numbersIn(note) {
  /** @type {Map<string, number>} */
  const found = new Map();
  for (const clause of note.split(/[,;]\s|\n/)) {
    const count = /^\s*(-?\d+(?:\.\d+)?) (\p{L}+)(?=$|[:.])/u.exec(clause);
    // A number that goes on with ",4" or "-4" is a cell of a board, and is left out.
    const pairs = clause.matchAll(
      /(?<![\p{L}\d_])(\p{L}[\p{L}\d_]*)"?(?: ?[=:] ?| )([-+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?)(?!\d|[.,-]\d)/gu,
    );
    const named = count ? [[count[2], count[1]]] : [...pairs].map((pair) => pair.slice(1));
    for (const [name, value] of named) {
      if (!found.has(name) && Number.isFinite(+value)) {
        found.set(name, +value);
      }
    }
  }
  return found;
}

/**
 * What there is to plot: for each chart its id, its title and a line for each seat.
 * @param {Playhead} playhead
 * @returns {{id: string, title: string, lines: Point[][]}[]}
 */
function chartsOf(playhead) {
  const { agents, steps } = playhead.story;
  const noLines = () => agents.map(() => /** @type {Point[]} */ ([]));
  const times = noLines();
  /** @type {Map<string, Point[][]>} */
  const noted = new Map();
  const xs = playhead.numbers();
  const plays = steps.flatMap((step, index) =>
    step.plays.map((play) => ({ ...play, x: xs[index] })),
  );
  for (const { x, seat, ms, note, numbers } of plays) {
    if (ms !== undefined) {
      times[seat].push({ x, y: ms });
    }
    for (const [name, y] of new Map([...numbersIn(note ?? ""), ...Object.entries(numbers ?? {})])) {
      const lines = noted.get(name) ?? noLines();
      lines[seat].push({ x, y });
      noted.set(name, lines);
    }
  }
  const commonest = [...noted]
    .map(([title, lines]) => ({ title, lines, count: lines.flat().length }))
    .filter(({ count }) => count > 1)
    .sort((a, b) => b.count - a.count)
    .slice(0, MAX_NOTE_CHARTS);
  const scores = agents.map((_, seat) =>
    steps.map((step, index) => ({ x: xs[index], y: step.scores[seat] })),
  );
  return [
    { id: "score-chart", title: "Score", lines: scores },
    ...commonest.map(({ title, lines }, index) => ({ id: `note-chart-${index}`, title, lines })),
    { id: "time-chart", title: "Thinking time, ms", lines: times },
  ];
}

/**
 * One line a seat. A click seeks. The cursor lies over the canvas, so moving it draws nothing.
 * @param {{id: string, title: string, lines: Point[][], playhead: Playhead}} props
 */
function TimeChart({ id, title, lines, playhead }) {
  const canvas = useRef(/** @type {any} */ (null));
  const chart = useRef(/** @type {any} */ (null));
  const refresh = useRefresh();
  const color = (/** @type {string} */ name) => () => themeColor(name);

  useLayoutEffect(() => {
    const axis = (/** @type {object} */ ticks) => ({
      type: "linear",
      grid: { color: color("--line"), drawBorder: false },
      ticks: { color: color("--faint"), maxTicksLimit: 5, includeBounds: false, ...ticks },
    });
    chart.current = new Chart(canvas.current, {
      type: "line",
      plugins: [{ id: "cursor", afterLayout: refresh }],
      options: {
        ...stillChart(),
        scales: { x: { ...axis({ precision: 0 }), min: 0 }, y: axis({}) },
      },
    });
    const theme = matchMedia("(prefers-color-scheme: dark)");
    const repaint = () => chart.current.update();
    theme.addEventListener("change", repaint);
    return () => {
      theme.removeEventListener("change", repaint);
      chart.current.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    chart.current.options.scales.x.max = Math.max(1, playhead.numberAt(playhead.last));
    chart.current.data.datasets = lines.map((line, seat) => ({
      data: thinned(line),
      borderColor: color(`--seat${seat}`),
      borderDash: seat % 2 ? [5, 3] : [],
      borderWidth: 2,
      pointRadius: line.length > 1 ? 0 : 2,
    }));
    chart.current.update();
  }, [lines]);

  const turns = chart.current?.scales.x;
  /** @param {MouseEvent} event */
  const onClick = ({ offsetX }) =>
    playhead.seek(playhead.indexOfNumber(Math.round(turns.getValueForPixel(offsetX))));
  const left = turns?.getPixelForValue(playhead.numberAt(playhead.index)) ?? 0;
  const label = `${title}, by ${playhead.unit}`;
  const picture = h("canvas", { id, ref: canvas, role: "img", "aria-label": label, onClick });
  const cursor = h("div", { class: "cursor", style: { left: `${left}px` } });
  return card(title, box("chart", picture, cursor));
}

/** @param {{playhead: Playhead}} props */
function Charts({ playhead }) {
  const charts = useMemo(() => chartsOf(playhead), [playhead.story.steps]);
  const drawn = charts.map((chart) => h(TimeChart, { key: chart.id, ...chart, playhead }));
  return box("charts", drawn);
}
