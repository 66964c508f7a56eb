// A contest's rules, and its starter kits.

/** The element for each group of the pattern in `markdownBlocks`. */
const INLINE_TAGS = ["", "code", "b", "i"];

/** The headings, paragraphs, code and tables of Markdown. All of it stays text. @param {string} text */
function markdownBlocks(text) {
  const inline = (/** @type {string} */ line) =>
    line
      .replace(/\[([^\]]+)\]\((?!http)[^)]*\)/g, "$1")
      .split(/`([^`]+)`|\*\*([^*]+)\*\*|\B\*([^*\s][^*]*)\b\*/)
      .map((part, index) => part && (index % 4 ? h(INLINE_TAGS[index % 4], {}, part) : part));
  /** @param {string} block */
  function shown(block) {
    if (block.startsWith("|")) {
      const lines = block.split("\n").filter((line) => !/^[|\s:-]+$/.test(line));
      const cells = (/** @type {string} */ line, /** @type {number} */ row) =>
        line
          .split("|")
          .slice(1, -1)
          .map((cell) => h(row > 0 ? "td" : "th", { class: "words" }, inline(cell)));
      const rows = lines.map((line, row) => h("tr", {}, cells(line, row)));
      return h("div", { class: "scrolls" }, h("table", {}, h("tbody", {}, rows)));
    }
    if (/^(-|\d+\.) /.test(block)) {
      const items = block.split(/^(?:-|\d+\.) /m).slice(1);
      return h(
        block.startsWith("-") ? "ul" : "ol",
        {},
        items.map((item) => h("li", {}, inline(item))),
      );
    }
    return h(block.startsWith("#") ? "h3" : "p", {}, inline(block.replace(/^#+ */, "")));
  }
  return text
    .split(/^```.*\n?/m)
    .map((part, index) =>
      index % 2 ? h("pre", {}, part) : part.split(/\n\s*\n/).map((block) => shown(block.trim())),
    );
}

/** @param {{data: RulesData}} props */
function RulesPage({
  data: { game, summary, options, limits, settings, languages, text, contest, finals_seed_hash },
}) {
  useTitle("Rules");
  const facts = [
    `A move may take ${figure(limits.move_ms)} ms, with ${figure(limits.bank_ms)} ms for overruns in a match.`,
    `An agent has ${figure(limits.start_ms)} ms to start, ${figure(limits.memory_mb)} MiB of memory and ${counted(limits.cores, "core")}. It has no network.`,
    `The game's options are: ${
      Object.entries(options)
        .map((pair) => pair.join("="))
        .join(", ") || "none"
    }.`,
    `A team of up to ${settings.team_size} may upload ${counted(settings.uploads_per_day, "time")} in 24 hours, at most ${settings.upload_mb} MiB at a time.`,
    `The SHA-256 of the finals' seed is ${finals_seed_hash}.`,
  ];
  const kits = languages.map((language) =>
    h("a", { class: "button kit", href: `starter.zip?lang=${language}` }, language),
  );
  return h(
    "main",
    {},
    h("h1", {}, game),
    h("p", {}, summary),
    contestNotices(contest),
    card(
      "Starter kits",
      h("p", {}, "Each kit is an agent that plays as it is. Upload it first, and then improve it."),
      h("div", { class: "toolbar" }, kits),
    ),
    card(
      "Limits",
      h(
        "ul",
        { id: "limits" },
        facts.map((fact) => h("li", {}, fact)),
      ),
    ),
    card("Rules", h("div", { id: "rules" }, markdownBlocks(text))),
  );
}
