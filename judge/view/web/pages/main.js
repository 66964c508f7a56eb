// Shows the page that the embedded data asks for.

/**
 * @param {string | null} root
 * @param {string} page
 * @param {Content} more
 */
function navigation(root, page, more) {
  /** @type {(kind: string, file: string, text: string) => Content} */
  const link = (kind, file, text) =>
    root !== null && h("a", { href: root + file, "aria-current": kind === page && "page" }, text);
  return h(
    "nav",
    {},
    h("b", {}, "Agon"),
    link("standings", "index.html", "Standings"),
    link("matches", "matches.html", "Matches"),
    page !== "replay" && page !== "problem" && link("projector", "projector.html", "Projector"),
    more,
  );
}

/** @param {{root: string, data: {text: string}}} props */
function ProblemPage({ root, data }) {
  useTitle("Not shown · Agon");
  return h(
    "main",
    {},
    h("h1", {}, "This page cannot be shown"),
    h("p", { id: "problem" }, data.text),
    h("a", { class: "button primary", href: `${root}index.html` }, "Back to the standings"),
  );
}

/** The pages of an event, by kind. Each gets `root` and the newest `data`. @type {Record<string, (props: any) => Content>} */
const pages = {
  standings: StandingsPage,
  matches: MatchesPage,
  agent: AgentPage,
  projector: ProjectorPage,
  problem: ProblemPage,
  ladder: LadderPage,
  latest: LatestPage,
  version: VersionPage,
  rules: RulesPage,
  team: TeamPage,
  organiser: OrganiserPage,
};

/** @param {PageData} props */
function EventPage({ page, root, source, data: first }) {
  const [data, setData] = useState(first);
  const trouble = usePolling(() => source && root + source, 1000, setData);
  const badge = data.organiser && h("span", { class: "badge" }, "Organiser");
  return [
    "contest" in data
      ? ladderNavigation(root ?? "", page, data.contest)
      : page !== "projector" && navigation(root, page, badge),
    h(pages[page], { root, data }),
    troubleNotice(trouble),
  ];
}

/** @param {PageData} props */
function App(props) {
  address.onChange = useRefresh();
  return h(Object.hasOwn(pages, props.page) ? EventPage : MatchPage, { ...props });
}

(async () => {
  /** @type {PageData} */
  const props = JSON.parse(document.getElementById("data")?.textContent ?? "");
  if (props.data.packed_steps) {
    await unpackStory(props.data);
  }
  preact.render(h(App, props), addPart(document.body, "app"));
})();
