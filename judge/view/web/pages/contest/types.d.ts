// The data of a ladder's and a contest's pages; docs/contest-api.md describes it.

interface Banner {
  title: string;
  state: string;
  deadline: number;
  frozen: boolean;
  resting?: boolean;
  finals: boolean;
  announcements: { time: number; text: string }[];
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
  languages: string[];
  text: string;
  finals_seed_hash: string;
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

interface Team {
  name: string;
  is_disqualified: boolean;
  members: { login: string; name: string }[];
  submissions: Submission[];
  versions: {
    id: number;
    name: string;
    state: string;
    games: number;
    elo: number | null;
    elo_error: number | null;
  }[];
  challenges: { id: number; opponent: string; state: string; place_in_queue: number }[];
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

interface OrganiserData {
  settings: ContestSettings;
  users: number;
  teams: {
    name: string;
    is_disqualified: number;
    members: string | null;
    playing: string | null;
  }[];
  submissions: Submission[];
  queue: { submissions: number; sets: number; comparisons: number };
  faults: { id: number; time: number; text: string }[];
  deeds: { id: number; time: number; text: string }[];
  finals: {
    exists: boolean;
    is_ordered: boolean;
    is_finished: boolean;
    done: number;
    total: number;
  };
  contest: Banner;
}
