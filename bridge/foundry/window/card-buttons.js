/** The buttons of a chat card. Anyone can post a card like ours, so they only open dialogs. */

import { openDispute, openRoll } from "../../web/audit/roll-dialog.js";
import { fightKey } from "../fights.js";
import { t } from "../text.js";

/** @import { Place } from "./place.js" */

/**
 * @param {Place} place
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} element
 */
export function wireCard(place, message, element) {
  const key = message.getFlag("critlog", "card")?.fight;
  if (!key) return;
  for (const button of element.querySelectorAll("button")) {
    const { critlog: action, roll } = button.dataset;
    if (action === "dispute" && game.user.isGM) button.remove();
    else if (action) button.addEventListener("click", () => open(place, key, action, Number(roll)));
  }
}

/**
 * @param {Place} place
 * @param {string} key
 * @param {string} action
 * @param {number} roll
 */
async function open(place, key, action, roll) {
  const table = await place.open();
  const { session } = table;
  if (session.status !== "live") return; // The window says why.
  const fight = session.fights.find(({ id }) => fightKey(session, id) === key)?.id;
  if (fight === undefined) return table.toast(t("foundry.card.otherCampaign"));
  const mayDispute = session.seat?.role === "player" && fight === session.fight;
  if (action === "dispute" && mayDispute) openDispute(table, roll);
  else await openRoll(table, roll, fight);
}
