/**
 * Keeps the world as the fight stands. Each pass compares and writes what differs, so a pass may
 * be repeated, or broken off and taken up by another tab. Every player gets all of a world, so
 * what is written comes from the spectator's view.
 */

import { fightKey } from "../fights.js";
import { hooksUntil, onWorldSetting } from "../hooks.js";
import { messageOf, notify, t } from "../text.js";
import { Chat } from "./chat.js";
import { Hits } from "./hits.js";
import { mirrorStatuses } from "./statuses.js";
import { mirrorTracker } from "./tracker.js";

/** @import { Session } from "../../web/session.js" */
/** @import { ToldEntry, View } from "../../web/types.js" */

/**
 * @typedef {object} Progress
 * @property {string} fight
 * @property {number} posted The seq of the last card, since a GM can clear the chat.
 * @property {boolean} closed The fight's end is written, and the actors are the GM's again.
 */

/**
 * @typedef {object} Moment
 * @property {string} key
 * @property {View} view
 * @property {ToldEntry[]} story
 * @property {View["board"]} secrets The GM's board, to decide by and not to write.
 * @property {AbortSignal} signal
 */

const WATCHED = /** @type {const} */ (["updateCombat", "updateCombatant", "updateToken"]);

export class Mirror {
  #onlooker;
  #gm;
  #signal;
  #chat = new Chat();
  #hits;
  #stale = false;
  #running = false;
  /** @type {Set<string>} */
  #reported = new Set();
  /** @type {string | undefined} The fight whose encounter is deleted, until the server ends it. */
  #ending;

  /**
   * @param {Session} onlooker
   * @param {Session} gm
   * @param {AbortSignal} signal
   */
  constructor(onlooker, gm, signal) {
    this.#onlooker = onlooker;
    this.#gm = gm;
    this.#signal = signal;
    this.#hits = new Hits(gm);
    const on = hooksUntil(signal);
    const refresh = () => void this.#refresh();
    for (const hook of WATCHED) on(hook, refresh);
    onWorldSetting(refresh, signal);
    on("updateActor", (actor, _changes, _options, userId) => {
      this.#hits.noteEditor(actor, userId);
      refresh();
    });
    on("deleteCombat", (combat) => {
      if (combat.getFlag("critlog", "fight") === fightKey(gm)) this.#ending = fightKey(gm);
      refresh();
    });
    onlooker.on("update", refresh);
    signal.addEventListener("abort", gm.on("update", refresh));
  }

  /** It uses no timer, since a browser holds those back in a tab that is not in front. */
  async #refresh() {
    this.#stale = true;
    if (this.#running) return;
    this.#running = true;
    while (this.#stale && !this.#signal.aborted) {
      this.#stale = false;
      const moment = this.#moment();
      if (moment) await this.#attempt(() => this.#pass(moment));
    }
    this.#running = false;
  }

  /** @returns {Moment | null} null until both sessions stand at the same event. */
  #moment() {
    const { view, story, fight, seq } = this.#onlooker;
    const gm = this.#gm;
    if (!view || !gm.view || gm.fight !== fight || gm.seq !== seq) return null;
    return { key: fightKey(gm), view, story, secrets: gm.view.board, signal: this.#signal };
  }

  /** @param {Moment} moment */
  async #pass(moment) {
    const ended = moment.view.state === "ended";
    if (ended) this.#ending = undefined;
    const saved = game.settings.get("critlog", "progress");
    const known = saved.fight === moment.key;
    if (ended && !known) return;
    const before = known ? (saved.posted ?? 0) : 0;
    const posted = (await this.#attempt(() => this.#chat.mirror(moment, before))) ?? before;
    if (!known || posted !== before) await this.#save(moment, posted, known && saved.closed);
    if (ended && saved.closed) return;
    if (this.#ending !== moment.key) await this.#attempt(() => mirrorTracker(moment));
    await this.#attempt(() => this.#hits.mirror(moment));
    await this.#attempt(() => mirrorStatuses(moment));
    if (ended !== (known && saved.closed)) await this.#save(moment, posted, ended);
  }

  /**
   * @param {Moment} moment
   * @param {number} posted
   */
  async #save({ key, signal }, posted, closed = false) {
    signal.throwIfAborted();
    await game.settings.set("critlog", "progress", { fight: key, posted, closed });
  }

  /**
   * What one game system refuses must not hold up the rest. The next pass tries it again.
   * @template T
   * @param {() => Promise<T>} write
   */
  async #attempt(write) {
    try {
      this.#signal.throwIfAborted();
      return await write();
    } catch (error) {
      const message = messageOf(error);
      if (this.#signal.aborted || this.#reported.has(message)) return;
      this.#reported.add(message);
      console.error(error);
      notify("error", t("foundry.writeFailed", { message }));
    }
  }
}
