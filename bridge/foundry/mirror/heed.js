/** What a GM does in Foundry that the fight must follow. Edited hits are in hits.js. */

import { liveCast } from "../../web/builder/live-actions.js";
import { askCatalog } from "../../web/builder/sheet-dialog.js";
import { Refusal } from "../../web/refusal.js";
import { cardOf, fightKey } from "../fights.js";
import { hooksUntil } from "../hooks.js";
import { numbered, squadsOf } from "../muster/recruit.js";
import { seatOwners } from "../relay/seats.js";
import { notify, t } from "../text.js";

/** @import { Session } from "../../web/session.js" */
/** @import { Recruit } from "../muster/recruit.js" */

/**
 * @param {Session} gm
 * @param {AbortSignal} signal
 */
export function heedFoundry(gm, signal) {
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
      warnIfRefused(join(gm, { token, hidden: row.hidden || token.hidden })),
    );
  });
  on("updateToken", (token, { hidden }, _options, userId) => {
    if (hidden === false && isLive() && isGm(userId)) reveal(gm, token);
  });
  on("updateCombatant", (row, { hidden }, _options, userId) => {
    if (hidden === false && isOurs(row.parent) && isGm(userId)) reveal(gm, row.token);
  });
  on("deleteCombat", (combat) => {
    if (isOurs(combat)) warnIfRefused(gm.act({ type: "end_fight" }));
  });
}

/**
 * @param {Session} gm
 * @param {TokenDocument.Implementation | null} token
 */
function reveal(gm, token) {
  const card = cardOf(gm.view, token);
  if (card?.hidden) warnIfRefused(gm.act({ type: "reveal", what: "presence", who: card.id }));
}

/**
 * One of whom too little is known waits for the GM, who finds a button in the tracker.
 * @param {Session} gm
 * @param {Recruit} recruit
 */
async function join(gm, recruit) {
  const { sheets, playing } = await askCatalog(gm);
  const form = playing && sheets[playing];
  if (!form || cardOf(gm.view, recruit.token)) return;
  const [squad] = squadsOf([recruit], playing, form);
  if (!squad?.sheet.attack && !squad?.reviewed) {
    throw new Refusal(t("foundry.muster.needsForm", { name: recruit.token.name }));
  }
  const cast = liveCast(gm);
  const entries = numbered(squad.entries, cast.present());
  await seatOwners(entries);
  await cast.add(entries);
}

/** @param {Promise<unknown>} request */
async function warnIfRefused(request) {
  try {
    await request;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify("warn", error.message);
  }
}
