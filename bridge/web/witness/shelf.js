/** Where a browser keeps its receipts. All its tabs share it. */

import { gistOf } from "./receipt.js";

/** @import { Receipt, ReceiptFile, Subject } from "./receipt.js" */

/** @typedef {Partial<ReceiptFile> & { savedAt?: number }} Stored */

const PREFIX = "critlog receipt ";
/** A browser stores about 5 million characters for an address, and Foundry needs its share. */
const MOST_CHARACTERS_WHOLE = 2_000_000;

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
    attempt(() => this.#makeRoom());
    for (const key of attempt(() => this.#keys()) ?? []) {
      this.#atFirst.set(key, storage().getItem(key));
    }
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
    return this.#put(receipt.subject, "heads", { ...rest, savedAt: Date.now() }) && kept;
  }

  /**
   * The last event whose nonces were dropped to make room, or 0.
   * @param {Subject} subject
   */
  trimmedAt(subject) {
    return Number(attempt(() => this.#storage().getItem(keyOf(subject, "trimmed"))));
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

  #keys() {
    const storage = this.#storage();
    const keys = Array.from({ length: storage.length }, (_, place) => storage.key(place) ?? "");
    return keys.filter((key) => key.startsWith(PREFIX));
  }

  /** Only the newest receipts stay whole, or a long campaign would fill the store. */
  #makeRoom() {
    const receipts = this.#keys().flatMap((key) => {
      const [campaign, fight, seat, part] = JSON.parse(key.slice(PREFIX.length));
      const subject = { campaign, fight, seat };
      return part === "heads" ? { subject, file: this.load(subject) } : [];
    });
    receipts.sort((one, other) => (other.file.savedAt ?? 0) - (one.file.savedAt ?? 0));
    let characters = 0;
    for (const { subject, file } of receipts) {
      if (characters > MOST_CHARACTERS_WHOLE) this.#trim(subject, file);
      characters += JSON.stringify(file).length;
    }
  }

  /**
   * @param {Subject} subject
   * @param {Stored} file
   */
  #trim(subject, file) {
    const { nonces, ...rest } = gistOf(file);
    this.#put(subject, "nonces", { nonces });
    this.#put(subject, "heads", rest);
    this.#put(subject, "trimmed", rest.heads[0]?.seq ?? 0);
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
 * @returns {Stored}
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
