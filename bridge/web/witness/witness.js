/** The witness of a session, over any transport. It needs no DOM. */

import { Refusal } from "../refusal.js";
import { Receipt } from "./receipt.js";
import { Watch } from "./watch.js";

/** @import { Session } from "../session.js" */
/** @import { Update, Welcome } from "../types.js" */
/** @import { Subject } from "./receipt.js" */
/** @import { ReceiptStore } from "./receipt-store.js" */

/** The host's limit. */
const MOST_HEADS_ASKED = 200;

export class Witness {
  /** @type {Watch | null} Of the fight that the session has turned to. The GM has none. */
  watch = null;
  /** @type {Receipt | null} Of the fight that the host says is damaged. */
  damaged = null;
  /** @type {Receipt[]} Of the campaign's other fights that the host no longer has as they were. */
  lost = [];
  /** Called when it finds something other than by an update. */
  onFinding = () => {};
  /** @type {Map<string, Watch>} */
  #watches = new Map();
  #session;
  #justWoke;

  /**
   * Make it before the session connects.
   * @param {Session} session
   * @param {ReceiptStore} store
   * @param {() => boolean} justWoke Whether the page has just been asleep.
   */
  constructor(session, store, justWoke) {
    this.#session = session;
    this.store = store;
    this.#justWoke = justWoke;
    session.witnessing = true;
    session.on("welcome", (welcome) => this.#turnTo(welcome));
    session.on("update", (update) => this.#receive(update));
  }

  /**
   * Begins to watch the fight that a welcome names.
   * @param {Welcome} welcome
   */
  #turnTo({ campaign, fight, damaged, restored, seat }) {
    this.watch = this.damaged = null;
    this.lost = [];
    if (seat.role === "gm") return;
    const restore = restored?.restored ?? "";
    /** @type {(fight: number) => Subject} */
    const subjectOf = (fight) => ({ campaign, fight, seat: seat.name });
    if (damaged !== undefined) this.damaged = this.#receiptOf(subjectOf(damaged));
    if (fight !== null) {
      const key = JSON.stringify(subjectOf(fight));
      const witnessing = seat.role === "player";
      this.watch = this.#watches.get(key) ?? new Watch(subjectOf(fight), this.store, witnessing);
      this.#watches.set(key, this.watch);
      this.watch.welcomed(restore);
    }
    const others = this.store
      .fights(campaign, seat.name)
      .filter((other) => other > 0 && other !== fight && other !== damaged)
      .slice(-MOST_HEADS_ASKED)
      .map((other) => this.#receiptOf(subjectOf(other)));
    // The session sends requests only once it has dealt with the welcome.
    queueMicrotask(() => this.#findLost(others, restore));
  }

  /** @param {Update} update */
  #receive(update) {
    const { watch } = this;
    if (!watch) return;
    if (!watch.canGoOnWith(update)) return this.#session.turnTo(update.fight);
    const nonces = watch.receive(update, this.#justWoke());
    if (nonces.length > 0) this.#session.sendNonces(nonces);
    if (watch.needsPing()) this.#ask("ping", {}, () => watch.pingAnswered());
  }

  /**
   * Asks the host whether it still has the newest event of each receipt. Its list of fights can't
   * tell, since that leaves out those that this seat may not see.
   * @param {Receipt[]} receipts
   * @param {string} restore The time of the campaign's latest return to a backup, or "".
   */
  #findLost(receipts, restore) {
    const heads = receipts.flatMap(({ subject, newest }) =>
      newest ? { fight: subject.fight, seq: newest.seq, hash: newest.hash } : [],
    );
    if (heads.length === 0) return;
    this.#ask("lost_fights", { heads }, (fights) => {
      const isLost = (/** @type {Receipt} */ { subject }) =>
        Array.isArray(fights) && fights.includes(subject.fight);
      this.lost = receipts.filter(isLost).filter(({ subject }) => !this.#isInHand(subject));
      for (const receipt of this.lost) {
        const { seq = 0, restore: seenUnder = "" } = receipt.newest ?? {};
        receipt.merge(this.store.load(receipt.subject));
        receipt.warn({ kind: seenUnder < restore ? "restored" : "fight_lost", seq });
        this.store.save(receipt);
      }
      this.onFinding();
    });
  }

  /** @param {Subject} subject */
  #isInHand({ campaign, fight }) {
    return campaign !== this.#session.campaign || fight === this.#session.fight;
  }

  /**
   * The fight's receipt as this tab and the store have it.
   * @param {Subject} subject
   */
  #receiptOf(subject) {
    const receipt = this.#watches.get(JSON.stringify(subject))?.receipt ?? new Receipt(subject);
    receipt.merge(this.store.load(subject));
    return receipt;
  }

  /**
   * Asks the host, and passes on its answer unless it refuses.
   * @param {string} topic
   * @param {Record<string, unknown>} values
   * @param {(result: unknown) => void} answered
   */
  #ask(topic, values, answered) {
    this.#session.ask(topic, values).then(answered, (error) => {
      if (!(error instanceof Refusal)) throw error;
    });
  }
}
