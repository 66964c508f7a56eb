// The data that the judge gives the pages; docs/api.md describes it.

declare const Chart: any;
declare const markdownit: any;
declare const preact: typeof import("preact");
declare const preactHooks: typeof import("preact/hooks");

type Content = import("preact").ComponentChildren;
type Changes = Record<string, string | number | null>;
/** An entry of a drop-down list: a value and its text, or a value that is its own text. */
type Choice = string | number | [string | number, string];
type Keys = Record<string, (event: KeyboardEvent) => unknown>;
type Point = { x: number; y: number };
type Miss = { index: number; seat: number; missed: number };

interface Column<Item> {
  title: string;
  /** Classes for its cells, from base/page.css. */
  kind?: string;
  cell(item: Item): Content;
}

/** Runs an external game's script, if the page has one, and gives its `renderer` function. */
declare const loadRenderer: undefined | (() => (options: any, match: object) => any);

/** The HTML of the game's own viewer, if it has one. */
declare const gameViewer: undefined | string;

interface Play {
  turn: number;
  seat: number;
  text?: string;
  ms?: number;
  note?: string;
  numbers?: Record<string, number>;
  verdict?: string;
  detail?: string;
  /** The other seats were not told of it. */
  secret?: boolean;
}

/** A position, and the round that is played in it. The last step has no plays. */
interface Step {
  scores: number[];
  scene: any;
  /** In a game with secrets: the scene as each seat knows it. */
  views?: any[];
  plays: Play[];
  best?: Best;
}

/** The move with the highest `reward`; or, after `agon review`, the one that the agent `by` prefers. */
interface Best {
  text: string;
  action: unknown;
  reward?: number;
  by?: string;
  seat?: number;
  differs?: boolean;
  /** What the played move lost against it. */
  missed?: number;
  note?: string;
}

/** A match as timeline.hpp gives it. */
interface Story {
  game: string;
  external?: boolean;
  /** A Saiblo game, whose scores are known only at the end. */
  relayed?: boolean;
  /** The version of the rules, such as "league 3". */
  variant?: string;
  void?: boolean;
  seed?: string;
  higher_is_better: boolean;
  secrets: boolean;
  live: boolean;
  options: Record<string, any>;
  agents: { name: string; marks: string[] }[];
  /** The number of the first of `steps`. */
  from: number;
  steps: Step[];
  /** In a site's page, in place of `steps`. */
  packed_steps?: string;
  /** For the game's own viewer, once the match is over. */
  packed_viewer_data?: string;
  outputs: { turn: number; seat: number; text: string; dropped: number }[];
  result: { rank: number; verdict: string }[] | null;
  /** For a human seat: its number, and the turn that it is asked for. */
  seat?: number;
  asked?: number | null;
  /** Each is an action and its name. */
  legal?: [unknown, string][] | null;
  revision?: number;
  goal?: string;
  remaining?: string;
  clocked?: boolean;
  clock_ms?: number | null;
}

/** Runs an animation at the player's speed. It rejects if the player has moved on. */
type Animator = (moves: [Element, Keyframe[]][], ms: number) => Promise<void>;

interface Controls {
  /** Plays a move. While earlier moves are still being shown, it only skips those. */
  submit(action: unknown): Promise<void>;
  /** The scene that an action would give; null if the rules refuse it. */
  preview(action: unknown): Promise<any>;
  /** The actions that the game lists as legal now, each with its name. */
  legal(): [unknown, string][];
  isOpen(): boolean;
  skip(): void;
  /** Skips, and waits for the person's turn. False if the match has ended instead. */
  ready(): Promise<boolean>;
  /** A renderer sets the keys that it takes. */
  keys: Keys;
}

/** The agents' names, and the seat whose knowledge is shown, if it is not the whole position. */
interface Table {
  names: string[];
  seat?: number;
}

interface Renderer {
  element: HTMLElement;
  /** `before` is the previous scene, and `better` an action that a review prefers. */
  draw(scene: any, hints?: { before?: any; better?: any }): void;
  /** What a move came to, in place of its reward. */
  explain?(scene: any): Content;
  /** Shows the scene's move, starting from what draw() left. */
  animate(scene: any, run: Animator): Promise<void>;
  /** Lets a person play, and returns the instructions and buttons for that. */
  control?(controls: Controls): HTMLElement;
}

interface Row {
  agent: string;
  rank: number | null;
  failed: number;
  games: number;
  wins?: number;
  draws: number;
  losses: number;
  points: number;
  buchholz?: number;
  byes?: number;
  walkovers?: number;
  rounds_survived?: number;
  lead: number | null;
  lead_error: number | null;
  best_place: number;
  worst_place: number;
  forfeits: number;
  forfeit_causes: Record<string, number>;
  mean_score: number | null;
  score_error: number | null;
  elo: number | null;
  elo_error: number | null;
  group: number;
  think_ms: number;
  marks: string[];
}

interface Standings {
  game: string;
  format: string;
  matches: number;
  planned: number;
  standings: Row[];
  ranked_by: string;
  finished: boolean;
  rounds: number;
  seed_hash: string;
  seed: string | null;
  anchor: { agent: string; elo: number } | null;
  stage: string | null;
  stages: { name: string }[];
  amendments: { time: string; text: string; why: string }[];
  unplayable: { match: string; agents: string[] }[];
  unreadable: { file: string }[];
  /** In a comparison: its sequential test. */
  test?: {
    new: string;
    old: string;
    decision: string;
    games: number;
    llr: number;
    llr_lower: number;
    llr_upper: number;
  };
}

interface Tie {
  agents: number[];
  points: number[];
  /** Null until it is over. */
  winner?: number | null;
  through?: number[];
  part?: string;
  decided_by?: string;
  /** For the projector: the ids of the games that can be watched. */
  games?: string[];
}

/** What the projector shows. */
interface ProjectorData {
  agents: string[];
  table: Standings;
  bracket: Tie[][];
  running: { id: string; agents: number[]; open: boolean }[];
  stages_begun: number;
  organiser: boolean;
}

interface Overview extends ProjectorData {
  /** Agent, opponent, points, games. */
  cross: number[][];
  pairings: Tie[][];
  seats: number;
  higher_is_better: boolean;
}

interface SeatRow {
  agent: number;
  score: number;
  rank: number;
  verdict: string;
  think_ms: number;
}

interface MatchRow {
  id: string;
  round: number;
  open: boolean;
  seats: SeatRow[];
}

interface MatchList {
  agents: string[];
  matches: MatchRow[];
  seats: number;
  higher_is_better: boolean;
  forfeits_earn: boolean;
  /** On an agent's page. One that is disqualified has no row. */
  agent?: number;
  row?: Row | null;
  amendments?: Standings["amendments"];
}

interface PageData {
  page: string;
  /** The relative path from this page to the site's top; null for a page that stands alone. */
  root: string | null;
  /** The path to poll, from the top; null on a static site. */
  source: string | null;
  frame: Frame | null;
  data: any;
}
