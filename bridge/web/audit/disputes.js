/** Open disputes: everyone sees them, and the GM rules. */

import { button, draw, h } from "../dom.js";
import { openTool } from "../forms/dialog-form.js";
import { Panel } from "../panel.js";
import { openRoll } from "./roll-dialog.js";
import { t } from "./text.js";

/** @import { Table } from "../feature.js" */
/** @import { View } from "../types.js" */

/** @typedef {View["disputes"][number]} Dispute */

const VERDICTS = /** @type {const} */ (["uphold", "correct", "reroll"]);

export class Disputes extends Panel {
  #table;

  /** @param {Table} table */
  constructor(table) {
    super(table.session);
    this.#table = table;
  }

  /** @override */
  render() {
    draw(this, ...(this.session.view?.disputes ?? []).map((dispute) => this.#notice(dispute)));
  }

  /** @param {Dispute} dispute */
  #notice(dispute) {
    const { id, by, roll, reason } = dispute;
    const { isGm } = this.session;
    const rulings = VERDICTS.map((verdict) =>
      button(t(`audit.${verdict}`), () => this.#rule(dispute, verdict)),
    );
    return h(
      "div",
      { key: id, class: "notice banner dispute" },
      h(
        "p",
        {},
        h("strong", {}, t("audit.disputed", { by, roll })),
        " ",
        h("q", {}, reason),
        " ",
        !isGm && h("span", { class: "muted" }, t("audit.awaitsRuling")),
      ),
      h(
        "div",
        { class: "row" },
        button(t("audit.seeRoll"), () => openRoll(this.#table, roll), { class: "quiet" }),
        isGm && rulings,
      ),
    );
  }

  /**
   * @param {Dispute} dispute
   * @param {typeof VERDICTS[number]} verdict
   */
  #rule({ id, roll }, verdict) {
    const verb = t(`audit.${verdict}`);
    openTool(this.#table, {
      title: t("audit.ruling", { verdict: verb, roll }),
      help: t(`audit.${verdict}Help`),
      verb,
      command: { type: "rule", dispute: id, verdict },
      fields: [{ key: "why", label: t("audit.why"), kind: "text" }],
    });
  }
}

customElements.define("critlog-disputes", Disputes);
