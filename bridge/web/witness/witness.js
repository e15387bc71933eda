/** The witness of a session, over any transport. It needs no DOM. */

import { Watch } from "./watch.js";

/** @import { Session } from "../session.js" */
/** @import { Update, Welcome } from "../types.js" */
/** @import { Shelf } from "./shelf.js" */

export class Witness {
  /** @type {Watch | null} Of the fight that the session has turned to. The GM has none. */
  watch = null;
  /** @type {Map<string, Watch>} */
  #watches = new Map();
  #caughtUp = false;
  #session;

  /**
   * Make it before the session connects.
   * @param {Session} session
   * @param {Shelf} shelf
   */
  constructor(session, shelf) {
    this.#session = session;
    this.shelf = shelf;
    session.witnessing = true;
    session.on("welcome", (welcome) => this.#turnTo(welcome));
    session.on("update", (update) => this.#receive(update));
  }

  /** @param {Welcome} welcome */
  #turnTo({ campaign, fight, seat }) {
    this.#caughtUp = false;
    this.watch = null;
    if (fight === null || seat.role === "gm") return;
    const subject = { campaign, fight, seat: seat.name };
    const key = JSON.stringify(subject);
    this.watch = this.#watches.get(key) ?? new Watch(subject, this.shelf, seat.role === "player");
    this.#watches.set(key, this.watch);
  }

  /** @param {Update} update */
  #receive(update) {
    if (!this.watch) return;
    const [first] = update.lines;
    if (!this.#caughtUp && update.after > 0 && first && !this.watch.ledger.leadsTo(first)) {
      // The host goes on from another past than ours. Only the whole log can show where they part.
      return this.#session.turnTo(update.fight);
    }
    const wasAbsent = this.watch.absent;
    const nonces = this.watch.receive(update, this.#caughtUp);
    this.#caughtUp = true;
    // Any message tells the host that a witness whom it took for gone is still here.
    if (nonces.length > 0 || (this.watch.absent && !wasAbsent)) this.#session.sendNonces(nonces);
  }
}
