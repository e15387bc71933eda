/** From tokens to the `[[combatant]]` entries of an encounter. */

import { changesBetween } from "../../web/builder/records.js";
import { players, seatName } from "../relay/seats.js";
import { keepPrivate, readPrivate } from "../settings.js";
import { hitsBar, mappedSheet } from "./mapping.js";

/** @import { Keys, SheetForm } from "../../web/builder/types.js" */

/** @typedef {{ token: TokenDocument.Implementation, hidden: boolean }} Recruit */

/** These belong to one token in one fight. The rest is remembered for the actor. */
const PASSING = ["name", "player", "hidden", "surprised", "hits_lost"];

/** Tokens of one actor that are alike, such as five orcs. They share a form, and a declaration. */
export class Squad {
  #key;
  #found;

  /**
   * @param {TokenDocument.Implementation[]} tokens
   * @param {Keys} found What Foundry says of them.
   * @param {string} key
   */
  constructor(tokens, found, key) {
    this.tokens = tokens;
    this.#found = found;
    this.#key = key;
    const memory = readPrivate().typed?.[key];
    // What was typed over a value gives way once the actor has another, as after a new level.
    const stands = Object.entries(memory?.typed ?? {}).filter(
      ([name]) => JSON.stringify(memory?.found[name]) === JSON.stringify(found[name]),
    );
    const pairs = Object.entries({ ...found, ...Object.fromEntries(stands) });
    /** @type {Keys} */
    this.sheet = Object.fromEntries(pairs.filter(([, value]) => value !== null));
    /** Whether the GM has been through this actor's form. */
    this.reviewed = memory !== undefined;
  }

  /** @param {Keys} sheet */
  async revise(sheet) {
    this.sheet = sheet;
    this.reviewed = true;
    const changes = Object.entries(changesBetween(this.#found, sheet));
    const typed = Object.fromEntries(changes.filter(([name]) => !PASSING.includes(name)));
    const memory = { found: this.#found, typed };
    await keepPrivate({ typed: { ...readPrivate().typed, [this.#key]: memory } });
  }

  /** @returns {Keys[]} */
  get entries() {
    const renamed = this.sheet.name !== this.#found.name;
    return this.tokens.map((token) => {
      const bar = hitsBar(token);
      const lost = Math.round(bar?.max ? bar.max - bar.value : 0);
      return {
        ...(lost > 0 && { hits_lost: lost }),
        ...this.sheet,
        ...(!renamed && { name: token.name }),
        ...(this.tokens.length > 1 && { group: this.sheet.name }),
        link: token.uuid,
      };
    });
  }
}

/**
 * @param {Recruit[]} recruits
 * @param {string} system
 * @param {SheetForm} form
 */
export function squadsOf(recruits, system, form) {
  const read = recruits.map(({ token, hidden }) => {
    const found = { ...standing(token), ...(hidden && { hidden }), ...mappedSheet(token, form) };
    return { token, found, key: `${system} ${token.actorId ?? token.uuid}` };
  });
  const alike = Map.groupBy(read, ({ token, found, key }) =>
    JSON.stringify([key, stem(token.name), found]),
  );
  return [...alike.values()].flatMap((members) => {
    const tokens = members.map(({ token }) => token);
    return members.slice(0, 1).map(({ token, found, key }) => {
      const name = tokens.length > 1 ? stem(token.name) : token.name;
      return new Squad(tokens, { name, ...found }, key);
    });
  });
}

/**
 * Numbers the names that would clash. Hidden ones come last and count apart, since "Orc 1" alone,
 * or a gap, would give them away.
 * @param {Keys[]} entries
 * @param {Keys[]} present Those who are in the fight already.
 */
export function numbered(entries, present) {
  const lower = (/** @type {unknown} */ name) => String(name).toLowerCase();
  const taken = new Set(present.map(({ name }) => lower(name)));
  const ordered = entries.toSorted((a, b) => Number(Boolean(a.hidden)) - Number(Boolean(b.hidden)));
  return ordered.map((entry) => {
    const given = lower(entry.name);
    const twins = entries.filter(
      ({ name, hidden }) => lower(name) === given && !hidden === !entry.hidden,
    );
    if (twins.length === 1 && !taken.has(given) && !taken.has(`${given} 1`)) {
      taken.add(given);
      return entry;
    }
    const base = stem(String(entry.name));
    let number = taken.has(lower(base)) ? 2 : 1;
    while (taken.has(lower(`${base} ${number}`))) number += 1;
    taken.add(lower(`${base} ${number}`));
    const alias = entry.alias ? { alias: `${entry.alias} ${number}` } : {};
    return { ...entry, name: `${base} ${number}`, ...alias };
  });
}

/** @param {Combat.Implementation | null | undefined} combat */
export function recruitsIn(combat) {
  return (combat?.combatants.contents ?? []).flatMap(({ token, hidden }) =>
    token ? { token, hidden: hidden || token.hidden } : [],
  );
}

export function selectedRecruits() {
  const selected = canvas?.tokens?.controlled ?? [];
  return selected.map(({ document }) => ({ token: document, hidden: document.hidden }));
}

/**
 * @param {TokenDocument.Implementation} token
 * @returns {Keys} Its player and its side.
 */
function standing(token) {
  const owners = players().filter((user) => token.actor?.testUserPermission(user, "OWNER"));
  const owner =
    owners.find((user) => user.character?.id === token.actorId) ??
    owners.find((user) => user.active) ??
    owners[0];
  const friendly = owner || token.disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY;
  return {
    side: friendly ? "party" : "foes",
    ...(owner && { player: seatName(owner) ?? owner.name }),
  };
}

/**
 * "Orc" of "Orc 2" or "Orc (2)".
 * @param {string} name
 */
const stem = (name) => name.replace(/ (\d+|\(\d+\))$/, "");
