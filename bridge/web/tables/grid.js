/** Tables and the weapon list, drawn whole. Each scrolls in a frame of its own. */

import { button, h } from "../dom.js";
import { signed } from "../text.js";
import { t } from "./text.js";

/** @import { Child } from "../dom.js" */
/** @import { CriticalCell, TablePage, Weapon } from "./types.js" */

const WEAPON_COLUMNS = /** @type {const} */ (["kind", "grip", "reach", "fumble", "speed"]);

/** @param {TablePage} page */
export function tableGrid({ kind, name, columns, rows }) {
  const isAttack = kind === "attack";
  const head = [isAttack ? t("tables.at") : t("tables.roll"), ...columns];
  const body = rows.map(({ roll, cells }) =>
    h("tr", {}, h("th", { scope: "row" }, roll), cells.map(gridCell)),
  );
  return framed(name, `${kind}-grid`, head, body);
}

/** @param {TablePage} page */
export function legend({ types }) {
  const pairs = Object.entries(types).map(([key, name]) => `${key || t("tables.ownType")} ${name}`);
  const words = t("tables.types", { types: pairs.join(", ") });
  return pairs.length > 0 && h("small", { key: "legend", class: "muted" }, words);
}

/** @param {CriticalCell} cell */
export function criticalWords({ told, ask_gm }) {
  const lines = told.map(({ text, effects, gear, worn }) =>
    h(
      "p",
      {},
      gear && h("i", {}, t(worn ? "tables.with" : "tables.without", { gear }), " "),
      text,
      effects && h("small", {}, effects),
    ),
  );
  return [...lines, ask_gm && h("span", { class: "badge warn" }, t("tables.askGm"))];
}

/**
 * @param {Weapon[]} weapons
 * @param {(weapon: Weapon) => (() => void) | null} opener Of its table, if this seat may see it.
 */
export function weaponGrid(weapons, opener) {
  const keys = /** @type {const} */ (["name", ...WEAPON_COLUMNS, "reload", "ranges"]);
  const body = weapons.map((weapon) => {
    const open = opener(weapon);
    const bands = weapon.ranges.map(({ feet, modifier }) =>
      t("weapon.band", { feet, modifier: signed(modifier) }),
    );
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, open ? button(weapon.name, open, { class: "quiet" }) : weapon.name),
      WEAPON_COLUMNS.map((key) => h("td", {}, weapon[key])),
      h("td", {}, weapon.reload > 0 && `${weapon.reload}%`),
      h("td", {}, bands.join(" · ")),
    );
  });
  const head = keys.map((key) => t(`weapon.${key}`));
  return framed(t("tables.weapons"), "weapon-grid", head, body);
}

/** @param {string | CriticalCell} cell */
function gridCell(cell) {
  if (typeof cell !== "string") return h("td", {}, criticalWords(cell));
  return h("td", { "data-severity": /\d([A-J])/.exec(cell)?.[1] }, cell);
}

/**
 * @param {string} name
 * @param {string} style
 * @param {string[]} head
 * @param {Child} body
 */
function framed(name, style, head, body) {
  const heading = h(
    "tr",
    {},
    head.map((title) => h("th", { scope: "col" }, title)),
  );
  return h(
    "div",
    { key: name, class: "grid-frame", role: "region", "aria-label": name, tabindex: 0 },
    h("table", { class: style }, h("thead", {}, heading), h("tbody", {}, body)),
  );
}
