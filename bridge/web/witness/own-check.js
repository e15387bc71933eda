/** What this browser has checked for itself, as against what the host says. */

import { button, h } from "../dom.js";
import { alertsIn, alertsOf, damageAlert, toneOf } from "./alerts.js";
import { logName, receiptName, saveLog, saveReceipt } from "./files.js";
import { t } from "./text.js";

/** @import { Alert } from "./alerts.js" */
/** @import { UnusedAnswer } from "./interruptions.js" */
/** @import { Receipt } from "./receipt.js" */
/** @import { ReceiptStore } from "./receipt-store.js" */
/** @import { Watch } from "./watch.js" */
/** @import { Witness } from "./witness.js" */

/**
 * The Audit tab's section on this browser's witness, or null if it has nothing to say.
 * @param {Witness} witness
 */
export function ownCheck({ watch, damaged, lost, store }) {
  if (!watch && !damaged && lost.length === 0) return null;
  return h(
    "section",
    { key: "own", class: "sheet stack", "aria-label": t("witness.title") },
    h("h2", {}, t("witness.title")),
    damaged && withItsReceipt([damageAlert(damaged)], damaged, store),
    lost.map((receipt) => withItsReceipt(alertsIn(receipt), receipt, store)),
    watch && fightInHand(watch, store, lost.length === 0),
  );
}

/**
 * What this browser can say of one roll, for the roll's dialog.
 * @param {Watch} watch
 * @param {number} roll
 * @param {number[]} faces as the host tells them
 */
export function ownCheckOfRoll(watch, roll, faces) {
  const warnings = [...watch.receipt.warnings.values()].filter((each) => each.roll === roll);
  if (warnings.length > 0) {
    return warnings.map(({ kind }) =>
      h("p", { class: `notice ${toneOf(kind)}` }, t(`witness.${kind}`, { where: `#${roll}` })),
    );
  }
  const unused = watch.interruptions
    .flatMap(({ answers }) => answers.filter(({ call }) => call.roll === roll))
    .map((answer) => h("p", { class: "muted" }, unusedInWords(answer, watch)));
  const call = watch.ledger.calls.get(roll);
  if (!call?.made || call.made.faces.join() !== faces.join()) return unused;
  const sent = watch.receipt.answers.get(call.commitment)?.nonce === call.made.nonce;
  const checked = t(sent ? "witness.ownNonce" : "witness.ownCheck");
  return [...unused, h("p", { class: "notice good" }, checked)];
}

/**
 * The paragraphs on what this browser has checked of the fight in view.
 * @param {Watch} watch
 * @param {ReceiptStore} store
 * @param {boolean} nothingElse Whether all is well with the other fights.
 */
function fightInHand(watch, store, nothingElse) {
  const { ledger, receipt } = watch;
  const { fight } = receipt.subject;
  const tally = { events: ledger.seq, rolls: ledger.rollsChecked, answers: receipt.answers.size };
  const isSound = nothingElse && receipt.warnings.size === 0;
  return [
    h("p", {}, t("witness.tally", tally), " ", isSound && t("witness.sound")),
    ...alertsOf(watch).map(paragraph),
    interruptions(watch),
    h("p", { class: "muted" }, t("witness.advice")),
    h("code", {}, `critlog audit ${logName(fight)} --receipt ${receiptName(fight)}`),
    h(
      "div",
      { class: "row" },
      button(t("witness.receipt"), () => saveReceipt(receipt, store)),
      button(t("witness.log"), () => saveLog(fight, watch.ledger.lines)),
    ),
  ];
}

/**
 * The count of this seat's interruptions, which unfolds to the answers that they cost.
 * @param {Watch} watch
 */
function interruptions(watch) {
  const all = watch.interruptions;
  const unused = all.flatMap(({ answers }) => answers);
  return (
    all.length > 0 &&
    h(
      "details",
      { key: "interruptions", class: "findings interruptions" },
      h("summary", {}, t("witness.interruptions", { count: all.length })),
      h("p", { class: "muted" }, t("witness.interruptionsHelp")),
      h(
        "ul",
        {},
        unused.map((answer) => h("li", {}, unusedInWords(answer, watch))),
      ),
    )
  );
}

/**
 * @param {UnusedAnswer} unused
 * @param {Watch} watch
 */
function unusedInWords({ call: { roll }, faces }, watch) {
  const rolled = watch.ledger.calls.get(roll)?.made?.faces;
  return [
    t("witness.unused", { roll }),
    faces.length > 0 && t("witness.wouldHaveGiven", { faces: faces.join(", ") }),
    rolled && t("witness.rolledInstead", { faces: rolled.join(", ") }),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * Alerts about another fight than the one in hand, and a button for that fight's receipt.
 * @param {Alert[]} alerts
 * @param {Receipt} receipt
 * @param {ReceiptStore} store
 */
function withItsReceipt(alerts, receipt, store) {
  const label = t("witness.receiptOf", { fight: receipt.subject.fight });
  const download = button(label, () => saveReceipt(receipt, store));
  return [...alerts.map(paragraph), h("div", { class: "row" }, download)];
}

/** @param {Alert} alert */
const paragraph = ({ tone, words }) => h("p", { class: `notice ${tone}` }, words);
