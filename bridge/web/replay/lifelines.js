/** Everyone's hits over time, read from the seat's own views so that it shows no more than they. */

import { isDown } from "../cards.js";
import { nextView } from "./frames.js";

/** @import { Card, View } from "../types.js" */
/** @import { FightFrames } from "./frames.js" */

/** @typedef {{ index: number, card: Card | undefined }} Change */
/**
 * @typedef {object} Lifeline
 * @property {Card} card As it was last seen.
 * @property {boolean} known Whether its hits are. If not, the levels only fall with the hits it lost.
 * @property {[index: number, level: number][]} levels From that frame on, 0 to 1.
 */

/** Keeps a sliver for the worst-hit foe that still stands. */
const HEADROOM = 1.25;

/**
 * A lifeline for each combatant: allies together, in order of arrival.
 * @param {FightFrames} fightFrames
 * @returns {Lifeline[]}
 */
export function lifelines(fightFrames) {
  const histories = [...changesByCombatant(fightFrames).values()];
  const worst = histories
    .flat()
    .reduce((most, { card }) => (card && !card.max_hits ? Math.max(most, card.damage) : most), 1);
  const lines = histories.flatMap((changes) => {
    const card = changes.findLast((change) => change.card)?.card;
    return card ? lifeline(card, changes, worst) : [];
  });
  const sides = [...new Set(lines.map(({ card }) => card.side))];
  return lines.sort((a, b) => sides.indexOf(a.card.side) - sides.indexOf(b.card.side));
}

/**
 * @param {Card} last
 * @param {Change[]} changes
 * @param {number} worst The most hits that a secret foe lost, which scales the lines of them all.
 * @returns {Lifeline}
 */
function lifeline(last, changes, worst) {
  /** @param {Card | undefined} card */
  const level = (card) => {
    if (!card || isDown(card)) return 0;
    const most = card.max_hits ?? last.max_hits ?? worst * HEADROOM;
    return Math.max(0, 1 - card.damage / most);
  };
  return {
    card: last,
    known: last.max_hits !== undefined,
    levels: changes.map(({ index, card }) => [index, level(card)]),
  };
}

/** @param {FightFrames} fightFrames */
function changesByCombatant({ frames }) {
  /** @type {Map<string, Change[]>} */
  const histories = new Map();
  let view = /** @type {View} */ ({});
  for (const [index, frame] of frames.entries()) {
    view = nextView(view, frame);
    for (const id of Object.keys(view.board)) if (!histories.has(id)) histories.set(id, []);
    for (const [id, changes] of histories) {
      const card = view.board[id];
      if (plotted(card) !== plotted(changes.at(-1)?.card)) changes.push({ index, card });
    }
  }
  return histories;
}

/**
 * A text that changes whenever anything that a lifeline shows of the card does.
 * @param {Card | undefined} card
 */
function plotted(card) {
  return card && [card.damage, card.max_hits, card.status, card.name, card.side].join();
}
