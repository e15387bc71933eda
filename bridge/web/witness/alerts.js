/** A watch's warnings in plain words, one alert for each kind. */

import { t } from "./text.js";

/** @import { Watch } from "./watch.js" */

const MOST_NAMED = 5;

/**
 * @typedef {object} Alert
 * @property {string} kind
 * @property {"bad" | "warn"} tone "bad" is what no honest host causes.
 * @property {string} words
 * @property {string[]} names What to remember once it is dismissed.
 */

const INNOCENT_TOO = ["called_twice", "nonce_unused", "passed_over"];

/**
 * @param {Watch} watch
 * @param {string[]} dismissed
 * @param {number} [settled] see `Watch.elsewhere`
 * @returns {Alert[]}
 */
export function alertsOf(watch, dismissed = [], settled = watch.ledger.seq) {
  const unread = [...watch.receipt.warnings].filter(([name]) => !dismissed.includes(name));
  /** @type {Alert[]} */
  const alerts = [...new Set(unread.map(([, { kind }]) => kind))].map((kind) => {
    const ofKind = unread.filter(([, warning]) => warning.kind === kind);
    const places = ofKind.map(([, { roll, seq }]) => (roll === undefined ? seq : `#${roll}`));
    return {
      kind,
      tone: INNOCENT_TOO.includes(kind) ? "warn" : "bad",
      words: t(`witness.${kind}`, { where: some(places) }),
      names: ofKind.map(([name]) => name),
    };
  });
  const where = some(watch.elsewhere(settled).map((roll) => `#${roll}`));
  const lasting = {
    elsewhere: where && t("witness.elsewhere", { where }),
    unkept: watch.kept ? "" : t("witness.unkept"),
  };
  for (const [kind, words] of Object.entries(lasting)) {
    if (words && !dismissed.includes(kind))
      alerts.push({ kind, tone: "warn", words, names: [kind] });
  }
  return alerts;
}

/** @param {(string | number)[]} places */
function some(places) {
  const named = places.slice(0, MOST_NAMED).join(", ");
  const count = places.length - MOST_NAMED;
  return count > 0 ? t("witness.more", { some: named, count }) : named;
}
