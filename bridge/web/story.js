/** @import { Entry, ToldEntry } from "./types.js" */

/**
 * The story with `entries` added, and their undoing, rewording and removing applied to what came before.
 * An entry that they don't touch stays the same object.
 * @param {readonly ToldEntry[]} story
 * @param {readonly Entry[]} entries
 * @returns {ToldEntry[]}
 */
export function continueStory(story, entries) {
  const told = [...story];
  for (const entry of entries) {
    if (entry.undoes_after !== undefined) strikeAfter(told, entry.undoes_after);
    if (entry.rewords !== undefined) amend(told, entry.rewords, { quote: entry.quote });
    if (entry.removes !== undefined) amend(told, entry.removes, { undone: true });
    told.push(entry);
  }
  return told;
}

/**
 * Marks as undone the entries after event `seq`, but for those that outlast an undo.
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
 * @param {Partial<ToldEntry>} changes
 */
function amend(told, seq, changes) {
  const index = told.findLastIndex((entry) => entry.seq === seq);
  const entry = told[index];
  if (entry) told[index] = { ...entry, ...changes };
}
