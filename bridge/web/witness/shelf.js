/** Where a browser keeps its receipts. All its tabs share it. */

/** @import { Receipt, ReceiptFile, Subject } from "./receipt.js" */

const PREFIX = "critlog receipt ";

/**
 * @param {Subject} subject
 * @param {string} part
 */
const keyOf = ({ campaign, fight, seat }, part) =>
  PREFIX + JSON.stringify([campaign, fight, seat, part]);

export class Shelf {
  #storage;
  /** @type {Map<string, string | null>} */
  #atFirst = new Map();
  /** @type {Map<string, string[]>} For a browser that keeps nothing. */
  #dismissedHere = new Map();

  /** @param {() => Storage} storage may throw, as `localStorage` does where it is blocked */
  constructor(storage) {
    this.#storage = storage;
    attempt(() => {
      for (let place = 0; place < storage().length; place++) {
        const key = storage().key(place);
        if (key?.startsWith(PREFIX)) this.#atFirst.set(key, storage().getItem(key));
      }
    });
  }

  /**
   * The receipt as it was before this tab connected. Another tab may since have run ahead of this
   * one, so only this receipt can show that the host has cut the log short.
   * @param {Subject} subject
   */
  atFirst(subject) {
    return receiptIn((part) => this.#atFirst.get(keyOf(subject, part)));
  }

  /** @param {Subject} subject */
  load(subject) {
    return receiptIn((part) => this.#storage().getItem(keyOf(subject, part)));
  }

  /**
   * Every tab writes heads at every update, and the last to write wins. The nonces lie apart, and
   * only a tab with a new one writes them, so that none is lost that way.
   * @param {Receipt} receipt
   * @returns {boolean} false if the browser has no room, or keeps nothing
   */
  save(receipt) {
    const { nonces, ...rest } = receipt.toJSON();
    const stored = this.load(receipt.subject).nonces?.length ?? 0;
    const kept = nonces.length <= stored || this.#put(receipt.subject, "nonces", { nonces });
    return this.#put(receipt.subject, "heads", rest) && kept;
  }

  /**
   * The warnings that the player has read and put away.
   * @param {Subject} subject
   * @returns {string[]}
   */
  dismissed(subject) {
    const key = keyOf(subject, "dismissed");
    const stored = attempt(() => JSON.parse(this.#storage().getItem(key) ?? "")) ?? [];
    return [...new Set([...stored, ...(this.#dismissedHere.get(key) ?? [])])];
  }

  /**
   * @param {Subject} subject
   * @param {string[]} names
   */
  dismiss(subject, names) {
    const all = [...this.dismissed(subject), ...names];
    this.#dismissedHere.set(keyOf(subject, "dismissed"), all);
    this.#put(subject, "dismissed", all);
  }

  /**
   * @param {Subject} subject
   * @param {string} part
   * @param {unknown} value
   */
  #put(subject, part, value) {
    const text = JSON.stringify(value);
    return attempt(() => this.#storage().setItem(keyOf(subject, part), text)) !== null;
  }
}

/**
 * @param {(part: string) => string | null | undefined} read
 * @returns {Partial<ReceiptFile>}
 */
function receiptIn(read) {
  const parts = ["heads", "nonces"].map((part) => attempt(() => JSON.parse(read(part) ?? "{}")));
  return Object.assign({}, ...parts);
}

/**
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
