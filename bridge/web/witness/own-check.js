/** What this browser has checked for itself, as against what the host says. */

import { button, h } from "../dom.js";
import { alertsOf } from "./alerts.js";
import { logName, receiptName, saveLog, saveReceipt } from "./files.js";
import { t } from "./text.js";

/** @import { Watch } from "./watch.js" */

/** @param {Watch} watch */
export function ownCheck(watch) {
  const { ledger, receipt } = watch;
  const { fight } = receipt.subject;
  const alerts = alertsOf(watch).map(({ tone, words }) =>
    h("p", { class: `notice ${tone}` }, words),
  );
  const tally = { events: ledger.seq, rolls: ledger.rollsChecked, answers: receipt.answers.size };
  return h(
    "section",
    { key: "own", class: "sheet stack", "aria-label": t("witness.title") },
    h("h2", {}, t("witness.title")),
    h("p", {}, t("witness.tally", tally), " ", receipt.warnings.size === 0 && t("witness.sound")),
    alerts,
    h("p", { class: "muted" }, t("witness.advice")),
    h("code", {}, `critlog audit ${logName(fight)} --receipt ${receiptName(fight)}`),
    h(
      "div",
      { class: "row" },
      button(t("witness.receipt"), () => saveReceipt(watch)),
      button(t("witness.log"), () => saveLog(fight, watch.ledger.lines)),
    ),
  );
}

/**
 * @param {Watch} watch
 * @param {number} roll
 * @param {number[]} faces as the host tells them
 */
export function ownWordOn(watch, roll, faces) {
  const warnings = [...watch.receipt.warnings.values()].filter((each) => each.roll === roll);
  if (warnings.length > 0) {
    return warnings.map(({ kind }) =>
      h("p", { class: "notice bad" }, t(`witness.${kind}`, { where: `#${roll}` })),
    );
  }
  const call = watch.ledger.calls.get(roll);
  if (!call?.made || call.made.faces.join() !== faces.join()) return [];
  const sent = watch.receipt.answers.has(call.commitment);
  return [h("p", { class: "notice good" }, t(sent ? "witness.ownNonce" : "witness.ownCheck"))];
}
