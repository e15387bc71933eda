/** The Replay tab: picks a fight and a seat, fetches the frames, and saves, links to or forks it. */

import { button, draw, h } from "../dom.js";
import { download } from "../download.js";
import { openForm } from "../forms/dialog-form.js";
import { Panel } from "../panel.js";
import { Refusal } from "../refusal.js";
import { numberIn, onceSettled, showLink } from "./link.js";
import { t } from "./text.js";
import { Viewer } from "./viewer.js";

/** @import { Table } from "../feature.js" */
/** @import { Field, Values } from "../types.js" */
/** @import { FightFrames } from "./frames.js" */

export class ReplayTab extends Panel {
  #table;
  #bar = h("div", { class: "row replay-picker" });
  /** @type {number | null} Until one is chosen, the fight at the table. */
  #chosen = null;
  /** @type {{ fightFrames: FightFrames, seats: string[], viewer: Viewer } | null} */
  #shown = null;
  #message = "";
  #requests = 0;
  /** The moment in the address, as last read or written. */
  #moment = "";

  /** @param {Table} table */
  constructor(table) {
    super(table.session);
    this.#table = table;
    table.addEventListener("critlog-place", () => {
      const isOwnTab = this.isConnected && table.place.get("tab") === "replay";
      if (isOwnTab && momentIn(table.place) !== this.#moment) this.#followPlace();
    });
  }

  get #fight() {
    return this.#chosen ?? this.session.fight ?? this.session.fights.at(-1)?.id ?? 0;
  }

  /**
   * Fetches the frames each time, since the fight may have gone on.
   * @override
   */
  connectedCallback() {
    super.connectedCallback();
    this.#followPlace();
  }

  /**
   * Takes the replay's moment out of the address once another tab is shown.
   * @override
   */
  disconnectedCallback() {
    super.disconnectedCallback();
    const table = this.#table;
    if (table.place.get("tab") === "replay") return;
    // The shell is being drawn just now.
    queueMicrotask(() => table.go({ replay: null, at: null, as: null }, { replace: true }));
  }

  /** Shows the moment that the address names, or else the one that was shown last. */
  #followPlace() {
    const { place } = this.#table;
    const [fight, at] = [numberIn(place, "replay"), numberIn(place, "at")];
    const seat = (this.session.isGm && place.get("as")) || undefined;
    this.#moment = momentIn(place);
    this.#chosen = fight ?? this.#chosen;
    if (fight !== null || at !== null) this.#load(at, seat);
    else if (this.#shown?.fightFrames.fight !== this.#fight) this.#load(null);
    else this.#load(this.#shown.viewer.seq, this.#shown.fightFrames.seat.name);
  }

  /** Keeps the fight, the moment and the seat through a reload. */
  #writePlace = () => {
    if (!this.#shown || !this.isConnected) return;
    const { fightFrames, viewer } = this.#shown;
    const as = fightFrames.seat.name === this.session.seat?.name ? null : fightFrames.seat.name;
    const moment = { replay: fightFrames.fight, at: viewer.seq, as };
    this.#moment = Object.values(moment).join();
    this.#table.go(moment, { replace: true });
  };

  /** @override */
  render() {
    draw(this.#bar, this.#pickers(), this.#actions());
    const message = h("p", { class: "empty", role: "status" }, this.#message);
    draw(this, this.#bar, this.#shown?.viewer ?? message);
  }

  /**
   * @param {number | null} at
   * @param {string} [seat]
   */
  async #load(at, seat) {
    const request = ++this.#requests;
    this.#shown = null;
    this.#message = t("replay.loading");
    this.render();
    try {
      const answer = await this.session.ask("replay", { fight: this.#fight, seat });
      if (request !== this.#requests) return;
      const { reel: fightFrames, seats } = /** @type {{ reel: FightFrames, seats: string[] }} */ (
        answer
      );
      const moved = onceSettled(this.#writePlace);
      this.#shown = { fightFrames, seats, viewer: new Viewer(this.#table, fightFrames, at, moved) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (request === this.#requests) this.#message = error.message;
    }
    this.render();
  }

  #pickers() {
    const fights = this.session.fights
      .toReversed()
      .map(({ id, name }) => ({ value: String(id), label: `${id}. ${name}` }));
    const pickFight = picker(t("replay.fight"), fights, String(this.#fight), (id) => {
      this.#chosen = Number(id);
      this.#load(null).then(this.#writePlace);
    });
    if (!this.#shown || this.#shown.seats.length < 2) return [pickFight];
    const { fightFrames, seats, viewer } = this.#shown;
    const names = seats.map((name) => ({ value: name, label: name }));
    return [
      pickFight,
      picker(t("replay.seat"), names, fightFrames.seat.name, (name) =>
        this.#load(viewer.seq, name).then(this.#writePlace),
      ),
    ];
  }

  #actions() {
    if (!this.#shown) return [];
    const { fightFrames, seats, viewer } = this.#shown;
    const link = () => {
      const place = { tab: "replay", replay: String(fightFrames.fight), at: String(viewer.seq) };
      showLink(this.#table, place, t("replay.linkHelp"));
    };
    return [
      button(t("replay.link"), link, { key: "link", class: "first-action" }),
      button(t("replay.save"), () => this.#offerFile(fightFrames.fight, seats), { key: "save" }),
      this.session.isGm &&
        button(t("replay.fork"), () => this.#offerFork(fightFrames.fight, viewer)),
    ];
  }

  /**
   * Asks whose view the file is to hold, and saves it. It is made to be passed on, so the GM's is
   * by default the last seat's, the spectator's.
   * @param {number} fight
   * @param {string[]} seats
   */
  #offerFile(fight, seats) {
    const { isGm, seat: own } = this.session;
    const options = seats.map((name) => ({
      value: name,
      label: name,
      detail: isGm && name === own?.name ? t("replay.withSecrets") : undefined,
    }));
    const label = t("replay.seat");
    /** @type {Field} */
    const field = { key: "seat", label, kind: "choice", options, default: seats.at(-1) };
    /** @param {Values} values */
    const send = async ({ seat }) => {
      const file = await this.session.ask("replay_file", { fight, seat });
      const { name, text } = /** @type {{ name: string, text: string }} */ (file);
      download(name, text);
    };
    const [title, help, verb] = [t("replay.save"), t("replay.saveHelp"), t("replay.saveVerb")];
    openForm(this.#table, { title, help, verb, fields: [{ ...field, required: true }], send });
  }

  /**
   * @param {number} fight
   * @param {Viewer} viewer
   */
  #offerFork(fight, viewer) {
    viewer.pause();
    const at = viewer.seq;
    const fork = async () => {
      dialog.close();
      const made = /** @type {{ fight: number }} */ (await this.session.ask("fork", { fight, at }));
      this.session.turnTo(made.fight);
      this.#table.showTab("table");
    };
    const confirm = button(t("replay.forkVerb"), () => this.#table.attempt(fork()), {
      class: "primary",
    });
    const body = h("div", { class: "stack" }, h("p", {}, t("replay.forkHelp", { at })), confirm);
    const dialog = this.#table.openDialog(t("replay.fork"), body);
  }
}

customElements.define("critlog-replay", ReplayTab);

/**
 * The keys of `place` that name a moment, as one text.
 * @param {URLSearchParams} place
 */
function momentIn(place) {
  return ["replay", "at", "as"].map((key) => place.get(key)).join();
}

/**
 * @param {string} title
 * @param {{ value: string, label: string }[]} options
 * @param {string} value
 * @param {(value: string) => void} pick
 */
function picker(title, options, value, pick) {
  /** @param {Event} event */
  const change = ({ target }) => pick(/** @type {HTMLSelectElement} */ (target).value);
  const items = options.map((one) => h("option", { key: one.value, value: one.value }, one.label));
  return h("label", { key: title }, title, h("select", { value, on: { change } }, items));
}
