/** Icons on tokens. They have ids of our own and no duration, so only the engine ends them. */

import { tokenOf } from "../fights.js";
import { inFoundry } from "../text.js";

/** @import { Badge, Card } from "../../web/types.js" */
/** @import { Moment } from "./mirror.js" */

/** @type {(kind: Badge["kind"]) => (card: Card) => boolean} */
const badge = (kind) => (card) => card.badges?.some((shown) => shown.kind === kind) ?? false;
/** @type {(...statuses: Card["status"][]) => (card: Card) => boolean} */
const status =
  (...statuses) =>
  (card) =>
    statuses.includes(card.status);

/** Those that `pass` are gone once the fight is. */
export const STATUSES = [
  { name: "stun", icon: "daze", applies: badge("stun"), passes: true },
  { name: "prone", icon: "falling", applies: badge("prone"), passes: true },
  { name: "bleeding", icon: "blood", applies: badge("bleeding") },
  { name: "unconscious", icon: "unconscious", applies: status("unconscious", "dying") },
  { name: "dead", icon: "skull", applies: status("dead"), overlay: true },
].map((each) => ({ ...each, id: `critlog-${each.name}` }));

/** For `ready`: until then a game system may replace the whole list. */
export function registerStatuses() {
  for (const { id, name, icon } of STATUSES) {
    const effect = { id, name: inFoundry(`foundry.status.${name}`), img: `icons/svg/${icon}.svg` };
    if (game.release.generation < 14) CONFIG.statusEffects.push(effect);
    else Object.assign(CONFIG.statusEffects, { [id]: effect });
  }
}

/** @param {Moment} moment */
export async function mirrorStatuses({ view, signal }) {
  const over = view.state === "ended";
  const writes = embodied(view.board).map(async ({ card, actor }) => {
    for (const { id, applies, passes, overlay = false } of STATUSES) {
      const active = applies(card) && !(over && passes);
      signal.throwIfAborted();
      if (actor.statuses.has(id) !== active)
        await actor.toggleStatusEffect(id, { active, overlay });
    }
  });
  await allDone(writes);
}

/** @param {Actor.Implementation | null} actor */
export async function clearStatuses(actor) {
  for (const { id } of STATUSES) {
    if (actor?.statuses.has(id)) await actor.toggleStatusEffect(id, { active: false });
  }
}

/**
 * The cards that have an actor. Two linked tokens share theirs, and it then shows the first.
 * @param {Record<string, Card>} board
 */
export function embodied(board) {
  const bodies = Object.values(board).flatMap((card) => {
    const token = tokenOf(card);
    return token?.actor ? { card, token, actor: token.actor } : [];
  });
  const byActor = Map.groupBy(bodies, ({ actor }) => actor.uuid);
  return [...byActor.values()].flatMap((sharing) => sharing.slice(0, 1));
}

/**
 * As `Promise.all`, but no write is still under way when it fails.
 * @param {Promise<unknown>[]} writes
 */
export async function allDone(writes) {
  await Promise.allSettled(writes);
  await Promise.all(writes);
}
