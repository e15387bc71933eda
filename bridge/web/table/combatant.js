import { button, draw, h } from "../dom.js";
import { Panel } from "../panel.js";
import { t } from "../text.js";
import { actionList, cardActions } from "./actions.js";
import { badges, figuresOf, hitsBar, hitsText } from "./board.js";
import { partsTable } from "./numbers.js";
import { woundFigure } from "./wound-figure.js";

/** @import { Table } from "../feature.js" */
/** @import { Session } from "../session.js" */
/** @import { Ailment, Card, Command, Seat, View } from "../types.js" */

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
    draw(
      this,
      h("div", { key: "hits", class: "row" }, hitsText(card), badges(card)),
      hitsBar(card),
      h("p", { class: "muted" }, facts(card).join(" · ")),
      card.description && h("p", { key: "description" }, card.description),
      condition(card, (ailment) => (isGm ? this.#remedy(ailment) : null)),
      isGm && this.#autopilot(card),
      actionList(actions, () => this.closest("dialog")?.close()),
    );
  }

  /** @param {Ailment} ailment */
  #remedy({ id, label }) {
    const heal = () => this.#act({ type: "heal", who: this.#id, wound: id });
    return button(t("combatant.heal"), heal, { "aria-label": t("combatant.healOne", { label }) });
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

  /** @param {Command} command */
  #act(command) {
    return this.#table.attempt(this.session.act(command));
  }
}

customElements.define("critlog-combatant", Combatant);

/**
 * A player's own numbers and wounds, to keep beside the forms.
 * @param {View} view
 * @param {Seat | null} seat
 */
export function ownCombatants({ board }, seat) {
  const own = Object.values(board).filter(({ player }) => player && player === seat?.name);
  return own.map((card) =>
    h(
      "section",
      { key: card.id, class: "own stack" },
      h("h3", { class: "eyebrow" }, card.name),
      condition(card, () => null),
    ),
  );
}

/**
 * @param {Card} card
 * @param {(ailment: Ailment) => Node | null} remedy
 */
function condition(card, remedy) {
  const ailments = (card.ailments ?? []).map((ailment) =>
    h(
      "li",
      { key: ailment.id },
      h("span", {}, h("b", {}, ailment.label), " ", ailment.detail),
      remedy(ailment),
    ),
  );
  return [
    card.plan && h("p", { key: "plan" }, t("combatant.plan", { plan: card.plan })),
    h("div", { key: "sums", class: "sums" }, figuresOf(card).map(partsTable)),
    ailments.length > 0 &&
      h(
        "div",
        { key: "wounds", class: "wounds" },
        woundFigure(card.ailments),
        h("ul", { class: "ailments" }, ailments),
      ),
  ];
}

/**
 * The phrases under a combatant's name: its side, player, weapon, alias and so on.
 * @param {Card} card
 */
function facts({ side, player, wielding, alias, secret, sheet }) {
  const assumed = /** @type {string[] | undefined} */ (sheet?.assumed)?.join(", ");
  return [
    side,
    player,
    wielding && t("combatant.wielding", { wielding }),
    alias && t("combatant.alias", { alias }),
    secret && t("combatant.secret"),
    assumed && t("combatant.assumed", { assumed }),
  ].filter(Boolean);
}
