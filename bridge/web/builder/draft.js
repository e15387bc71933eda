/** The encounter being built: kept in the browser, and reviewed by the server as it changes. */

import { Refusal } from "../refusal.js";
import { recall, remember } from "../storage.js";

/** @import { Session } from "../session.js" */
/** @import { Encounter, Keys, Reading, Review } from "./types.js" */

const PAUSE_IN_TYPING_MS = 250;

/** @returns {Encounter} */
export function emptyEncounter() {
  return { rules: {}, combatant: [], hazard: [], order: [] };
}

export class Draft {
  encounter;
  /** Whether the browser took the latest change. */
  kept = true;
  /** @type {{ what: string, encounter: Encounter } | null} The last loss, until the next edit. */
  undoable = null;

  #session;
  #redraw;
  #key;
  /** @type {Review} */
  #review = { problems: [], combatants: [] };
  /** @type {Pick<Encounter, "combatant" | "hazard">} The entries, in the order reviewed. */
  #reviewed = emptyEncounter();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #reviewing = Promise.resolve();

  /**
   * @param {Session} session
   * @param {() => void} redraw
   */
  constructor(session, redraw) {
    this.#session = session;
    this.#redraw = redraw;
    this.#key = `critlog draft ${session.campaign}`;
    this.encounter = this.#stored();
    // A tab that kept an older draft would save it over the newer one.
    addEventListener("storage", ({ key }) => {
      if (key !== this.#key) return;
      this.encounter = this.#stored();
      this.undoable = null;
      this.#reviewSoon();
    });
  }

  get problems() {
    return this.#review.problems;
  }

  /** The encounter as the server takes it. */
  copy() {
    const { name, ...rest } = structuredClone(this.encounter);
    return name ? { name, ...rest } : rest;
  }

  /**
   * Where the latest review has this entry, which may have moved since.
   * @param {"combatant" | "hazard"} section
   * @param {Keys} entry
   */
  placeOf(section, entry) {
    return this.#reviewed[section].indexOf(entry);
  }

  /**
   * @param {Keys} entry
   * @returns {Reading | null}
   */
  reading(entry) {
    return this.#review.combatants[this.placeOf("combatant", entry)] ?? null;
  }

  /** Call it after any change to `encounter`. */
  changed() {
    this.undoable = null;
    this.kept = remember(this.#key, this.encounter);
    this.#reviewSoon();
  }

  #reviewSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.review(), PAUSE_IN_TYPING_MS);
    this.#redraw();
  }

  /**
   * A change that loses something, and so can be undone.
   * @param {Partial<Encounter>} sections
   * @param {string} what
   */
  replace(sections, what) {
    const encounter = this.encounter;
    this.encounter = { ...encounter, ...sections };
    this.changed();
    if (encounter.combatant.length + encounter.hazard.length > 0) {
      this.undoable = { what, encounter };
      this.#redraw();
    }
  }

  undo() {
    this.encounter = this.undoable?.encounter ?? this.encounter;
    this.changed();
  }

  /** One at a time, so that an old answer never covers a new one. */
  review() {
    clearTimeout(this.#timer);
    this.#reviewing = this.#reviewing.then(() => this.#askForReview());
    return this.#reviewing;
  }

  async #askForReview() {
    const { combatant, hazard } = this.encounter;
    const entries = { combatant: [...combatant], hazard: [...hazard] };
    try {
      const review = await this.#session.ask("check_encounter", { encounter: this.copy() });
      this.#review = /** @type {Review} */ (review);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#review = { problems: [{ path: [], message: error.message }], combatants: [] };
    }
    this.#reviewed = entries;
    this.#redraw();
  }

  /** @returns {Encounter} */
  #stored() {
    return { ...emptyEncounter(), ...recall(this.#key) };
  }
}
