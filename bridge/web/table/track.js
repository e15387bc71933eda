/** The clock, whichever it is: its stops, who acts at each, and who is holding it up. */

import { h } from "../dom.js";
import { t } from "../text.js";
import { sidesOf } from "./board.js";

/** @import { View } from "../types.js" */

/** @param {View} view */
export function roundCounter({ round }) {
  return h(
    "p",
    { key: "round", class: "round" },
    h("span", { class: "eyebrow" }, t("track.round")),
    " ",
    h("b", {}, round),
  );
}

/** @param {View} view */
export function track(view) {
  const colours = new Map(sidesOf(view).map(({ name, colour }) => [name, colour]));
  /** @param {{ who: string, label: string }} marker */
  const token = ({ who, label }) => {
    const card = view.board[who];
    if (!card) return null;
    const words = label ? `${card.name}: ${label}` : card.name;
    const props = {
      class: view.acting === who ? "token acting" : "token",
      "data-side": colours.get(card.side),
    };
    return h("span", { ...props, role: "img", title: words, "aria-label": words }, initials(card));
  };
  const stops = view.track.map(({ label, when, markers }) =>
    h(
      "li",
      { class: when, "aria-current": when === "now" ? "step" : null },
      h("span", { class: "stop" }, label),
      h("span", { class: "tokens" }, markers.map(token)),
    ),
  );
  return h("ol", { class: "track", "aria-label": t("track.clock", { clock: view.clock }) }, stops);
}

/**
 * "Kn" for Knight, "Oc" for Orc captain, "R3" for Orc raider 3.
 * @param {{ name: string }} card
 */
function initials({ name }) {
  const words = name.trim().split(/\s+/);
  const number = words.length > 1 && /^\d+$/.test(words.at(-1) ?? "") ? words.pop() : "";
  const [first = "", second = ""] = words[0] ?? "";
  const [last = ""] = words.at(-1) ?? "";
  if (number) return last.toUpperCase() + number;
  return first.toUpperCase() + (words.length > 1 ? last : second);
}

/** @param {View} view */
export function standing(view) {
  const { state, winner } = view;
  const words = state !== "live" && t(`track.${state}`);
  return h(
    "div",
    { key: "standing", class: "standing row", role: "status" },
    words && h("span", { key: "state", class: "chip warn" }, words),
    winner && h("span", { key: "winner", class: "chip good" }, t("track.winner", { winner })),
    waitingFor(view),
  );
}

/** @param {View} view */
function waitingFor({ waiting, seats }) {
  if (waiting.length === 0) return null;
  const bySeat = Map.groupBy(waiting, ({ seat }) => seat);
  const chips = [...bySeat].map(([seat, items]) => {
    const away = seats.some(({ name, connected }) => name === seat && !connected);
    const title = [...new Set(items.map(({ what }) => what))].join(", ");
    return h(
      "span",
      { key: `seat ${seat}`, class: away ? "badge away" : "badge warn", title },
      away ? t("track.away", { seat }) : seat,
      bySeat.size === 1 && ` ${t("track.what", { what: title })}`,
      items.length > 1 && ` ×${items.length}`,
    );
  });
  return h("div", { class: "row" }, h("span", { class: "eyebrow" }, t("track.waiting")), chips);
}
