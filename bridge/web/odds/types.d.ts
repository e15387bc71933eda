/** What the server says of odds and simulations. Chances run from 0 to 1. */

interface Harm {
  hit: number;
  critical: number;
  stun: number;
  drop: number;
  kill: number;
  kill_at_once: number;
  fumble: number;
  mean_hits: number;
}

export interface Odds extends Harm {
  attack: string;
  bonus: number;
}

export interface Outcome {
  what: string;
  chance: number;
}

/** Of a whole declaration. Each chance is that of once or more. */
export interface Total extends Harm {
  mean_healed: number;
  outcomes: Outcome[];
}

export interface Exchange {
  actor: string;
  foe: string;
  blows: Odds[];
  blows_back: Odds[];
  notes: string[];
  total: Total | null;
  total_back: Total | null;
  on_self: boolean;
}

export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export interface Chance extends Estimate {
  count: number;
  /** The first run in which it happened. */
  example: number | null;
}

export interface Fates {
  name: string;
  side: string;
  dies: Chance;
  dead: number;
  dying: number;
  bleeding: number;
}

export interface Results {
  sides: { name: string; wins: Chance }[];
  draw: Chance;
  unfinished: number;
  combatants: Fates[];
  rounds: { mean: Estimate; shortest: number; longest: number; counts: Record<string, number> };
}

export interface Difference {
  wins: Record<string, Estimate>;
  draw: Estimate;
  dies: Record<string, Estimate>;
  rounds: Estimate;
}

export interface Report extends Results {
  runs: number;
  seed: number;
  compared: (Results & { difference: Difference }) | null;
}

export interface Progress {
  runs: number;
  busy: boolean;
  report: Report | null;
}

/** Opens a run, under the other rules if `compared`. */
export type Watch = (run: number, compared: boolean) => void;
