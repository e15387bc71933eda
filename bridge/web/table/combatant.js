import { button, draw, h } from "../dom.js";
import { Panel } from "../panel.js";
import { t } from "../text.js";
import { actionList, cardActions } from "./actions.js";
import { badges, figuresOf, hitsBar, hitsText } from "./board.js";
import { partsTable } from "./numbers.js";

/** @import { Table } from "../feature.js" */
/** @import { Session } from "../session.js" */
/** @import { Ailment, Card } from "../types.js" */

/** All that a seat knows of one combatant, and for the GM all that can be done to it. */
export class Combatant extends Panel {
  #table;
  #id;

  /**
   * @param {Table} table
   * @param {Session} session
   * @param {string} id
   */
  constructor(table, session, id) {
    super(session);
    this.#table = table;
    this.#id = id;
    this.className = "stack";
  }

  /** @override */
  render() {
    const { view, isGm, status } = this.session;
    const card = view?.board[this.#id];
    if (!card) return draw(this, t("combatant.gone"));
    const actions = status === "recorded" ? [] : cardActions(this.#table, card);
    const ailments = (card.ailments ?? []).map((ailment) => this.#ailment(ailment));
    draw(
      this,
      h("div", { key: "hits", class: "row" }, hitsText(card), badges(card)),
      hitsBar(card),
      h("p", { class: "muted" }, facts(card).join(" · ")),
      card.plan && h("p", { key: "plan" }, card.plan),
      h("div", { key: "sums", class: "sums" }, figuresOf(card).map(partsTable)),
      ailments.length > 0 && h("ul", { class: "ailments" }, ailments),
      isGm && this.#autopilot(card),
      actionList(actions, () => this.closest("dialog")?.close()),
    );
  }

  /** @param {Ailment} ailment */
  #ailment({ id, label, detail }) {
    const heal = () => this.#act({ type: "heal", who: this.#id, wound: id });
    const name = t("combatant.healOne", { label });
    return h(
      "li",
      { key: id },
      h("span", {}, h("b", {}, label), " ", detail),
      this.session.isGm && button(t("combatant.heal"), heal, { "aria-label": name }),
    );
  }

  /** @param {Card} card */
  #autopilot({ id, auto = false }) {
    const change = async () => {
      await this.#act({ type: "set_autopilot", who: [id], on: !auto });
      this.render();
    };
    return h(
      "label",
      { class: "row" },
      h("input", { type: "checkbox", checked: auto, on: { change } }),
      t("combatant.autopilot"),
    );
  }

  /** @param {import("../types.js").Command} command */
  #act(command) {
    return this.#table.attempt(this.session.act(command));
  }
}

customElements.define("critlog-combatant", Combatant);

/** @param {Card} card */
function facts({ side, player, wielding, alias, secret }) {
  return [
    side,
    player,
    wielding && t("combatant.wielding", { wielding }),
    alias && t("combatant.alias", { alias }),
    secret && t("combatant.secret"),
  ].filter(Boolean);
}
