/** The witness in the page: a chip that says it is at work, and its warnings. */

import { button, draw, h } from "../dom.js";
import { alertsOf } from "./alerts.js";
import { saveReceipt } from "./files.js";
import { Shelf } from "./shelf.js";
import { t } from "./text.js";
import { Witness } from "./witness.js";

/** @import { Feature, Table } from "../feature.js" */
/** @import { Session } from "../session.js" */
/** @import { Alert } from "./alerts.js" */
/** @import { Watch } from "./watch.js" */

// Time for the nonce that another tab has just sent to reach this one's storage.
const SETTLE_MS = 400;

/** @type {WeakMap<Session, Witness>} */
const witnesses = new WeakMap();

/**
 * The watch over the fight that a session has turned to. The GM has none.
 * @param {Session} session
 */
export const watchOf = (session) => witnesses.get(session)?.watch ?? null;

/** @type {Feature} */
export const witnessing = {
  start(table) {
    const witness = new Witness(table.session, new Shelf(() => localStorage));
    witnesses.set(table.session, witness);
    const chips = table.chips.appendChild(h("div", { class: "chips" }));
    const notices = table.notices.appendChild(h("div"));
    let settled = 0;
    let planned = false;

    function render() {
      const { watch, shelf } = witness;
      draw(chips, watch && chip(table, watch));
      if (!watch) return draw(notices);
      const { subject } = watch.receipt;
      const dismiss = (/** @type {Alert} */ { names }) => {
        shelf.dismiss(subject, names);
        render();
      };
      watch.refresh();
      const alerts = alertsOf(watch, shelf.dismissed(subject), settled);
      draw(notices, ...alerts.map((alert) => notice(alert, watch, dismiss)));
    }

    function plan() {
      if (planned) return;
      planned = true;
      const { seq } = table.session;
      setTimeout(() => {
        [planned, settled] = [false, seq];
        render();
        if (table.session.seq !== seq) plan();
      }, SETTLE_MS);
    }

    table.session.on("change", plan);
    plan();
  },
};

/**
 * @param {Table} table
 * @param {Watch} watch
 */
function chip(table, watch) {
  const count = watch.receipt.warnings.size;
  const atWork = table.session.seat?.role === "player" ? "witness.chip" : "witness.chipChecking";
  return button(
    t(count ? "witness.chipWarnings" : atWork, { count }),
    () => table.showTab("audit"),
    {
      class: `chip witness ${count ? "bad" : "good"}`,
      title: t("witness.chipTitle"),
    },
  );
}

/**
 * @param {Alert} alert
 * @param {Watch} watch
 * @param {(alert: Alert) => void} dismiss
 */
function notice(alert, watch, dismiss) {
  const leave = t(alert.kind === "elsewhere" ? "witness.mine" : "witness.dismiss");
  return h(
    "div",
    { key: alert.kind, class: `notice banner ${alert.tone}`, "data-warning": alert.kind },
    h("p", {}, alert.words),
    h(
      "div",
      { class: "row" },
      button(t("witness.keep"), () => saveReceipt(watch)),
      button(leave, () => dismiss(alert), { class: "quiet" }),
    ),
  );
}
