// Shows the page that the embedded data asks for.

/** The contest that this page is part of, if any. @type {Frame | null} */
let contestFrame = null;

/**
 * @param {string | null} root
 * @param {string} page
 * @param {Content} more
 */
function navigation(root, page, more) {
  const isLadder = ["ladder", "latest", "version"].includes(page);
  if (contestFrame) {
    const frame = contestFrame;
    const isInEvent = ["standings", "matches", "agent"].includes(page);
    const isInSeason = frame.up !== "" && isLadder;
    const links = [
      navLink(`${root}index.html`, "Results", page === "standings" || page === "ladder"),
      navLink(`${root}matches.html`, "Games", page === "matches" || page === "latest"),
      isInEvent && navLink(`${root}projector.html`, "Projector", false),
    ];
    return [
      h(ContestNavigation, { top: root + frame.up, page, frame }, more),
      (isInEvent || isInSeason) &&
        box("section-tabs", h("b", { id: "part" }, frame.part), box("tabs", links)),
    ];
  }
  const hasProjector = !isLadder && page !== "replay" && page !== "problem";
  /** @type {(kind: string, file: string, text: string) => Content} */
  const tab = (kind, file, text) => root !== null && navLink(root + file, text, kind === page);
  return h(
    "nav",
    {},
    h("b", {}, "Agon"),
    tab(isLadder ? "ladder" : "standings", "index.html", "Standings"),
    tab(isLadder ? "latest" : "matches", "matches.html", "Matches"),
    hasProjector && tab("projector", "projector.html", "Projector"),
    more,
  );
}

/** @param {{root: string, data: {text: string, status: number}}} props */
function ProblemPage({ root, data }) {
  useTitle("Not shown · Agon");
  return headedPage(
    "This page cannot be shown",
    paragraph("problem", data.text),
    box(
      "toolbar",
      contestFrame?.live &&
        data.status === 403 &&
        linkButton("sign-in", `${root}${contestFrame.up}team.html`, "Sign in"),
      linkButton(undefined, `${root}index.html`, contestFrame ? "Back" : "Back to the standings"),
    ),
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
  front: FrontPage,
  events: EventsPage,
  organiser: OrganiserPage,
  "organiser-people": PeoplePage,
  "organiser-uploads": UploadsPage,
  "organiser-events": OrganiserEventsPage,
  "organiser-settings": SettingsPage,
};

/** @param {PageData} props */
function EventPage({ page, root, source, data: first }) {
  const [data, setData] = useState(first);
  const trouble = usePolling(() => source && root + source, 1000, setData);
  // A row that moves is taken out of the page for a moment, and so loses the focus.
  const focused = document.activeElement;
  useLayoutEffect(() => {
    if (focused instanceof HTMLElement && document.activeElement === document.body) {
      focused.focus({ preventScroll: true });
    }
  }, [data]);
  contestFrame &&= { ...contestFrame, title: data.contest?.title ?? contestFrame.title };
  const role = data.organiser && h("span", { class: "badge" }, "Organiser");
  return [
    page !== "projector" && navigation(root, page, role),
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
  contestFrame = props.frame;
  if (props.data.packed_steps) {
    await unpackStory(props.data);
  }
  preact.render(h(App, props), addPart(document.body, "app"));
})();
