/** One seat's state, kept in step with the server over any transport. It needs no DOM. */

import { fightToJoin } from "./fight-choice.js";
import { mergePatch } from "./merge-patch.js";
import { withOptionsInFull } from "./option-lists.js";
import { randomHex } from "./random.js";
import { Refusal } from "./refusal.js";
import { Requests } from "./requests.js";
import { t } from "./shell/text.js";
import { continueStory } from "./story.js";

/** @import { Request } from "./requests.js" */
/** @import * as Wire from "./types.js" */

export const PROTOCOL = 1;

/**
 * @typedef {object} SessionEvents
 * @property {undefined} change Anything that is drawn may have changed.
 * @property {Wire.Welcome} welcome
 * @property {Wire.Update} update As it arrived, once the session has applied it.
 * @property {Wire.DiceUpdate} dice For a session that has joined the dice of a Foundry world.
 * @property {Wire.Entry[]} news Entries that happened while this seat was at the table.
 * @property {string} token The seat's new one, after it has revoked its own link.
 * @property {undefined} roster The campaign's roster has changed.
 * @property {string} problem A refusal that answers no request.
 */

export class Session {
  /** @type {"connecting" | "live" | "lost" | "refused" | "recorded"} */
  status = "connecting";
  /** Why the status is "refused". */
  refusal = "";
  campaign = "";
  /** @type {Wire.Seat | null} */
  seat = null;
  /** @type {number | null} */
  fight = null;
  /** Whether the stored chain of `fight` is broken. It then has no view, but can be audited. */
  damaged = false;
  /** @type {Wire.Restore | null} The campaign's latest return to a backup. */
  restored = null;
  /** @type {Wire.FightSummary[]} */
  fights = [];
  /** @type {string[]} For the GM alone: every player who has a seat. */
  players = [];
  /** The number of the newest dice log of a Foundry world, or 0. */
  diceLogs = 0;
  seq = 0;
  /** @type {Wire.View | null} */
  view = null;
  /** @type {Wire.View | null} What the next patch applies to. */
  #viewAsSent = null;
  /** @type {Wire.Prompt[]} The prompts that `view.changeable` counts, as last asked for. */
  changeable = [];
  /** @type {Wire.ToldEntry[]} */
  story = [];
  /** Set before `connect` by whatever answers `roll_called` with `sendNonces`. */
  witnessing = false;

  #transport;
  #token;
  #open = false;
  #events = new EventTarget();
  #requests = new Requests((message) => this.#transport?.send(message));
  /** @type {Map<string, Promise<unknown>>} */
  #acting = new Map();

  /**
   * @param {Wire.Transport | null} [transport] Without one it is read-only, and fed by `receive`.
   * @param {{ token?: string, fight?: number | null }} [options]
   */
  constructor(transport = null, { token = "", fight = null } = {}) {
    this.#transport = transport;
    this.#token = token;
    this.fight = fight;
    if (!transport) this.status = "recorded";
  }

  /**
   * A session that shows a recorded fight, and is fed its updates by `receive`.
   * @param {{ seat: Wire.Seat, fight: number }} recorded
   */
  static recording({ seat, fight }, campaign = "") {
    return Object.assign(new Session(null, { fight }), { seat, campaign });
  }

  /** Whether this seat has the GM's controls. A recording has none, whoever's view it shows. */
  get isGm() {
    return this.seat?.role === "gm" && this.status !== "recorded";
  }

  /**
   * @template {keyof SessionEvents} Name
   * @param {Name} name
   * @param {(detail: SessionEvents[Name]) => void} listener
   * @returns {() => void} Stops listening.
   */
  on(name, listener) {
    const unwrap = (/** @type {Event} */ event) =>
      listener(/** @type {CustomEvent} */ (event).detail);
    this.#events.addEventListener(name, unwrap);
    return () => this.#events.removeEventListener(name, unwrap);
  }

  connect() {
    this.#transport?.open({
      opened: () => {
        this.#open = true;
        this.#hello();
      },
      received: (message) => this.receive(message),
      closed: () => {
        this.#open = false;
        if (this.status !== "refused") this.#become("lost");
      },
    });
  }

  close() {
    this.#open = false;
    this.#transport?.close();
  }

  /** @param {string} token Is shown in the next hello, in place of the old one. */
  useToken(token) {
    this.#token = token;
    this.#emit("token", token);
  }

  /**
   * Leaves the present fight for another.
   * @param {number | null} fight null is the one that the seat's link opens.
   */
  turnTo(fight) {
    this.#forget(fight);
    this.#hello();
    this.#emit("change", undefined);
  }

  /** Draws everything again, for a feature whose own state has changed. */
  redraw() {
    this.#emit("change", undefined);
  }

  /**
   * Resolves once the command is committed, or rejects with a `Refusal`. It is sent again after a
   * lost connection. While it waits, the same command again is taken for an impatient click.
   * @param {Wire.Command} command
   * @param {string} [id] Of a command that several clients may send, and that must count once.
   */
  act(command, id = randomHex(12)) {
    const wording = JSON.stringify([this.fight, command]);
    const outcome =
      this.#acting.get(wording) ??
      this.#request({ type: "act", id, command }).finally(() => this.#acting.delete(wording));
    this.#acting.set(wording, outcome);
    return outcome;
  }

  /**
   * Resolves to the topic's result, or rejects with a `Refusal`.
   * @param {string} topic
   * @param {Record<string, unknown>} [values]
   */
  ask(topic, values = {}) {
    return this.#request({ type: "ask", id: randomHex(12), topic, arguments: values });
  }

  /**
   * @param {{ roll: number, nonce: string, commitment?: string }[]} nonces
   * @returns {boolean} Whether there was a connection to send them on.
   */
  sendNonces(nonces) {
    if (this.#open) this.#transport?.send({ type: "witness", nonces });
    return this.#open;
  }

  /**
   * Applies one message from the server.
   * @param {Wire.ServerMessage} message
   */
  receive(message) {
    switch (message.type) {
      case "welcome":
        return this.#welcomed(message);
      case "update":
        return this.#updated(message);
      case "dice_update":
        return this.#diceUpdated(message);
      case "fights":
        return this.#listed(message);
      case "roster_changed":
        return this.#emit("roster", undefined);
      case "done":
        return this.#requests.take(message.id)?.resolve(message.result);
      case "refused":
        return this.#refused(message);
    }
  }

  #hello() {
    if (!this.#open) return;
    this.#transport?.send({
      type: "hello",
      protocol: PROTOCOL,
      token: this.#token,
      fight: this.fight,
      after: this.seq,
      witness: this.witnessing,
    });
  }

  /** @param {Wire.Welcome} welcome */
  #welcomed(welcome) {
    const otherCampaign = this.campaign !== "" && welcome.campaign !== this.campaign;
    const fight = welcome.damaged ?? welcome.fight;
    const notFound = fight === null && this.fight !== null;
    if (otherCampaign || welcome.damaged || fight !== this.fight) this.#forget(fight);
    if (notFound) this.#hello();
    this.damaged = welcome.damaged !== undefined;
    this.restored = welcome.restored ?? null;
    this.diceLogs = welcome.dice_logs ?? 0;
    // A fight may have begun while the connection was down.
    const missed = this.status === "lost" && !otherCampaign && fightToJoin(this, welcome.fights);
    this.campaign = welcome.campaign;
    this.seat = welcome.seat;
    this.fights = welcome.fights;
    this.players = welcome.players ?? [];
    this.#requests.largest = welcome.largest_message;
    const wasAway = this.status === "connecting" || this.status === "lost";
    if (wasAway) this.#requests.resend(this.fight);
    this.#emit("welcome", welcome);
    this.#become(wasAway ? "live" : this.status);
    if (missed && missed.id !== this.fight) this.turnTo(missed.id);
  }

  /** @param {Wire.Update} update */
  #updated(update) {
    if (this.#transport && update.fight !== this.fight) return;
    if (update.after > this.seq || !(update.whole || this.view)) return this.#hello();
    const unseen = update.story.filter((entry) => entry.seq > this.seq);
    const news = this.view ? unseen : [];
    this.story =
      update.after === 0 ? continueStory([], update.story) : continueStory(this.story, unseen);
    this.#viewAsSent = /** @type {Wire.View} */ (
      update.whole ? update.view : mergePatch(this.#viewAsSent, update.view)
    );
    this.view = withOptionsInFull(this.#viewAsSent);
    this.seq = update.seq;
    this.#emit("update", update);
    if (news.length > 0) this.#emit("news", news);
    this.#emit("change", undefined);
  }

  /** @param {Wire.DiceUpdate} update */
  #diceUpdated(update) {
    const isNewLog = update.lines.length > 0 && update.log > this.diceLogs;
    if (isNewLog) this.diceLogs = update.log;
    this.#emit("dice", update);
    if (isNewLog) this.#emit("change", undefined);
  }

  /** @param {{ fights: Wire.FightSummary[], players?: string[] }} list */
  #listed({ fights, players = [] }) {
    const begun = fightToJoin(this, fights);
    this.fights = fights;
    this.players = players;
    if (begun) this.turnTo(begun.id);
    else this.#emit("change", undefined);
  }

  /** @param {Wire.Refused} refused */
  #refused({ id, message, can_force, fatal }) {
    if (fatal) {
      this.close();
      this.#requests.refuseAll(message);
      this.refusal = message;
      this.#become("refused");
    } else if (id !== null) {
      this.#requests.take(id)?.reject(new Refusal(message, can_force));
    } else {
      this.#emit("problem", message);
    }
  }

  /**
   * @param {Request["message"]} message
   * @returns {Promise<unknown>}
   */
  #request(message) {
    if (this.status === "recorded" || this.status === "refused") {
      return Promise.reject(new Refusal(this.refusal || t("session.recorded")));
    }
    const outcome = this.#requests.add(message, this.fight);
    if (this.status === "live") this.#requests.send(message);
    return outcome;
  }

  /** @param {number | null} fight */
  #forget(fight) {
    this.fight = fight;
    this.damaged = false;
    this.seq = 0;
    this.view = null;
    this.story = [];
  }

  /**
   * Sets the connection's status, and announces the change.
   * @param {Session["status"]} status
   */
  #become(status) {
    this.status = status;
    this.#emit("change", undefined);
  }

  /**
   * @template {keyof SessionEvents} Name
   * @param {Name} name
   * @param {SessionEvents[Name]} detail
   */
  #emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
