/** What the topics about tables answer. */

export type Kind = "attack" | "critical";
export type Origin = "shipped" | "imported" | "folder";

export interface Listed {
  kind: Kind;
  name: string;
  group: Kind | "fumble";
  origin: Origin;
}

export interface Weapon {
  name: string;
  table: string;
  kind: string;
  grip: string;
  fumble: number;
  speed: number;
  reach: string;
  reload: number;
  ranges: { feet: number; modifier: number }[];
}

export interface Listing {
  tables: Listed[];
  weapons: Weapon[];
  /** In bytes, for all the files of one import. */
  most_uploaded: number;
}

export interface CriticalCell {
  told: { text: string; effects?: string; gear?: string; worn?: boolean }[];
  ask_gm?: boolean;
}

export interface TablePage {
  kind: Kind;
  name: string;
  columns: string[];
  rows: { roll: string; cells: (string | CriticalCell)[] }[];
  types: Record<string, string>;
}

export interface Found {
  row: number | null;
  column: number;
  hits?: number;
  criticals?: [severity: string, table: string][];
  fumble?: boolean;
}

export interface Remedy {
  option: "names" | "types" | "critical";
  key?: string;
  value?: string;
}

export interface Note {
  level: "refused" | "ask_gm" | "repaired" | "note";
  message: string;
  row?: string;
  column?: string;
  remedy?: Remedy;
}

export interface Previewed {
  source: string;
  found_as: string;
  name: string;
  status: "read" | "refused" | "skipped";
  notes: Note[];
  digest?: string;
  page?: TablePage;
  displaces?: { origin: Origin; digest: string };
}
