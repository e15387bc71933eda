/** The Replay tab: picks a fight and a seat, fetches the reel, and links to or forks a moment. */

import { button, draw, h } from "../dom.js";
import { Panel } from "../panel.js";
import { Refusal } from "../refusal.js";
import { numberIn, showLink } from "./link.js";
import { t } from "./text.js";
import { Viewer } from "./viewer.js";

/** @import { Table } from "../feature.js" */
/** @import { Reel } from "./reel.js" */

export class ReplayTab extends Panel {
  #table;
  #bar = h("div", { class: "row reel-picker" });
  /** @type {number | null} Until one is chosen, the fight at the table. */
  #chosen = null;
  /** @type {{ reel: Reel, seats: string[], viewer: Viewer } | null} */
  #shown = null;
  #message = "";
  #requests = 0;

  /** @param {Table} table */
  constructor(table) {
    super(table.session);
    this.#table = table;
  }

  get #fight() {
    return this.#chosen ?? this.session.fight ?? this.session.fights.at(-1)?.id ?? 0;
  }

  /**
   * Fetches the reel each time, since the fight may have gone on.
   * @override
   */
  connectedCallback() {
    super.connectedCallback();
    // A link, or another tab, may have asked for a moment. That holds for this visit alone.
    const { place } = this.#table;
    const [fight, at] = [numberIn(place, "replay"), numberIn(place, "at")];
    place.delete("replay");
    place.delete("at");
    this.#chosen = fight ?? this.#chosen;
    if (fight !== null || at !== null) this.#load(at);
    else if (this.#shown?.reel.fight !== this.#fight) this.#load(null);
    else this.#load(this.#shown.viewer.seq, this.#shown.reel.seat.name);
  }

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
      const { reel, seats } = /** @type {{ reel: Reel, seats: string[] }} */ (answer);
      this.#shown = { reel, seats, viewer: new Viewer(this.#table, reel, at) };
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
      this.#load(null);
    });
    if (!this.#shown || this.#shown.seats.length < 2) return [pickFight];
    const { reel, seats, viewer } = this.#shown;
    const names = seats.map((name) => ({ value: name, label: name }));
    return [
      pickFight,
      picker(t("replay.seat"), names, reel.seat.name, (name) => this.#load(viewer.seq, name)),
    ];
  }

  #actions() {
    if (!this.#shown) return [];
    const { reel, viewer } = this.#shown;
    const link = () => {
      const place = { tab: "replay", replay: String(reel.fight), at: String(viewer.seq) };
      showLink(this.#table, place, t("replay.linkHelp"));
    };
    return [
      button(t("replay.link"), link, { key: "link", class: "first-action" }),
      this.session.isGm && button(t("replay.fork"), () => this.#offerFork(reel.fight, viewer)),
    ];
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
