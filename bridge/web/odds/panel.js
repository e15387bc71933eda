/** The odds beside a declaration. */

import { draw, h } from "../dom.js";
import { Panel } from "../panel.js";
import { Refusal } from "../session.js";
import { signed } from "../text.js";
import { Latest, pause } from "./latest.js";
import { percent, t } from "./text.js";

/** @import { Values } from "../types.js" */
/** @import { Exchange, Odds } from "./types.js" */

/** @typedef {{ prompt: string, rows: Values[] }} Declaration */

const COLUMNS = /** @type {const} */ (["hit", "critical", "stun", "drop", "kill"]);
const REST_MS = 100;

export class OddsPanel extends Panel {
  /** @type {Declaration | null} */
  #declaration = null;
  #wanted = "";
  #asking = new Latest(() => pause(REST_MS));

  /** @param {Declaration | null} declaration */
  show(declaration) {
    this.#declaration = declaration;
    if (this.isConnected) this.render();
  }

  /**
   * Any event may change the odds, as when the foe declares.
   * @override
   */
  render() {
    const declaration = this.#declaration;
    const wanted = JSON.stringify([declaration, this.session.seq]);
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.ariaBusy = "true";
    this.#asking.run(async () => {
      const exchange = declaration && (await this.#ask(declaration));
      this.ariaBusy = String(wanted !== this.#wanted);
      draw(this, exchange && drawing(exchange));
    });
  }

  /**
   * A form that the server refuses has no odds. Sending it will say why.
   * @param {Declaration} declaration
   */
  async #ask(declaration) {
    try {
      return /** @type {Exchange | null} */ (await this.session.ask("odds", declaration));
    } catch (error) {
      if (error instanceof Refusal) return null;
      throw error;
    }
  }
}

customElements.define("critlog-odds", OddsPanel);

/** @param {Exchange} exchange */
function drawing({ actor, foe, blows, blows_back, notes }) {
  if (blows.length + blows_back.length === 0) return null;
  const headings = COLUMNS.map((name) => h("th", { scope: "col" }, t(`odds.${name}`)));
  const table = h(
    "table",
    { "aria-label": t("odds.title") },
    h("thead", { class: "eyebrow" }, h("tr", {}, h("th", {}, t("odds.title")), headings)),
    rows("out", foe, blows),
    rows("back", actor, blows_back),
  );
  const details = [...blows.map(detail(foe)), ...blows_back.map(detail(actor))];
  const title = notes.length > 0 ? t("odds.more", { count: notes.length }) : t("odds.meaning");
  const more = h(
    "details",
    {},
    h("summary", {}, title),
    h(
      "ul",
      {},
      [t("odds.key"), ...notes, ...details].map((line) => h("li", {}, line)),
    ),
  );
  return [table, more];
}

/**
 * @param {"out" | "back"} way
 * @param {string} name The target's.
 * @param {Odds[]} blows
 */
function rows(way, name, blows) {
  const row = (/** @type {Odds} */ blow, /** @type {number} */ place) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        place === 0 && h("b", {}, t(`odds.${way}`, { name })),
        h("small", {}, `${blow.attack} ${signed(blow.bonus)}`),
      ),
      COLUMNS.map((column) => h("td", { vars: { chance: blow[column] } }, percent(blow[column]))),
    );
  return h("tbody", { key: way, class: way }, blows.map(row));
}

/** @param {string} name The target's. */
function detail(name) {
  return (/** @type {Odds} */ blow) =>
    t("odds.detail", {
      name,
      attack: `${blow.attack} ${signed(blow.bonus)}`,
      hits: blow.mean_hits.toFixed(1),
      dead: percent(blow.kill_at_once),
      fumble: percent(blow.fumble),
    });
}
