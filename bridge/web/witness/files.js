/** What a player takes away, to check with `critlog audit`. */

import { download } from "../download.js";

/** @import { Watch } from "./watch.js" */

/** @param {number | null} fight */
export const logName = (fight) => `fight-${fight}.jsonl`;

/** @param {number} fight */
export const receiptName = (fight) => `fight-${fight}.receipt.json`;

/**
 * @param {number | null} fight
 * @param {unknown[]} lines
 */
export function saveLog(fight, lines) {
  download(logName(fight), lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
}

/** @param {Watch} watch */
export function saveReceipt(watch) {
  watch.refresh();
  download(receiptName(watch.receipt.subject.fight), JSON.stringify(watch.receipt));
}
