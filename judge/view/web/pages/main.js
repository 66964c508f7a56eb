// Builds the page that the embedded data asks for.

(() => {
  /** @type {PageData} */
  const { page, root, source, data } = JSON.parse(
    document.getElementById("data")?.textContent ?? "",
  );
  const main = make("main");
  const links =
    root === null
      ? []
      : [
          make("a", { href: `${root}index.html` }, "Standings"),
          make("a", { href: `${root}matches.html` }, "Matches"),
        ];
  document.body.append(make("nav", {}, make("b", {}, "Agon"), ...links), main);

  /**
   * Shows the data now and, when served live, again whenever it changes.
   * @param {(data: any) => void} show
   */
  function keepShowing(show) {
    let shown = JSON.stringify(data);
    show(data);
    if (source) {
      follow(
        () => root + source,
        1000,
        (news) => {
          if (shown !== (shown = JSON.stringify(news))) {
            show(news);
          }
          return true;
        },
      );
    }
  }

  /** @param {Story} story */
  function showMatch(story) {
    const player = new Player(story);
    document.title = plain(
      `${story.agents.map(({ name }) => name).join(" against ")} · ${story.game}`,
    );
    document
      .querySelector("nav")
      ?.append(
        make(
          "span",
          { class: "faint" },
          story.game,
          story.seed !== undefined && ` · seed ${story.seed}`,
        ),
      );
    fill(main, player.element);
    if (page === "human") {
      takeSeat(player);
    }
    player.start();
    if (!story.result && (page === "human" || source)) {
      player.seek(player.last);
    }
    if (!story.result && source) {
      follow(
        () => `${root}${source}?from=${player.last}`,
        500,
        (news) => {
          player.extend(news);
          return !news.result;
        },
      );
    }
  }

  if (page === "replay" || page === "human") {
    showMatch(data);
  } else if (page === "standings") {
    document.title = `Standings · ${data.table.game}`;
    keepShowing((overview) => fill(main, ...standingsPage(root ?? "", overview)));
  } else {
    const list = matchList(root ?? "", data, data.agent ?? null);
    const summary = make("div");
    document.title = plain(data.row?.agent ?? "Matches");
    fill(main, summary, list.element);
    keepShowing((news) => {
      fill(summary, ...(news.row ? agentSummary(news.row) : []));
      list.update(news);
    });
  }
})();
