/** Which fight a world is at, and how Foundry's documents stand for its parts. */

/** @import { Session } from "../web/session.js" */
/** @import { Card, View } from "../web/types.js" */

/**
 * Names a fight among those of all campaigns.
 * @param {Session} session
 * @param {number | null} [fight]
 */
export const fightKey = (session, fight = session.fight) => `${session.campaign} ${fight}`;

/**
 * A world is at its campaign's newest fight. The session turns there whenever one begins.
 * @param {Session} session
 */
export function followNewest(session) {
  let followed = "";
  session.on("change", () => {
    const newest = session.fights.at(-1)?.id;
    if (newest === undefined || fightKey(session, newest) === followed) return;
    followed = fightKey(session, newest);
    if (session.fight !== newest) session.turnTo(newest);
  });
}

/** @param {Pick<Card, "link"> | undefined} card */
export function tokenOf(card) {
  const [, scene = "", token = ""] = /^Scene\.(\w+)\.Token\.(\w+)$/.exec(card?.link ?? "") ?? [];
  return game.scenes.get(scene)?.tokens.get(token) ?? null;
}

/**
 * @param {View | null} view
 * @param {{ uuid: string } | null} token
 */
export function cardOf(view, token) {
  return token && Object.values(view?.board ?? {}).find(({ link }) => link === token.uuid);
}

/** @param {string} key */
export function combatOf(key) {
  return game.combats.find((combat) => combat.getFlag("critlog", "fight") === key);
}
