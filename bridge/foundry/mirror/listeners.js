/** What a GM does in Foundry that the fight must follow. Edited hits are in hits.js. */

import { liveCast } from "../../web/builder/live-actions.js";
import { askCatalog } from "../../web/builder/sheet-dialog.js";
import { Refusal } from "../../web/refusal.js";
import { cardOf, fightKey } from "../fights.js";
import { hooksUntil } from "../hooks.js";
import { seatOwners } from "../relay/seats.js";
import { notify, t } from "../text.js";
import { groupTokens, withUniqueNames } from "../token_import/entries.js";
import { prepareActor } from "../token_import/mapping.js";
import { wasDeletedByUser } from "./tracker.js";

/** @import { Session } from "../../web/session.js" */
/** @import { ImportedToken } from "../token_import/entries.js" */

/**
 * Passes on to the fight what a GM does in Foundry: adding or unhiding a token, or ending the
 * encounter. It listens until `signal` aborts.
 * @param {Session} gm
 * @param {AbortSignal} signal
 */
export function listenToFoundry(gm, signal) {
  const on = hooksUntil(signal);
  const isLive = () => gm.view !== null && gm.view.state !== "ended";
  /** @param {Combat.Implementation | null} combat */
  const isOurs = (combat) => isLive() && combat?.getFlag("critlog", "fight") === fightKey(gm);
  /** @param {string} userId */
  const isGm = (userId) => game.users.get(userId)?.isGM;
  let joining = Promise.resolve();

  on("createCombatant", (row, _options, userId) => {
    const { token } = row;
    if (!token || !isOurs(row.parent) || !isGm(userId) || row.getFlag("critlog", "card")) return;
    // One after another, so that each is numbered after the last.
    joining = joining.then(() =>
      warnIfRefused(addToFight(gm, { token, hidden: row.hidden || token.hidden })),
    );
  });
  on("updateToken", (token, { hidden }, _options, userId) => {
    if (hidden === false && isLive() && isGm(userId)) revealIfHidden(gm, token);
  });
  on("updateCombatant", (row, { hidden }, _options, userId) => {
    if (hidden === false && isOurs(row.parent) && isGm(userId)) revealIfHidden(gm, row.token);
  });
  on("deleteCombat", (combat) => {
    if (isOurs(combat) && wasDeletedByUser(combat)) warnIfRefused(gm.act({ type: "end_fight" }));
  });
}

/**
 * Reveals the combatant of this token, if it is hidden in the fight.
 * @param {Session} gm
 * @param {TokenDocument.Implementation | null} token
 */
function revealIfHidden(gm, token) {
  const card = cardOf(gm.view, token);
  if (card?.hidden) warnIfRefused(gm.act({ type: "reveal", what: "presence", who: card.id }));
}

/**
 * Adds a token to the live fight. Throws a `Refusal` if no attack is known for it: the GM then
 * finds a button in the tracker.
 * @param {Session} gm
 * @param {ImportedToken} imported
 */
async function addToFight(gm, imported) {
  await prepareActor(imported.token);
  const { sheets, playing } = await askCatalog(gm);
  const form = playing && sheets[playing];
  if (!form || cardOf(gm.view, imported.token)) return;
  const [group] = groupTokens([imported], playing, form);
  if (!group?.sheet.attack && !group?.reviewed) {
    throw new Refusal(t("foundry.tokenImport.needsForm", { name: imported.token.name }));
  }
  const cast = liveCast(gm);
  const entries = withUniqueNames(group.entries, cast.present());
  await seatOwners(entries);
  await cast.add(entries);
}

/**
 * Awaits a request to the server, and shows a refusal as a warning.
 * @param {Promise<unknown>} request
 */
async function warnIfRefused(request) {
  try {
    await request;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify("warn", error.message);
  }
}
