/** The combat tracker: who is in the fight, their order, the round and whose turn it is. */

import { isDown } from "../../web/cards.js";
import { combatOf, tokenOf } from "../fights.js";
import { t } from "../text.js";
import { restoreHits } from "./hits.js";
import { documentId } from "./ids.js";
import { clearStatuses } from "./statuses.js";

/** @import { Card, View } from "../../web/types.js" */
/** @import { Moment } from "./mirror.js" */

/** A game system would otherwise expire effects and ask for saves at each change of turn. */
const quietly = () => ({ turnEvents: false });

/** @param {Moment} moment */
export async function mirrorTracker(moment) {
  const { key, view, signal } = moment;
  if (view.state === "ended" && !combatOf(key)) return;
  const combat = combatOf(key) ?? (await takeOnCombat(moment));
  for (const write of [dropRows, fillRows, setTurn]) {
    signal.throwIfAborted();
    await write(combat, moment);
  }
}

/**
 * The encounter that holds these tokens already, or else a new one.
 * @param {Moment} moment
 */
async function takeOnCombat({ key, view }) {
  const tokens = new Set(Object.values(view.board).flatMap((card) => tokenOf(card) ?? []));
  /** @param {Combat.Stored} combat */
  const shared = (combat) =>
    combat.combatants.filter(({ token }) => token !== null && tokens.has(token)).length;
  const [likeliest] = game.combats
    .filter((each) => shared(each) > 0)
    .sort((a, b) => shared(b) - shared(a));
  const flags = { critlog: { fight: key } };
  const scenes = [...new Set([...tokens].map((token) => token.parent?.id))];
  const scene = scenes.length === 1 ? scenes[0] : null;
  const combat = await (likeliest?.update({ flags }) ??
    Combat.implementation.create({ _id: documentId(key), scene, flags }, { keepId: true }));
  if (!combat) throw new Error(t("foundry.noCombat"));
  await combat.activate();
  return combat;
}

/**
 * Takes out rows whose joining was undone, and an earlier fight's that have no token.
 * @param {Combat.Implementation} combat
 * @param {Moment} moment
 */
async function dropRows(combat, { key, secrets }) {
  const present = new Set(Object.keys(secrets).map((id) => mark(key, id)));
  const gone = combat.combatants.filter((row) => {
    const own = row.getFlag("critlog", "card");
    return Boolean(own) && !present.has(own) && (own.startsWith(mark(key, "")) || !row.token);
  });
  for (const row of gone) {
    if (!row.token) continue;
    await restoreHits(row.token, row.getFlag("critlog", "card"));
    await clearStatuses(row.token.actor);
  }
  const ids = gone.flatMap(({ id }) => id ?? []);
  if (ids.length > 0) await combat.deleteEmbeddedDocuments("Combatant", ids, quietly());
}

/**
 * Foundry settles ties by id, and a foe's initiative is secret. So the numbers only count down.
 * @param {Combat.Implementation} combat
 * @param {Moment} moment
 */
async function fillRows(combat, { key, view }) {
  const rowOf = rowFinder(combat, key);
  const added = [];
  const changed = [];
  for (const [place, id] of view.order.entries()) {
    const card = /** @type {Card} */ (view.board[id]);
    const [row, token] = [rowOf(card), tokenOf(card)];
    const initiative = view.order.length - place;
    const wanted = { name: card.name, initiative, defeated: isDown(card) };
    if (row?.getFlag("critlog", "card") === mark(key, id)) {
      const differs = Object.entries(wanted).some(([field, it]) => Reflect.get(row, field) !== it);
      if (differs) changed.push({ _id: row.id, ...wanted });
      continue;
    }
    // Only as it comes into view: the GM may hide the token again.
    if (token?.hidden) await token.update({ hidden: false });
    const fresh = { ...wanted, hidden: false, flags: { critlog: { card: mark(key, id) } } };
    if (row) changed.push({ _id: row.id, ...fresh });
    else added.push({ _id: documentId(mark(key, id)), ...fresh, ...placeOf(token) });
  }
  if (added.length > 0) {
    await combat.createEmbeddedDocuments("Combatant", added, { keepId: true, ...quietly() });
  }
  if (changed.length > 0) await combat.updateEmbeddedDocuments("Combatant", changed, quietly());
}

/**
 * @param {Combat.Implementation} combat
 * @param {Moment} moment
 */
async function setTurn(combat, { key, view }) {
  const actor = view.board[view.acting ?? ""];
  const row = actor && rowFinder(combat, key)(actor);
  const turn = row ? combat.turns.indexOf(row) : null;
  const { round } = view;
  const step = stepInWords(view);
  const same = combat.round === round && combat.turn === turn;
  if (same && combat.getFlag("critlog", "step") === step) return;
  await combat.update({ round, turn, flags: { critlog: { step } } }, quietly());
}

/**
 * @param {Combat.Implementation} combat
 * @param {string} key
 * @returns {(card: Card) => Combatant.Implementation | undefined}
 */
function rowFinder(combat, key) {
  const rows = combat.combatants.contents;
  const marked = new Map(rows.map((row) => [row.getFlag("critlog", "card"), row]));
  const unclaimed = rows.filter(
    (row) => !row.getFlag("critlog", "card")?.startsWith(mark(key, "")),
  );
  const byToken = new Map(unclaimed.map((row) => [row.token?.uuid, row]));
  return ({ id, link }) => marked.get(mark(key, id)) ?? (link ? byToken.get(link) : undefined);
}

/** @param {TokenDocument.Implementation | null} token */
function placeOf(token) {
  return token && { tokenId: token.id, sceneId: token.parent?.id, actorId: token.actorId };
}

/** @param {View} view */
function stepInWords({ state, track, step }) {
  if (state !== "live") return t(`foundry.tracker.${state}`);
  return track.find(({ when }) => when === "now")?.label ?? step;
}

/** @type {(key: string, id: string) => string} */
const mark = (key, id) => `${key} ${id}`;
