/** What several drawings ask of a combatant's card. */

/** @import { Card } from "./types.js" */

/** @param {Card} card */
export function isDown({ status }) {
  return status !== "active" && status !== "disabled";
}

/**
 * "Orc raider" for Orc raider 3.
 * @param {string} name
 */
export function withoutNumber(name) {
  return name.replace(/ \d+$/, "");
}
