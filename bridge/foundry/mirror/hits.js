/** Hits, both ways: the engine's go to the actor, and an edit of the actor's goes to the engine. */

import { Refusal } from "../../web/refusal.js";
import { hitsBar } from "../muster/mapping.js";
import { notify, t } from "../text.js";
import { documentId } from "./ids.js";
import { allDone, embodied } from "./statuses.js";

/** @import { Session } from "../../web/session.js" */
/** @import { Card } from "../../web/types.js" */
/** @import { Moment } from "./mirror.js" */

/**
 * How the mirror left a bar. It is written in one update with the bar, so any other value is an
 * edit, and the mirror's own writing can't echo.
 * @typedef {object} BarNote
 * @property {string} of The fight, the combatant and the bar's path.
 * @property {number} start What the bar read when the combatant joined.
 * @property {number} bar
 * @property {number} hits What `bar` stands for: a game system may not let it fall below 0.
 * @property {number} edits
 */

/** @typedef {ReturnType<typeof embodied>[number]} Body */

export class Hits {
  #gm;
  /** @type {Map<string, string>} By actor, the name of whoever changed it last. */
  #editors = new Map();
  /** @type {Map<string, BarNote>} A flag on a hidden combatant would give it away. */
  #unwritten = new Map();

  /** @param {Session} gm */
  constructor(gm) {
    this.#gm = gm;
  }

  /**
   * @param {Actor.Implementation} actor
   * @param {string} userId
   */
  noteEditor(actor, userId) {
    this.#editors.set(actor.uuid, game.users.get(userId)?.name ?? "");
  }

  /** @param {Moment} moment */
  async mirror(moment) {
    await allDone(embodied(moment.secrets).map((body) => this.#mirrorOne(body, moment)));
  }

  /**
   * @param {Body} body
   * @param {Moment} moment
   */
  async #mirrorOne(body, { key, view, signal }) {
    const { card, token, actor } = body;
    const bar = hitsBar(token);
    if (!bar) return;
    const of = `${key} ${card.id} ${bar.path}`;
    const shown = view.board[card.id];
    const flagged = actor.getFlag("critlog", "bar");
    const first = { of, start: bar.value, bar: bar.value, hits: bar.value, edits: 0 };
    const note = flagged?.of === of ? flagged : (this.#unwritten.get(of) ?? first);
    if (bar.value !== note.bar) {
      if (view.state === "ended") return;
      await this.#override(body, bar.value - note.hits, shown && documentId(`${of} ${note.edits}`));
      signal.throwIfAborted();
      const edited = { ...first, start: note.start, edits: note.edits + 1 };
      if (shown) await actor.update({ flags: { critlog: { bar: edited } } });
      else this.#unwritten.set(of, edited);
    } else if (!shown) {
      this.#unwritten.set(of, note);
    } else {
      const hits = publishedHits(shown, card) ?? note.hits;
      if (note !== flagged || hits !== note.hits) await write(body, bar.path, note, hits);
    }
  }

  /**
   * @param {Body} body
   * @param {number} change
   * @param {string} [id] The same in every tab, so that one that takes over does not repeat it.
   */
  async #override({ card, actor }, change, id) {
    const user = this.#editors.get(actor.uuid);
    const why = user ? t("foundry.hits.editedBy", { user }) : t("foundry.hits.edited");
    try {
      await this.#gm.act(
        { type: "adjust_hits", who: card.id, change: Math.round(change), why },
        id,
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notify("warn", error.message);
    }
  }
}

/**
 * For a token whose joining was undone.
 * @param {TokenDocument.Implementation} token
 * @param {string} was The fight and the combatant.
 */
export async function restoreHits(token, was) {
  const [bar, note] = [hitsBar(token), token.actor?.getFlag("critlog", "bar")];
  if (!bar || note?.of !== `${was} ${bar.path}` || bar.value !== note.bar) return;
  if (bar.value !== note.start) await token.actor?.update({ [bar.path]: note.start });
}

/**
 * @param {Card} shown To everyone.
 * @param {Card} whole The GM's.
 */
function publishedHits(shown, whole) {
  return game.settings.get("critlog", "npcHits") ? whole.hits : shown.hits;
}

/**
 * @param {Body} body
 * @param {string} path
 * @param {BarNote} note
 * @param {number} hits
 */
async function write({ actor, token }, path, note, hits) {
  const moves = hits !== note.hits;
  const written = moves ? { ...note, bar: hits, hits } : note;
  await actor.update({ ...(moves && { [path]: hits }), flags: { critlog: { bar: written } } });
  const { value, max } = hitsBar(token) ?? { value: written.bar };
  const held = (written.bar < 0 && value === 0) || (written.bar > value && value === max);
  if (held) await actor.update({ flags: { critlog: { bar: { ...written, bar: value } } } });
}
