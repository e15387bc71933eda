/** The odds beside a declaration, or an answer to a blow on its way. */

import { draw, h } from "../dom.js";
import { Panel } from "../panel.js";
import { Refusal } from "../refusal.js";
import { signed } from "../text.js";
import { Latest } from "./latest.js";
import { percent, t } from "./text.js";

/** @import { Prompt, Values, View } from "../types.js" */
/** @import { Exchange, Odds, Total } from "./types.js" */

/** @typedef {{ prompt: string, rows: Values[] }} Answer */

const COLUMNS = /** @type {const} */ (["hit", "critical", "stun", "drop", "kill"]);
const REST_MS = 100;

export class OddsPanel extends Panel {
  /** @type {Prompt | null} */
  #prompt = null;
  /** @type {Values[]} */
  #rows = [];
  #wanted = "";
  #asking = new Latest(REST_MS);

  /**
   * @param {Prompt | null} prompt
   * @param {Values[]} rows
   */
  show(prompt, rows) {
    this.#prompt = prompt;
    this.#rows = rows;
    if (this.isConnected) this.render();
  }

  /**
   * Asks for the odds again after any event, since one such as the foe's declaration changes them.
   * @override
   */
  render() {
    const [prompt, { view }] = [this.#prompt, this.session];
    const isWorthAsking = prompt && view && mayHaveOdds(prompt, this.#rows, view);
    const answer = isWorthAsking ? { prompt: prompt.id, rows: this.#rows } : null;
    const wanted = JSON.stringify([answer, this.session.seq]);
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.ariaBusy = "true";
    this.#asking.run(async () => {
      const exchange = answer && (await this.#ask(answer));
      this.ariaBusy = String(wanted !== this.#wanted);
      draw(this, exchange && oddsTable(exchange));
    });
  }

  /**
   * The odds of an answer, or null if the server refuses it. Sending it will say why.
   * @param {Answer} answer
   */
  async #ask(answer) {
    try {
      return /** @type {Exchange | null} */ (await this.session.ask("odds", answer));
    } catch (error) {
      if (error instanceof Refusal) return null;
      throw error;
    }
  }
}

customElements.define("critlog-odds", OddsPanel);

/**
 * Whether a prompt is worth asking the odds of. Many choices open at once are not about a blow.
 * @param {Prompt} prompt
 * @param {Values[]} rows
 * @param {View} view
 */
function mayHaveOdds({ kind, who }, rows, { board, prompts = {} }) {
  const own = board[who ?? ""];
  const choices = Object.values(prompts).filter((each) => each.kind === "choose");
  const isAboutABlow = kind === "declare" || (kind === "choose" && choices.length === 1);
  const foes = Object.values(board).filter(({ side }) => own && side !== own.side);
  const others = [...foes, ...rows.map(({ target }) => board[String(target)])];
  return isAboutABlow && others.some((other) => typeof other?.hits === "number");
}

/** @param {Exchange} exchange */
function oddsTable({ actor, foe, blows, blows_back, total, total_back, notes, on_self }) {
  if (blows.length + blows_back.length === 0 && !total && !total_back) return null;
  const headings = COLUMNS.map((name) => h("th", { scope: "col" }, t(`odds.${name}`)));
  const all = [...blows, ...blows_back, total, total_back];
  const hasFigures = all.some((odds) => odds && ("attack" in odds || hasChances(odds)));
  const onlyHeals = blows.length === 0 && total?.mean_healed && !hasChances(total);
  const heading = t(onlyHeals ? "odds.help" : "odds.blow", { attacker: actor, target: foe });
  const table = h(
    "table",
    { "aria-label": t("odds.title") },
    hasFigures &&
      h("thead", { class: "eyebrow" }, h("tr", {}, h("td", { class: "unseen" }), headings)),
    rows("out", on_self ? actor : heading, blows, total),
    rows("back", t("odds.blow", { attacker: foe, target: actor }), blows_back, total_back),
  );
  const details = [
    ...detailLines(foe, blows, total),
    ...detailLines(actor, blows_back, total_back),
  ];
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
 * @param {string} title
 * @param {Odds[]} blows
 * @param {Total | null} [total]
 */
function rows(way, title, blows, total) {
  const row = (/** @type {Odds | Total} */ odds, /** @type {number} */ place) =>
    h(
      "tr",
      { class: odds === total ? "total" : "" },
      h("th", { scope: "row" }, place === 0 && h("b", {}, title), h("small", {}, nameOf(odds))),
      (odds !== total || hasChances(odds)) &&
        COLUMNS.map((column) => h("td", { vars: { chance: odds[column] } }, percent(odds[column]))),
    );
  const figure = (/** @type {string} */ what, /** @type {string} */ value) =>
    h("span", {}, `${what} `, h("b", {}, value));
  const outcomes = [
    ...(total?.mean_healed ? [figure(t("odds.healed"), total.mean_healed.toFixed(1))] : []),
    ...(total?.outcomes ?? []).map(({ what, chance }) => figure(what, percent(chance))),
  ];
  return h(
    "tbody",
    { key: way, class: way },
    withTotal(blows, total).map(row),
    outcomes.length > 0 &&
      h("tr", {}, h("td", { class: "outcomes", colspan: COLUMNS.length }, outcomes)),
  );
}

/**
 * The blows and then their total, unless its figures would only repeat those of a lone blow.
 * @param {Odds[]} blows
 * @param {Total | null} [total]
 * @returns {(Odds | Total)[]}
 */
function withTotal(blows, total) {
  const figures = (/** @type {Odds | Total} */ odds) =>
    [...COLUMNS.map((column) => percent(odds[column])), odds.mean_hits.toFixed(1)].join();
  if (!total) return blows;
  return blows.map(figures).join() === figures(total) ? blows : [...blows, total];
}

/** @param {Odds | Total} odds */
function hasChances(odds) {
  return COLUMNS.some((column) => odds[column] > 0);
}

/** @param {Odds | Total} odds */
function nameOf(odds) {
  return "attack" in odds ? `${odds.attack} ${signed(odds.bonus)}` : t("odds.total");
}

/**
 * @param {string} name The target's.
 * @param {Odds[]} blows
 * @param {Total | null} [total]
 */
function detailLines(name, blows, total) {
  const harmful = withTotal(blows, total).filter((odds) => "attack" in odds || hasChances(odds));
  return harmful.map((odds) =>
    t("odds.detail", {
      name,
      attack: nameOf(odds),
      hits: odds.mean_hits.toFixed(1),
      dead: percent(odds.kill_at_once),
      fumble: percent(odds.fumble),
    }),
  );
}
