/** What the module adds to Foundry's typings. */

import type { Keys } from "../web/builder/types.js";
import type { Pairing } from "./link/pairing.js";
import type { BarNote } from "./mirror/hits.js";
import type { Progress } from "./mirror/mirror.js";
import type { Mapping } from "./muster/mapping.js";

/** What a GM typed for an actor, over what the mapping found. */
export interface Typed {
  found: Keys;
  typed: Keys;
}

/** What one GM keeps of one world, in the browser alone. */
export interface Private {
  pairing?: Pairing;
  rules?: Keys;
  typed?: Record<string, Typed>;
  /** The self-check's, for a moment. */
  trial?: string;
}

declare global {
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "critlog.private": Record<string, Private>;
    "critlog.opensItself": boolean;
    "critlog.npcHits": boolean;
    "critlog.seats": Record<string, string>;
    "critlog.mapping": Mapping;
    "critlog.progress": Partial<Progress>;
    /** The self-check's, for a moment. */
    "critlog.trial": { mark?: string };
  }

  interface FlagConfig {
    Actor: { critlog: { bar: BarNote } };
    ChatMessage: { critlog: { card: { fight: string; wording: string } } };
    Combat: { critlog: { fight: string; step: string } };
    Combatant: { critlog: { card: string } };
  }
}
