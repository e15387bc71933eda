/**
 * The messages of the socket, as docs/protocol.md has them. A default value is left out.
 * tests/bridge/server/test_wire_types.py holds every types.d.ts to the protocol's schema.
 */

export type Value = string | number | boolean | string[] | null;
export type Values = Record<string, Value>;
export type Part = [label: string, value: number];
export type Command = { type: string } & Record<string, unknown>;

export interface Option {
  value: string | number | boolean;
  label: string;
  detail?: string;
  objection?: string;
}

export interface Field {
  key: string;
  label: string;
  kind: "choice" | "choices" | "number" | "slider" | "text" | "toggle";
  default?: Value;
  options?: Option[];
  options_from?: string;
  without?: string;
  min?: number;
  max?: number;
  when?: Record<string, Value[]>;
  /** The key of an earlier field that must have a value for this one to show. */
  given?: string;
  /** The rows of a declaration that it is drawn in, if not all. */
  row?: "first" | "later";
  required?: boolean;
  advanced?: boolean;
  gm_only?: boolean;
  /** Where those whom it lists would stand, for a host that has a map. */
  area?: "ball" | "cone" | "sweep";
  /** The fight knows how far off each option is, so no map need say. */
  has_distances?: boolean;
  /** Set by the page on a group's form: the members differ in it. */
  varies?: boolean;
  /** Set by the page on a text of its own: it needs several lines. */
  long?: boolean;
  help?: string;
}

export interface Prompt {
  id: string;
  kind: "declare" | "choose" | "roll";
  title: string;
  fields: Field[];
  who?: string;
  seat?: string;
  detail?: string;
  most_rows?: number;
  optional?: boolean;
  previous?: Values[];
  /** The actions still to come, in a declaration that is being changed. */
  declared?: Values[];
  group?: string;
  verb?: string;
}

export interface Tool {
  id: string;
  title: string;
  command: Command;
  fields?: Field[];
  section?: string;
  help?: string;
}

/** A line of a roll's arithmetic: a number that opens to its parts. */
export interface ShownSum {
  label: string;
  value: number;
  parts: Part[];
}

/** A number that opens to its parts, and is shown with its sign if it is `signed`. */
export interface Sum extends ShownSum {
  signed?: boolean;
}

export interface Badge {
  kind: "stun" | "bleeding" | "penalty" | "bonus" | "prone" | "doom" | "hidden" | "info";
  text: string;
  icon?: "cover" | "fatigued" | "hasted" | "held" | "mounted" | "poisoned" | "surprised";
}

export interface Spot {
  location: "head" | "chest" | "abdomen" | "arm" | "leg";
  side: "left" | "right" | null;
  grade: "light" | "moderate" | "serious" | "severed";
}

export interface Ailment {
  id: number;
  label: string;
  detail: string;
  spot?: Spot;
}

export interface Card {
  id: string;
  name: string;
  side: string;
  status: "active" | "disabled" | "unconscious" | "dying" | "dead" | "fled" | "surrendered";
  damage: number;
  player?: string;
  hits?: number;
  max_hits?: number;
  initiative?: number;
  wielding?: string;
  plan?: string;
  description?: string;
  figures?: Sum[];
  badges?: Badge[];
  ailments?: Ailment[];
  link?: string;
  alias?: string;
  hidden?: boolean;
  secret?: boolean;
  auto?: boolean;
  sheet?: Record<string, unknown>;
}

export interface Stop {
  label: string;
  when: "past" | "now" | "future";
  markers: { who: string; label: string; paying: boolean }[];
}

export interface Waiting {
  seat: string;
  what: string;
  who?: string | null;
}

export interface View {
  name: string;
  clock: string;
  round: number;
  step: string;
  state: "live" | "paused" | "aftermath" | "ended";
  winner?: string | null;
  acting?: string | null;
  order: string[];
  board: Record<string, Card>;
  track: Stop[];
  waiting: Waiting[];
  seats: { name: string; connected: boolean; physical_dice: boolean }[];
  disputes: { id: number; roll: number; by: string; reason: string }[];
  prompts: Record<string, Prompt>;
  changeable: number;
  tools: Record<string, Tool>;
  option_lists?: Record<string, Option[]>;
  /** What the GM's Undo would take back. `seq` is for the `undo` command. */
  undo?: { seq: number; label: string } | null;
}

export interface ShownRoll {
  roll: number;
  label: string;
  sides: number;
  faces: number[];
  value: number;
  source: "witnessed" | "house" | "entered";
  by?: string;
  reused?: boolean;
  reroll_of?: number;
}

export interface Entry {
  seq: number;
  kind: string;
  round: number;
  headline: string;
  text: string;
  who?: string;
  target?: string;
  quote?: string;
  effects?: string[];
  rolls?: ShownRoll[];
  sums?: ShownSum[];
  secret?: boolean;
  sealed?: number[];
  undoes_after?: number;
  rewords?: number;
  removes?: number;
  lasting?: boolean;
}

/** An entry as it stands now: later ones may have undone or reworded it. */
export interface ToldEntry extends Entry {
  undone?: boolean;
}

export interface Seat {
  role: "gm" | "player" | "spectator";
  name: string;
  /** Its other names in this fight, if it was renamed. */
  formerly?: string[];
}

export interface FightSummary {
  id: number;
  name: string;
  round: number;
  ended: boolean;
  /** This seat has a part in it. */
  own?: boolean;
  fork_of?: number;
  /** For the GM alone. */
  visibility?: Visibility;
  /** For the GM alone: spectators don't see it. */
  private?: boolean;
}

/** Who sees a fight besides the GM. */
export type Visibility = "usual" | "players" | "everyone" | "gm" | "put_away";

/** An event as in an export: with `blind` and `body`, or only a `digest` if it is hidden. */
export interface Line {
  seq: number;
  hash: string;
  blind?: string;
  body?: string;
  digest?: string;
}

export interface SeatLink {
  seat: Seat;
  token: string;
  url: string;
  connections: number;
  /** The fights that its connections are at. */
  at: number[];
  /** The live fights that it has a part in. */
  plays_in: number[];
}

export interface Welcome {
  type: "welcome";
  protocol: number;
  campaign: string;
  seat: Seat;
  fight: number | null;
  fights: FightSummary[];
  /** In bytes. */
  largest_message: number;
  /** For the GM alone: every player who has a seat. */
  players?: string[];
  /** The fight that this seat would be at, if its chain were whole. `fight` is then null. */
  damaged?: number;
  restored?: Restore;
  dice_logs?: number;
}

/** A return to a backup. Both times are ISO 8601. */
export interface Restore {
  backed_up: string;
  restored: string;
}

export interface Update {
  type: "update";
  fight: number;
  after: number;
  seq: number;
  lines: Line[];
  story: Entry[];
  view: Record<string, unknown>;
  whole?: boolean;
}

export interface Refused {
  type: "refused";
  id: string | null;
  message: string;
  can_force?: boolean;
  fatal?: boolean;
}

/** A dice log's lines after event `after`. They replace those that the client has. */
export interface DiceUpdate {
  type: "dice_update";
  log: number;
  after: number;
  lines: Line[];
  asked?: number[];
}

export type ServerMessage =
  | DiceUpdate
  | Welcome
  | Update
  | Refused
  | { type: "fights"; fights: FightSummary[]; players?: string[] }
  | { type: "roster_changed" }
  | { type: "done"; id: string; result?: unknown };

export type ClientMessage =
  | {
      type: "hello";
      protocol: number;
      token: string;
      fight: number | null;
      after: number;
      witness: boolean;
    }
  | { type: "act"; id: string; command: Command }
  | { type: "ask"; id: string; topic: string; arguments: Record<string, unknown> }
  | { type: "witness"; nonces: { roll: number; nonce: string; commitment?: string }[] };

export interface TransportListener {
  opened(): void;
  received(message: ServerMessage): void;
  closed(): void;
}

/** Carries messages. After `closed` it tries again by itself, until `close` is called. */
export interface Transport {
  open(listener: TransportListener): void;
  send(message: ClientMessage): void;
  close(): void;
}
