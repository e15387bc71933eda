/** One seat's watch over one fight: it answers calls, and holds the host to its receipt. */

import { freshNonce, isHash } from "./formats.js";
import { Ledger } from "./ledger.js";
import { Receipt } from "./receipt.js";

/** @import { Line } from "../types.js" */
/** @import { Call } from "./ledger.js" */
/** @import { Answer, Subject } from "./receipt.js" */
/** @import { Shelf } from "./shelf.js" */

/** @typedef {{after: number, lines: Line[], asked?: number[]}} Update */

export class Watch {
  /** Whether the browser kept the receipt the last time that it was asked to. */
  kept = true;
  #shelf;
  #witnessing;
  /** The seq up to which the host is known to have written. */
  #reached;
  /** @type {Map<Call, boolean>} Calls that named this seat, and whether it saw them made. */
  #named = new Map();

  /**
   * @param {Subject} subject
   * @param {Shelf} shelf
   * @param {boolean} witnessing false for a spectator, who only checks
   */
  constructor(subject, shelf, witnessing) {
    this.#shelf = shelf;
    this.#witnessing = witnessing;
    this.receipt = new Receipt(subject);
    this.receipt.merge(shelf.atFirst(subject));
    this.#reached = this.receipt.newest;
    this.ledger = this.#emptyLedger();
  }

  /**
   * The rolls that bear this seat's name as witness, though this browser gave them no nonce.
   * @param {number} [upTo] the last event whose call another tab has had time to answer
   */
  elsewhere(upTo = this.ledger.seq) {
    // Of the calls up to a fork, or up to where an old receipt was trimmed, it can't know.
    const since = Math.max(this.ledger.forkedAt, this.#shelf.trimmedAt(this.receipt.subject));
    const foreign = [...this.#named]
      .filter(([call, live]) => call.seq <= upTo && (live || call.seq > since))
      .filter(([call]) => !this.receipt.answers.has(call.commitment));
    return [...new Set(foreign.map(([call]) => call.roll))];
  }

  /** Whether the log says that this seat is away. */
  get absent() {
    return this.#witnessing && !this.ledger.attendance.connected.has(this.receipt.subject.seat);
  }

  /** Takes in what other tabs have kept. */
  refresh() {
    this.receipt.merge(this.#shelf.load(this.receipt.subject));
  }

  /**
   * Checks an update, and gives the nonces to send. They are in the receipt by then.
   * @param {Update} update
   * @param {boolean} live false for the catch-up that follows a welcome
   */
  receive({ after, lines, asked = [] }, live) {
    this.refresh();
    const news = live ? this.ledger.seq : Number.POSITIVE_INFINITY;
    const restart = after !== this.ledger.seq;
    const toRead = restart ? [...this.ledger.lines.slice(0, after), ...lines] : lines;
    if (restart) this.ledger = this.#emptyLedger();
    for (const line of toRead) {
      const call = this.ledger.add(line);
      if (call && this.#witnessing) this.#judge(call, this.ledger.seq > news);
    }
    this.#compareHeads();
    const answers = this.#witnessing ? this.#answers(asked, live) : [];
    this.kept = this.#shelf.save(this.receipt);
    return answers.map(({ roll, nonce }) => ({ roll, nonce }));
  }

  #emptyLedger() {
    return new Ledger((warning) => this.receipt.warn(warning));
  }

  /**
   * @param {Call} call
   * @param {boolean} live
   */
  #judge(call, live) {
    const { seat } = this.receipt.subject;
    const { roll, made, abandoned, witness } = call;
    const { seq } = this.ledger;
    const sent = this.receipt.answers.get(call.commitment);
    if (sent?.call === call.hash) {
      if (made?.by === seat && made.nonce !== sent.nonce) {
        this.receipt.warn({ kind: "nonce_swapped", seq, roll });
      } else if (abandoned || call.silent.includes(seat) || (made && made.by !== seat)) {
        this.receipt.warn({ kind: "nonce_unused", seq, roll });
      }
    } else if (witness === seat && (live || made)) {
      this.#named.set(call, live || (this.#named.get(call) ?? false));
    }
    if (live && !made && !abandoned && this.absent) {
      this.receipt.warn({ kind: "passed_over", seq, roll });
    }
  }

  #compareHeads() {
    const { seq: last, hash, lines } = this.ledger;
    const broken = [...this.receipt.heads]
      .filter(([seq, held]) => (seq > last ? seq <= this.#reached : lines[seq - 1]?.hash !== held))
      .map(([seq, hash]) => ({ seq, hash }));
    for (const head of broken) this.receipt.disown(head);
    if (broken.length) {
      this.receipt.warn({ kind: "rewritten", seq: Math.min(...broken.map((head) => head.seq)) });
    }
    this.#reached = last;
    if (last && isHash(hash)) this.receipt.keep({ seq: last, hash });
  }

  /**
   * After a reconnect, a nonce that may have been lost on the way is sent again.
   * @param {number[]} asked
   * @param {boolean} live
   */
  #answers(asked, live) {
    const { calls, lastSealed } = this.ledger;
    const unheard = live
      ? []
      : [...calls.values()].filter(
          (call) => call.seq > lastSealed && this.receipt.answers.has(call.commitment),
        );
    const due = new Set([...asked.flatMap((roll) => calls.get(roll) ?? []), ...unheard]);
    return [...due]
      .filter((call) => call.witness === this.receipt.subject.seat && !call.made && !call.abandoned)
      .flatMap((call) => this.#answer(call) ?? []);
  }

  /**
   * A commitment gets one nonce, ever, or the host could choose between them. Nor is that nonce
   * sent for another call, whose dice the host would know beforehand.
   * @param {Call} call
   * @returns {Answer | undefined}
   */
  #answer({ roll, commitment, hash }) {
    // Anything else from the host would make the receipt unreadable.
    if (!(Number.isSafeInteger(roll) && isHash(commitment) && isHash(hash))) return undefined;
    const { answers } = this.receipt;
    const answer = answers.get(commitment) ?? { roll, call: hash, commitment, nonce: freshNonce() };
    answers.set(commitment, answer);
    return answer.call === hash ? answer : undefined;
  }
}
