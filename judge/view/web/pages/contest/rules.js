// A contest's rules, and its starter kits.

/**
 * Markdown as HTML. The library escapes any HTML in the text. Pictures may come from the game's
 * folder. Its other files are not served, so links to them stay text.
 * @param {string} text
 */
function markdownHtml(text) {
  const markdown = markdownit({ html: false });
  const { rules } = markdown.renderer;
  /** @type {(tokens: any[], at: number) => string} */
  rules.link_open = (tokens, at) => {
    const target = markdown.utils.escapeHtml(tokens[at].attrGet("href"));
    return /^(https?|mailto):/.test(target) ? `<a href="${target}">` : "<a>";
  };
  const image = rules.image;
  /** @type {(tokens: any[], at: number, ...more: any[]) => string} */
  rules.image = (tokens, at, ...more) => {
    const source = tokens[at].attrGet("src");
    tokens[at].attrSet("src", /^(https|data):/.test(source) ? source : `pictures/${source}`);
    return image(tokens, at, ...more);
  };
  return markdown.render(text);
}

/** @param {{data: RulesData}} props */
function RulesPage({ data }) {
  const { options, limits, settings, maps, contest } = data;
  const assignments = Object.entries(options).map((pair) => pair.join("="));
  useTitle("Rules");
  const facts = [
    `A move may take ${figure(limits.move_ms)} ms, with ${figure(limits.bank_ms)} ms for overruns in a match.`,
    `An agent has ${figure(limits.start_ms)} ms to start, ${figure(limits.memory_mb)} MiB of memory and ${counted(limits.cores, "core")}. It has no network.`,
    `The game's options are: ${assignments.join(", ") || "none"}.`,
    ...(maps.length > 0 ? [`The ladder's maps are: ${maps.join(", ")}.`] : []),
    `A team of up to ${settings.team_size} may upload ${counted(settings.uploads_per_day, "time")} in 24 hours, at most ${settings.upload_mb} MiB at a time.`,
    `The SHA-256 of the finals' seed is ${data.finals_seed_hash}.`,
  ];
  const dangerouslySetInnerHTML = { __html: markdownHtml(data.text) };
  const kits = data.host_languages.map((language) =>
    h("a", { class: "button kit", href: `starter.zip?lang=${language}` }, language),
  );
  return headedPage(
    data.game,
    h("p", {}, data.summary),
    contestNotices(contest),
    card(
      "Starter kits",
      h("p", {}, "Each kit is an agent that plays as it is. Upload it first, and then improve it."),
      box("toolbar", kits),
      data.has_kit &&
        h(
          "p",
          { class: "notes" },
          linkWithId("game-kit", "kit.zip", `The game's kit for season ${contest.season}`),
          " has the game, the starters and Agon, to play on your own Linux machine. Sign in to download it.",
        ),
    ),
    card("Limits", bullets({ id: "limits" }, facts)),
    card("Rules", h("div", { id: "rules", class: "scrolls", dangerouslySetInnerHTML })),
  );
}
