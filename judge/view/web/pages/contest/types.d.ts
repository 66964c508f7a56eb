// The data of a ladder's and a contest's pages; docs/api.md describes it.

interface Banner {
  title: string;
  state: string;
  deadline: number;
  frozen: boolean;
  resting?: boolean;
  finals: boolean;
  announcements: { id: number; time: number; text: string }[];
  public_replays: boolean;
  season: number;
  seasons: { season: number; time: number; why: string }[];
  events: { name: string; freeze: number; state: string; revealed: number }[];
}

interface Frame {
  title: string;
  live: boolean;
  /** The relative path from this site's top to the contest's. */
  up: string;
  /** The name of the event, if this is one. */
  part: string;
}

interface LadderSeat {
  version: number;
  name: string;
  rank: number;
  score: number;
  verdict: string;
}

interface LadderMatch {
  id: string;
  time: number;
  void: boolean;
  struck: boolean;
  rated: boolean;
  open: boolean;
  seats: LadderSeat[];
}

interface LadderMatches {
  matches: LadderMatch[];
  older: number | null;
  is_served: boolean;
}

interface VersionData extends LadderMatches {
  id: number;
  name: string;
  row: Row;
  has_place: boolean;
  history: { time: number; games: number; elo: number; error: number }[];
}

interface ContestSettings {
  title: string;
  open_sign_up: boolean;
  public_replays: boolean;
  offers_kit: boolean;
  paused: boolean;
  finals_revealed: boolean;
  deadline: number;
  team_size: number;
  uploads_per_day: number;
  upload_mb: number;
  team_disk_mb: number;
  challenges_per_day: number;
  comparisons_per_day: number;
  sets_per_version: number;
}

interface RulesData {
  game: string;
  summary: string;
  options: Record<string, unknown>;
  limits: Record<string, number>;
  settings: ContestSettings;
  host_languages: string[];
  text: string;
  finals_seed_hash: string;
  has_kit: boolean;
  maps: string[];
  contest: Banner;
}

interface Submission {
  id: number;
  team: string;
  number: number;
  filename: string;
  received: number;
  status: string;
  detail: string;
  log: string;
  place_in_queue: number | null;
}

interface OwnMatch {
  id: string;
  outcome: string;
  opponent: string;
  map: string;
}

interface Totals {
  name: string;
  wins: number;
  draws: number;
  losses: number;
}

interface Team {
  deadline: number;
  frozen: boolean;
  stopped: { number: number; detail: string } | null;
  opponents: string[];
  uploads: Submission[];
  results: {
    forfeits: { id: string; version: string; turn: number; verdict: string; detail: string }[];
    losses: OwnMatch[];
    by_opponent: Totals[];
    by_map: Totals[];
  };
  name: string;
  is_disqualified: boolean;
  members: { login: string; name: string }[];
  submissions: Submission[];
  versions: {
    id: number;
    name: string;
    state: string;
    status: string;
    games: number;
    elo: number | null;
    elo_error: number | null;
  }[];
  challenges: {
    id: number;
    opponent: string;
    state: string;
    place_in_queue: number;
    matches: OwnMatch[];
  }[];
  comparisons: {
    id: number;
    newer: string;
    older: string;
    is_open: number;
    place_in_queue: number;
    result: {
      decision: "better" | "not_better" | "undecided";
      games: number;
      advantage: number | null;
      advantage_error: number | null;
    } | null;
  }[];
}

interface OwnPage {
  signed_in: boolean;
  login: string;
  is_organiser: boolean;
  open_sign_up: boolean;
  team: Team | null;
  contest: Banner;
}

interface OrganisedTeam {
  name: string;
  is_disqualified: number;
  members: string | null;
  playing: string | null;
  hours: number;
  uploads: number;
  mb: number;
}

interface Person {
  login: string;
  name: string;
  group: string;
  team: string;
  is_organiser: number;
  has_joined: number;
}

interface RosterAnswer {
  read: { ids: number; names: number; groups: number; teams: number };
  changes: string[];
  skipped: string[];
  csv: string;
}

interface OrganiserData {
  settings: ContestSettings;
  users: number;
  teams: OrganisedTeam[];
  queue: { submissions: number; sets: number; comparisons: number };
  faults: { id: number; time: number; text: string }[];
  deeds: { id: number; time: number; who: string; text: string; why: string; can_undo: number }[];
  game_has_changed: boolean;
  contest: Banner;
}

interface OrganisedEvent {
  id: number;
  name: string;
  state: string;
  freeze: number;
  revealed: boolean;
  has_pages: boolean;
  problem: string;
  entrants: string[];
}

interface EventsData {
  events: OrganisedEvent[];
  done: number;
  total: number;
  graded_event: string;
  takes_maps: boolean;
  contest: Banner;
}

interface SettingsData {
  settings: ContestSettings;
  game: string;
  is_built_in: boolean;
  game_has_changed: boolean;
  options: Record<string, unknown>;
  limits: Record<string, number>;
  maps: string[];
  references: string[];
  contest: Banner;
}
