/** Paste NPCs: a list's rows straight into a fight, or into one that is being built. */

import { h } from "../dom.js";
import { copies } from "./copies.js";
import { Filter } from "./filter.js";
import { openNpcList } from "./npc-dialog.js";
import { soundIn, soundRows } from "./npc-rows.js";
import { t } from "./text.js";

/** @import { Cast } from "../builder/types.js" */
/** @import { Table } from "../feature.js" */
/** @import { Destination, ListedNpc } from "./types.js" */

/** Of a longer list, the GM picks those who fight. */
const MOST_TAKEN_WHOLE = 20;

/**
 * Opens the dialog for pasting NPCs, which are read for the fight's system.
 * @param {Table} table
 * @param {Cast} cast
 */
export async function pasteIntoFight(table, cast) {
  const system = await cast.system();
  await openNpcList(table, (redraw) => fightDestination(cast, system, redraw));
}

/**
 * @param {Cast} cast
 * @param {string} system
 * @param {() => void} redraw
 * @returns {Destination}
 */
function fightDestination(cast, system, redraw) {
  /** @type {Map<string, string>} How many, as typed, by the row's name. */
  const typed = new Map();
  const filter = new Filter(redraw);
  let hidden = false;
  /** @type {(name: string, count: string) => void} */
  const set = (name, count) => {
    typed.set(name, count);
    redraw();
  };
  /** @type {(npc: ListedNpc, all: ListedNpc[]) => string} */
  const countOf = ({ name, entry }, all) =>
    typed.get(name) ?? (all.length > MOST_TAKEN_WHOLE ? "" : String(entry?.count ?? 1));
  /** @param {Event} event */
  const change = ({ target }) => {
    hidden = /** @type {HTMLInputElement} */ (target).checked;
  };

  return {
    system,
    offer(report) {
      const all = soundIn(report);
      const count = all.reduce((sum, npc) => sum + Math.max(0, Number(countOf(npc, all))), 0);
      return { count, verb: t("npcs.addVerb", { count }) };
    },
    rows(report) {
      const all = soundIn(report);
      const isLong = all.length > MOST_TAKEN_WHOLE;
      const shown = isLong ? all.filter((npc) => filter.admits(forFilter(npc))) : all;
      const tick = h("input", { type: "checkbox", checked: hidden, on: { change } });
      return [
        isLong && filter.controls(all.map(forFilter)),
        all.length > 0 && soundRows(shown, { of: (npc) => countOf(npc, all), set }),
        all.length > 0 && h("label", { key: "hidden", class: "row" }, tick, t("npcs.hidden")),
      ];
    },
    /** One at a time, so that after a refusal those who got in are not sent again. */
    async add(report) {
      const all = soundIn(report);
      for (const npc of all) {
        const [count, entry] = [Number(countOf(npc, all)), { ...npc.entry }];
        if (hidden) entry.hidden = true;
        if (count > 0) await cast.add([copies(cast, entry, String(entry.name), count)]);
        typed.set(npc.name, "0");
      }
    },
  };
}

/** @param {ListedNpc} npc */
function forFilter({ name, entry, figures }) {
  return { name, level: figures?.level ?? 1, kinds: /** @type {string[]} */ (entry?.kinds ?? []) };
}
