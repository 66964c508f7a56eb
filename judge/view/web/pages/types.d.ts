// The data that the judge gives the pages; docs/web.md describes it.

declare const Chart: any;

/** Runs an external game's script, if the page has one, and gives its `renderer` function. */
declare const loadRenderer: undefined | (() => (options: any, match: object) => any);

interface Play {
  turn: number;
  seat: number;
  text?: string;
  ms?: number;
  note?: string;
  verdict?: string;
  detail?: string;
}

/** A position, and the round that is played in it. The last step has no plays. */
interface Step {
  scores: number[];
  scene: any;
  plays: Play[];
  best?: { text: string; reward: number };
}

interface Story {
  game: string;
  external?: boolean;
  /** A Saiblo game, whose scores are known only at the end. */
  relayed?: boolean;
  seed?: string;
  options: Record<string, any>;
  agents: { name: string; marks: string[] }[];
  /** The number of the first of `steps`. */
  from: number;
  steps: Step[];
  outputs: { turn: number; seat: number; text: string; dropped: number }[];
  result: { rank: number; verdict: string }[] | null;
  /** For a human seat: its number, and the turn that it is asked for. */
  seat?: number;
  asked?: number | null;
}

/** Runs an animation at the player's speed. It rejects if the player has moved on. */
type Animator = (moves: [Element, Keyframe[]][], ms: number) => Promise<void>;

interface Controls {
  submit(action: unknown): void;
  /** The scene that an action would give; null if the rules refuse it. */
  preview(action: unknown): Promise<any>;
  isOpen(): boolean;
}

interface Renderer {
  element: HTMLElement;
  draw(scene: any): void;
  /** Shows the scene's move, starting from what draw() left. */
  animate(scene: any, run: Animator): Promise<void>;
  /** Lets a person play, and returns the instructions and buttons for that. */
  control?(controls: Controls): HTMLElement;
}

interface Row {
  agent: string;
  rank: number;
  games: number;
  wins?: number;
  draws: number;
  losses: number;
  points: number;
  buchholz?: number;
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

interface Tie {
  agents: number[];
  points: number[];
  winner: number | null;
}

interface Overview {
  agents: string[];
  table: { game: string; format: string; matches: number; planned: number; standings: Row[] };
  /** Agent, opponent, points, games. */
  cross: number[][];
  bracket: Tie[][];
  running: { id: string; agents: number[]; open: boolean }[];
}

interface MatchRow {
  id: string;
  round: number;
  open: boolean;
  seats: { agent: number; score: number; rank: number; verdict: string; think_ms: number }[];
}

interface MatchList {
  agents: string[];
  matches: MatchRow[];
}

interface PageData {
  page: "replay" | "human" | "standings" | "matches" | "agent";
  /** The way from this page to the site's top; null for a page that stands alone. */
  root: string | null;
  /** Where to ask for news, from the top; null on a static site. */
  source: string | null;
  data: any;
}
