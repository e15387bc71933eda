/** One seat's watch over one fight: it answers calls, and holds the host to its receipt. */

import { isHash, nonceFrom } from "./formats.js";
import { patternsIn, turnsOf } from "./interruptions.js";
import { followsFrom, Ledger } from "./ledger.js";
import { Receipt } from "./receipt.js";

/** @import { Line } from "../types.js" */
/** @import { Call, Made } from "./ledger.js" */
/** @import { Answer, Head, Subject } from "./receipt.js" */
/** @import { ReceiptStore } from "./receipt-store.js" */

/** @typedef {{after: number, lines: Line[], asked?: number[]}} Update */

export class Watch {
  /** Whether the browser kept the receipt the last time that it was asked to. */
  kept = true;
  /** Whether it has had the update that follows a welcome. Only later lines are news. */
  #caughtUp = false;
  #store;
  #witnessing;
  /** The seq up to which the host is known to have written. */
  #reached;
  /** The time of the campaign's latest return to a backup, or "". */
  #restore = "";
  /** What that was when the ledger was last added to. */
  #readUnder = "";
  /** @type {"present" | "pinged" | "heard"} */
  #presence = "present";
  /** The event that logged this seat as away, until that absence is counted. */
  #leftAt = 0;
  /** Whether the update in hand has an interruption. */
  #interrupted = false;

  /**
   * @param {Subject} subject
   * @param {ReceiptStore} store
   * @param {boolean} witnessing false for a spectator, who only checks
   */
  constructor(subject, store, witnessing) {
    this.#store = store;
    this.#witnessing = witnessing;
    this.receipt = new Receipt(subject);
    this.receipt.merge(store.atFirst(subject));
    this.#reached = this.receipt.newest?.seq ?? 0;
    this.ledger = this.#emptyLedger();
    store.nonceKey(subject); // made now, so that other tabs have it long before the first call
  }

  /** Whether the log says that this seat is away. */
  get absent() {
    return this.#witnessing && !this.ledger.attendance.connected.has(this.receipt.subject.seat);
  }

  /** A list of the interruptions of this seat as a witness, each with its unused answers. */
  get interruptions() {
    return turnsOf(this.receipt, this.ledger).filter((turn) => turn !== null);
  }

  /**
   * The rolls that bear this seat's name as witness, with a nonce from another device.
   * @param {number} [upTo] the last event that other tabs have had time to store their nonces for
   */
  elsewhere(upTo = this.ledger.seq) {
    const { commitments, forkedAt, lastRequest } = this.ledger;
    const { answers, subject } = this.receipt;
    // Of the calls up to a fork, or up to where an old receipt was trimmed, it can't know.
    const since = Math.max(forkedAt, this.#store.trimmedAt(subject));
    /** @param {Call} call */
    const isForeign = ({ seq, commitment, witness, request, made, askedAgain, endedAt }) => {
      if (witness !== subject.seat || seq <= since || seq > upTo) return false;
      const sent = answers.get(commitment);
      if (made && sent) return askedAgain && sent.nonce !== made.nonce;
      if (made) return made.nonce !== this.#nonceFor(commitment);
      // A secret roll is seen to have been made only in that play has gone on.
      return !sent && !request && !endedAt && seq < lastRequest;
    };
    return [...commitments.values()].filter(isForeign).map((call) => call.roll);
  }

  /** Takes in what other tabs have kept. */
  refresh() {
    this.receipt.merge(this.#store.load(this.receipt.subject));
  }

  /**
   * Notes a new connection, whose first update is a catch-up.
   * @param {string} restore The time of the campaign's latest return to a backup, or "".
   */
  welcomed(restore) {
    this.#restore = restore;
    this.#presence = "present";
    this.#caughtUp = false;
  }

  /**
   * False if a catch-up may go on from another past than the ledger's. Only the whole log can then
   * show where the two part.
   * @param {Update} update
   */
  canGoOnWith({ after, lines: [first] }) {
    if (this.#caughtUp || after === 0) return true;
    return this.#restore === this.#readUnder && (!first || this.ledger.leadsTo(first));
  }

  /**
   * Checks an update, and returns the nonces to send. They are in the receipt by then.
   * @param {Update} update
   * @param {boolean} [late] Whether the page has just been asleep.
   */
  receive({ after, lines, asked = [] }, late = false) {
    this.refresh();
    const known = this.#caughtUp ? this.ledger.seq : Number.POSITIVE_INFINITY;
    const startsOver = after !== this.ledger.seq;
    const toRead = startsOver ? [...this.ledger.lines.slice(0, after), ...lines] : lines;
    if (startsOver) this.ledger = this.#emptyLedger();
    this.#interrupted = false;
    for (const line of toRead) {
      const wasAbsent = this.absent;
      const call = this.ledger.add(line);
      if (!this.#witnessing) continue;
      if (call) this.#checkOwnNonce(call);
      if (this.ledger.seq > known) this.#checkPresence(wasAbsent, call);
    }
    this.#compareHeads();
    const patterns = this.#interrupted ? patternsIn(turnsOf(this.receipt, this.ledger)) : [];
    for (const pattern of patterns) this.receipt.warn(pattern);
    const answers = this.#witnessing ? asked.flatMap((roll) => this.#answer(roll, late) ?? []) : [];
    this.kept = this.#store.save(this.receipt);
    this.#caughtUp = true;
    this.#readUnder = this.#restore;
    return answers.map(({ roll, nonce, commitment }) => ({ roll, nonce, commitment }));
  }

  /**
   * Checks a roll that is sealed in the log, and that the host has told to its roller alone.
   * Returns whether it follows from its call, and warns if not.
   * @param {Made} made
   */
  checkOwnRoll(made) {
    const call = this.ledger.calls.get(made.roll);
    const follows = call !== undefined && followsFrom(call, made);
    if (follows) this.#checkOwnNonce({ ...call, made });
    else this.receipt.warn({ kind: "dice", seq: this.ledger.seq, roll: wholeNumber(made.roll) });
    this.kept = this.#store.save(this.receipt);
    return follows;
  }

  /** True once for each absence: any message tells the host that this seat is still here. */
  needsPing() {
    const needed = this.absent && this.#presence === "present";
    if (needed) this.#presence = "pinged";
    return needed;
  }

  /** Notes the answer to a ping, by which an honest host has logged the seat's return. */
  pingAnswered() {
    if (this.#presence === "pinged") this.#presence = "heard";
  }

  /** @param {string} commitment */
  #nonceFor(commitment) {
    const { subject } = this.receipt;
    return nonceFrom(this.#store.nonceKey(subject), subject.fight, commitment);
  }

  #emptyLedger() {
    return new Ledger((warning) => this.receipt.warn(warning));
  }

  /** @param {Call} call */
  #checkOwnNonce({ roll, commitment, hash, made, silent, abandoned, askedAgain }) {
    if (silent.length > 0 || abandoned || askedAgain) this.#interrupted = true;
    const sent = this.receipt.answers.get(commitment);
    if (sent?.call !== hash || made?.by !== this.receipt.subject.seat || askedAgain) return;
    if (made.nonce !== sent.nonce) {
      this.receipt.warn({ kind: "nonce_swapped", seq: this.ledger.seq, roll });
    }
  }

  /**
   * Counts an absence at its first roll, and warns of one that outlasts the answer to a ping.
   * @param {boolean} wasAbsent Before the newest line.
   * @param {Call | undefined} call That the newest line is about.
   */
  #checkPresence(wasAbsent, call) {
    const { seq } = this.ledger;
    const isNewCall = call?.seq === seq && call.silent.length === 0;
    if (!this.absent) {
      this.#presence = "present";
      this.#leftAt = 0;
    } else if (!wasAbsent) {
      this.#leftAt = seq;
    } else if (isNewCall && this.#presence === "heard") {
      this.receipt.warn({ kind: "false_absence", seq, roll: wholeNumber(call.roll) });
    } else if (isNewCall && this.#leftAt) {
      this.receipt.absences.set(this.#leftAt, wholeNumber(call.roll));
      this.#leftAt = 0;
      this.#interrupted = true;
    }
  }

  /** Disowns the heads that the log has lost, and keeps the newest. */
  #compareHeads() {
    const { seq: last, hash, lines } = this.ledger;
    const restore = this.#restore;
    /** @param {Head} head */
    const isBroken = (head) => {
      const seenUnder = head.restore ?? "";
      // Another tab may be ahead of this one, even by a return to a backup.
      if (this.#caughtUp && seenUnder > restore) return false;
      if (head.seq > last) return head.seq <= this.#reached || seenUnder < restore;
      return lines[head.seq - 1]?.hash !== head.hash;
    };
    const broken = [...this.receipt.heads.values()].filter(isBroken);
    const announced = broken.every((head) => (head.restore ?? "") < restore);
    for (const head of broken) {
      this.receipt.disown(announced ? { ...head, rolled_back: true } : head);
    }
    if (broken.length > 0) {
      const seq = Math.min(...broken.map((head) => head.seq));
      this.receipt.warn({ kind: announced ? "restored" : "rewritten", seq });
    }
    this.#reached = last;
    if (last && isHash(hash)) this.receipt.keep({ seq: last, hash, ...(restore && { restore }) });
  }

  /**
   * The one nonce that a commitment ever gets, or the host could choose between two. Nor is that
   * nonce sent for another call, whose dice the host would know beforehand.
   * @param {number} roll
   * @param {boolean} late
   * @returns {Answer | undefined}
   */
  #answer(roll, late) {
    const call = this.ledger.openCall(roll);
    if (call?.witness !== this.receipt.subject.seat) return undefined;
    const { commitment, hash } = call;
    // Anything else from the host would make the receipt unreadable.
    if (!(Number.isSafeInteger(roll) && isHash(commitment) && isHash(hash))) return undefined;
    const { answers } = this.receipt;
    const nonce = this.#nonceFor(commitment);
    const fresh = { roll, call: hash, commitment, nonce, ...(late && { late }) };
    const answer = answers.get(commitment) ?? fresh;
    answers.set(commitment, answer);
    return answer.call === hash ? answer : undefined;
  }
}

/**
 * A roll's number as the host sent it, or 0 if that would make the receipt unreadable.
 * @param {number} roll
 */
const wholeNumber = (roll) => (Number.isSafeInteger(roll) ? roll : 0);
