/** @import { Entry, ToldEntry } from "./types.js" */

/**
 * The story with `entries` added, and their undoing and rewording applied to what came before.
 * An entry that they don't touch stays the same object.
 * @param {readonly ToldEntry[]} story
 * @param {readonly Entry[]} entries
 * @returns {ToldEntry[]}
 */
export function continueStory(story, entries) {
  const told = [...story];
  for (const entry of entries) {
    if (entry.undoes_after !== undefined) strikeAfter(told, entry.undoes_after);
    if (entry.rewords !== undefined) reword(told, entry.rewords, entry.quote);
    told.push(entry);
  }
  return told;
}

/**
 * @param {ToldEntry[]} told
 * @param {number} seq
 */
function strikeAfter(told, seq) {
  for (let index = told.length - 1; index >= 0; index--) {
    const entry = told[index];
    if (!entry || entry.seq <= seq) return;
    if (!entry.undone && !entry.lasting) told[index] = { ...entry, undone: true };
  }
}

/**
 * @param {ToldEntry[]} told
 * @param {number} seq
 * @param {string | undefined} quote
 */
function reword(told, seq, quote) {
  const index = told.findLastIndex((entry) => entry.seq === seq);
  const entry = told[index];
  if (entry) told[index] = { ...entry, quote };
}
