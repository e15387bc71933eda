/** Everyone in the fight, by side. */

import { isDown } from "../cards.js";
import { announce, button, h } from "../dom.js";
import { numeral, t } from "../text.js";
import { amount, partsTable } from "./numbers.js";

/** @import { Card, Sum, View } from "../types.js" */

/**
 * @typedef {object} BoardContext
 * @property {View} view
 * @property {{ offered: string[], chosen: string[], actors: (string | undefined)[] } | null} aim
 * @property {(card: Card) => void} inspect
 */

const SIDE_COLOURS = 4;

/**
 * The sides in the order of joining, which is the board's own and never shifts under the pointer.
 * @param {View} view
 */
export function sidesOf(view) {
  return [...Map.groupBy(Object.values(view.board), (card) => card.side)].map(
    ([name, cards], index) => ({ name, cards, colour: index % SIDE_COLOURS }),
  );
}

/** @param {BoardContext} context */
export function board(context) {
  return sidesOf(context.view).map(({ name, cards, colour }) => {
    const standing = cards.filter((card) => !isDown(card)).length;
    return h(
      "section",
      { key: name, class: "side", "data-side": colour, "aria-label": name },
      h(
        "h2",
        { class: "eyebrow" },
        h("b", {}, name),
        t("board.standing", { standing, all: cards.length }),
      ),
      h(
        "div",
        { class: "cards" },
        cards.map((card) => combatantCard(card, context)),
      ),
    );
  });
}

/**
 * @param {Card} card
 * @param {BoardContext} context
 */
function combatantCard(card, { view, aim, inspect }) {
  const { id, name } = card;
  const waiting = view.waiting.find(({ who }) => who === id);
  const offered = aim?.offered.includes(id) ?? false;
  const figures = figuresOf(card).map(figure);
  const states = {
    card: true,
    down: isDown(card),
    unrevealed: card.hidden,
    acting: view.acting === id,
    declaring: aim?.actors.includes(id),
    offered,
  };
  const classes = Object.entries(states).flatMap(([state, holds]) => (holds ? state : []));
  return h(
    "article",
    { key: id, class: classes.join(" "), "aria-label": name },
    h(
      "header",
      {},
      button(name, (event) => announce(event.currentTarget, "critlog-pick", { card }), {
        class: "name",
        title: offered ? t("card.target", { name }) : name,
        "aria-pressed": offered ? aim?.chosen.includes(id) : null,
      }),
      hitsText(card),
      hitsBar(card),
    ),
    h("div", { key: "figures", class: "figures" }, figures.length > 0 ? figures : card.wielding),
    h(
      "div",
      { key: "state", class: "state" },
      badges(card),
      card.plan && h("span", { key: "plan", class: "plan" }, card.plan),
      waiting &&
        h("span", { key: "awaited", class: "awaited" }, t("card.waiting", { seat: waiting.seat })),
    ),
    button("⋮", () => inspect(card), { class: "icon", "aria-label": t("card.more", { name }) }),
  );
}

/**
 * @param {Card} card
 * @returns {Sum[]}
 */
export function figuresOf({ figures = [], initiative }) {
  if (initiative === undefined) return figures;
  return [...figures, { label: t("card.initiative"), value: initiative, parts: [] }];
}

/** @param {Sum} sum */
function figure(sum) {
  const face = [h("span", {}, sum.label), " ", h("b", {}, amount(sum))];
  if (sum.parts.length === 0) return h("span", { key: sum.label, class: "figure" }, face);
  return h(
    "details",
    { key: sum.label, name: "figure", on: { focusout: closeFold } },
    h("summary", { class: "figure" }, face),
    partsTable(sum),
  );
}

/** @param {Event} event */
function closeFold(event) {
  /** @type {HTMLDetailsElement} */ (event.currentTarget).open = false;
}

/** @param {Card} card */
export function hitsText({ hits, max_hits, damage }) {
  if (hits === undefined) {
    const words = damage > 0 ? t("card.lost", { count: damage }) : t("card.unhurt");
    return h("span", { class: "hits" }, words);
  }
  const left = h("b", {}, numeral(hits));
  return h("span", { class: "hits" }, left, `/${max_hits}`);
}

/** @param {Card} card */
export function hitsBar({ hits, max_hits }) {
  if (hits === undefined || !max_hits) return h("div", { key: "bar", class: "bar unknown" });
  const share = Math.min(Math.max(hits / max_hits, 0), 1);
  const health = share > 0.5 ? "sound" : share > 0.25 ? "hurt" : "grave";
  return h("div", {
    key: "bar",
    class: `bar ${health}`,
    vars: { share },
    role: "meter",
    "aria-label": t("card.hits"),
    "aria-valuenow": Math.max(hits, 0),
    "aria-valuemax": max_hits,
  });
}

/** @param {Card} card */
export function badges({ status, badges = [], auto, hidden }) {
  const all = [
    ...(status === "active" ? [] : [{ kind: status, text: t(`card.${status}`) }]),
    ...badges,
    ...(hidden ? [{ kind: "hidden", text: t("card.hidden") }] : []),
    ...(auto ? [{ kind: "info", text: t("card.auto") }] : []),
  ];
  return all.map(({ kind, text }) =>
    h("span", { key: kind, class: "badge", "data-kind": kind }, text),
  );
}
