// Charts over the course of a match, on Chart.js.

/** More points than this cannot be told apart, and would slow a long match down. */
const MAX_POINTS = 400;

/**
 * The highest point of each stretch, so that no spike is lost.
 * @param {{x: number, y: number}[]} points
 */
function thinned(points) {
  const stretch = Math.ceil(points.length / MAX_POINTS);
  return Array.from({ length: Math.ceil(points.length / stretch) || 0 }, (_, index) =>
    points.slice(index * stretch, (index + 1) * stretch).reduce((a, b) => (b.y > a.y ? b : a)),
  );
}

/**
 * One line a seat, by step. A click seeks. The cursor lies over the canvas, so moving it draws nothing.
 * @param {string} id
 * @param {string} label
 * @param {(step: number) => void} seek
 */
function timeChart(id, label, seek) {
  const canvas = make("canvas", { id, role: "img", "aria-label": label });
  const cursor = make("div", { class: "cursor" });
  const element = make("div", { class: "chart" }, canvas, cursor);
  /** @type {any} */
  let chart = null;
  let at = 0;
  /** @param {string} name */
  const color = (name) => () => getComputedStyle(element).getPropertyValue(name);

  /** @param {number} step */
  function point(step) {
    at = step;
    cursor.style.left = `${chart?.scales.x.getPixelForValue(step) ?? 0}px`;
  }

  /** @type {(lines: {x: number, y: number}[][], last: number) => void} */
  function show(lines, last) {
    const axis = () => ({
      type: "linear",
      grid: { color: color("--line"), drawBorder: false },
      ticks: { color: color("--faint"), maxTicksLimit: 5, includeBounds: false },
    });
    chart ??= new Chart(canvas, {
      type: "line",
      plugins: [{ id: "cursor", afterLayout: () => requestAnimationFrame(() => point(at)) }],
      options: {
        animation: false,
        maintainAspectRatio: false,
        events: [],
        plugins: { legend: false },
        scales: { x: { ...axis(), min: 0 }, y: { ...axis(), beginAtZero: true } },
      },
    });
    chart.options.scales.x.max = Math.max(1, last);
    chart.data.datasets = lines.map((line, seat) => ({
      data: thinned(line),
      borderColor: color(`--seat${seat}`),
      borderDash: seat % 2 ? [5, 3] : [],
      borderWidth: 2,
      pointRadius: line.length > 1 ? 0 : 2,
    }));
    chart.update();
  }

  canvas.addEventListener("click", (event) =>
    seek(Math.round(chart.scales.x.getValueForPixel(event.offsetX))),
  );
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => chart?.update());
  return { element, show, point };
}
