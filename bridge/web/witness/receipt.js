/** A seat's receipt for one fight, in the format of replays/audit/receipts.py. */

const FORMAT = "critlog-receipt/1";
const MOST_HEADS = 64;

/**
 * @typedef {{seq: number, hash: string}} Head
 * @typedef {{roll: number, call: string, commitment: string, nonce: string}} Answer
 *
 * @typedef {object} Warning
 * @property {"chain" | "rewritten" | "dice" | "witness_rule" | "called_twice" | "nonce_unused"
 *   | "nonce_swapped" | "passed_over"} kind
 * @property {number} seq
 * @property {number} [roll]
 *
 * @typedef {{campaign: string, fight: number, seat: string}} Subject
 * @typedef {Subject & {format: string, heads: Head[], disowned: Head[], nonces: Answer[],
 *   warnings: Warning[]}} ReceiptFile
 */

/**
 * What is worth keeping of an old receipt: the head that vouches for all before it, the warnings,
 * and the nonces that bear them out.
 * @param {Partial<ReceiptFile>} file
 */
export function gistOf({ heads = [], nonces = [], ...rest }) {
  const warnedOf = new Set(rest.warnings?.map(({ roll }) => roll));
  return {
    ...rest,
    heads: heads.slice(-1),
    nonces: nonces.filter(({ roll }) => warnedOf.has(roll)),
  };
}

export class Receipt {
  /** @type {Map<number, string>} Hashes by seq. */
  heads = new Map();
  /** @type {Map<string, Head>} By hash: heads that the host has since gone back on. */
  disowned = new Map();
  /** @type {Map<string, Answer>} By commitment. */
  answers = new Map();
  /** @type {Map<string, Warning>} */
  warnings = new Map();

  /** @param {Subject} subject */
  constructor(subject) {
    this.subject = subject;
  }

  get newest() {
    return Math.max(0, ...this.heads.keys());
  }

  /**
   * The newest head vouches for all before it. Older ones only help to place a rewrite, so they
   * are thinned out.
   * @param {Head} head
   */
  keep({ seq, hash }) {
    if (this.heads.has(seq) || this.disowned.has(hash)) return;
    this.heads.set(seq, hash);
    if (this.heads.size <= MOST_HEADS) return;
    const seqs = [...this.heads.keys()].sort((one, other) => one - other);
    const gaps = seqs.slice(1).map((after, place) => after - (seqs[place - 1] ?? 0));
    this.heads.delete(seqs[gaps.indexOf(Math.min(...gaps))] ?? 0);
  }

  /** @param {Head} head */
  disown(head) {
    if (this.heads.get(head.seq) === head.hash) this.heads.delete(head.seq);
    this.disowned.set(head.hash, head);
  }

  /** @param {Warning} warning */
  warn(warning) {
    const key = `${warning.kind} ${warning.roll ?? warning.seq}`;
    if (!this.warnings.has(key)) this.warnings.set(key, warning);
  }

  /**
   * Takes in what an earlier visit or another tab has kept.
   * @param {Partial<ReceiptFile>} file
   */
  merge(file) {
    for (const head of file.disowned ?? []) this.disown(head);
    for (const head of file.heads ?? []) this.keep(head);
    for (const warning of file.warnings ?? []) this.warn(warning);
    for (const answer of file.nonces ?? []) {
      if (!this.answers.has(answer.commitment)) this.answers.set(answer.commitment, answer);
    }
  }

  /** @returns {ReceiptFile} */
  toJSON() {
    const heads = [...this.heads].map(([seq, hash]) => ({ seq, hash }));
    return {
      format: FORMAT,
      ...this.subject,
      heads: heads.sort((one, other) => one.seq - other.seq),
      disowned: [...this.disowned.values()],
      nonces: [...this.answers.values()],
      warnings: [...this.warnings.values()],
    };
  }
}
