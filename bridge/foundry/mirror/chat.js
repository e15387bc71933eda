/** The chat: a card for each entry of the public story that is worth one. */

import { cardHtml } from "./card.js";
import { documentId } from "./ids.js";

/** @import { ShownRoll, ToldEntry } from "../../web/types.js" */
/** @import { Moment } from "./mirror.js" */

/** The tracker shows these. */
const ROUTINE = ["arrival", "declaration", "initiative", "step"];
/** Of a backlog, only the newest cards throw their dice across the screen. */
const MOST_ANIMATED = 20;

export class Chat {
  /** @type {WeakSet<ToldEntry>} An entry that is undone or reworded is another object. */
  #settled = new WeakSet();

  /**
   * @param {Moment} moment
   * @param {number} posted The seq of the last entry that had its card.
   * @returns {Promise<number>} The same, afterwards.
   */
  async mirror({ key, story }, posted) {
    const told = story.filter(({ kind }) => !ROUTINE.includes(kind));
    const entries = told.filter((entry) => !this.#settled.has(entry));
    const cards = entries.map((entry) => cardFor(key, entry));
    const due = Object.groupBy(cards, (card) => needOf(card, posted));
    await remove(due.removing ?? []);
    await revise(due.revising ?? []);
    await post(due.posting ?? []);
    for (const entry of entries) this.#settled.add(entry);
    return told.at(-1)?.seq ?? 0;
  }
}

/** @typedef {ReturnType<typeof cardFor>} Card */

/**
 * @param {string} fight
 * @param {ToldEntry} entry
 */
function cardFor(fight, entry) {
  const content = cardHtml(entry);
  const flags = { critlog: { card: { fight, wording: documentId(content) } } };
  return { id: documentId(`${fight} #${entry.seq}`), content, flags, entry };
}

/**
 * @param {Card} card
 * @param {number} posted
 */
function needOf({ id, flags, entry }, posted) {
  const message = game.messages.get(id);
  if (!message) return entry.seq > posted && !entry.undone ? "posting" : "nothing";
  if (entry.undone) return "removing";
  const same = message.getFlag("critlog", "card")?.wording === flags.critlog.card.wording;
  return same ? "nothing" : "revising";
}

/** @param {Card[]} cards */
async function post(cards) {
  if (cards.length === 0) return;
  const messages = cards.map(({ id, content, flags, entry: { rolls = [] } }, place) => ({
    _id: id,
    content,
    speaker: { alias: "critlog" },
    rolls: rolls.map(foundryRoll),
    sound: null,
    flags: { ...flags, "dice-so-nice": { skip: place < cards.length - MOST_ANIMATED } },
  }));
  await ChatMessage.implementation.createDocuments(messages, { keepId: true, ...inPublic() });
}

/** @param {Card[]} cards */
async function revise(cards) {
  const updates = cards.map(({ id, content, flags }) => ({ _id: id, content, flags }));
  if (updates.length > 0) await ChatMessage.implementation.updateDocuments(updates);
}

/** @param {Card[]} cards */
async function remove(cards) {
  if (cards.length > 0) await ChatMessage.implementation.deleteDocuments(cards.map(({ id }) => id));
}

/** Without this, a message with rolls takes the mode that the GM's chat is set to. */
export function inPublic() {
  return game.release.generation < 14
    ? { rollMode: /** @type {const} */ ("publicroll") }
    : { messageMode: "public" };
}

/**
 * The engine's own faces, for Dice So Nice. A die that is given its results is not rolled.
 * @param {Pick<ShownRoll, "sides" | "faces" | "value">} roll
 */
export function foundryRoll({ sides, faces, value }) {
  // An open-ended roll that went down is worth less than its first face: the others count against.
  const wentDown = value < (faces[0] ?? 0);
  const results = faces.map((result, place) => ({
    result,
    active: true,
    ...(wentDown && place > 0 && { count: -result }),
  }));
  const die = new foundry.dice.terms.Die({ number: faces.length, faces: sides, results });
  return Roll.fromTerms([die]);
}
