// A person's seat. The judge says when it is their turn, and checks each move before it counts.

/** @param {Player} player */
function takeSeat(player) {
  /** @type {number | null | undefined} */
  let answered = null;
  const status = make("strong", { id: "status", role: "status" });
  const problem = make("p", { class: "forfeit", hidden: "" });
  const isOpen = () => {
    const { asked } = player.story;
    return (
      typeof asked === "number" &&
      asked !== answered &&
      player.index === player.last &&
      !player.playing
    );
  };
  /** @type {(what: string, action: unknown) => Promise<Response>} */
  const post = (what, action) =>
    fetch(what, { method: "POST", body: JSON.stringify({ turn: player.story.asked, action }) });

  /** @type {Controls} */
  const controls = {
    isOpen,
    async submit(action) {
      if (!isOpen()) {
        return;
      }
      answered = player.story.asked;
      const response = await post("move", action).catch(() => null);
      problem.hidden = Boolean(response?.ok);
      if (!response?.ok) {
        answered = null;
        fill(problem, (await response?.text()) ?? "The move did not reach the judge.");
        player.seek(player.last);
      }
    },
    async preview(action) {
      const response = await post("preview", action).catch(() => null);
      return response?.ok ? response.json() : null;
    },
  };

  function typedControl() {
    const field = make("input", {
      "aria-label": "The action, as JSON",
      placeholder: "The action, as JSON",
    });
    const send = () => {
      try {
        controls.submit(JSON.parse(field.value));
      } catch {
        controls.submit(field.value);
      }
    };
    field.addEventListener("keydown", (event) => event.key === "Enter" && send());
    return make("div", {}, field, " ", make("button", { onclick: send }, "Move"));
  }

  function showStatus() {
    const waiting =
      player.index < player.last && !player.playing ? "Go to the end (») to play" : "Wait…";
    const text = player.story.result ? outcomeText(player.story) : isOpen() ? "Your move" : waiting;
    if (status.textContent !== plain(text)) {
      fill(status, text);
    }
    player.element.classList.toggle("open", isOpen());
  }

  fill(player.prompt, status, player.renderer.control?.(controls) ?? typedControl(), problem);
  setInterval(showStatus, 50);
  follow(
    () => `story?from=${player.last}`,
    100,
    (news) => {
      player.extend(news);
      return !news.result;
    },
  );
}
