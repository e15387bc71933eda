/** A recorded fight on the live table's own board, with a deck of controls to move through it. */

import { Component } from "../component.js";
import { button, draw, h } from "../dom.js";
import { Session } from "../session.js";
import { LiveTable } from "../table/live-table.js";
import { legend, strips } from "./chart.js";
import { frameAt, landmarks, storyAt, viewAt } from "./frames.js";
import { jumpMenus } from "./jumps.js";
import { lifelines } from "./lifelines.js";
import { t } from "./text.js";

/** @import { Table } from "../feature.js" */
/** @import { FightFrames } from "./frames.js" */

/** How long a line of each kind stays while playing: routine flies by, a critical is read out. */
const DWELL_MS = new Map([
  ["arrival", 150],
  ["declaration", 150],
  ["initiative", 100],
  ["step", 400],
  ["critical", 4000],
  ["fumble", 4000],
]);
const USUAL_DWELL_MS = 1500;
const SPEEDS = [1, 2, 4];

export class Viewer extends Component {
  #fightFrames;
  #lifelines;
  #strips;
  #session;
  /** @type {(() => void) | undefined} */
  #moved;
  #index = 0;
  #speed = 1;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #playing;
  #caption = h("p", { class: "caption" });
  #legend = h("ol", { class: "legend" });
  #scrubber = h("div", { class: "scrubber" });
  #buttons = h("div", { class: "row" });

  /**
   * @param {Table} table
   * @param {FightFrames} fightFrames
   * @param {number | null} at The event to start at. null is the first round.
   * @param {() => void} [moved] Called whenever it shows another moment after that.
   */
  constructor(table, fightFrames, at, moved) {
    super();
    this.#fightFrames = fightFrames;
    this.#lifelines = lifelines(fightFrames);
    this.#strips = strips(this.#lifelines, this.#last, this.#seek);
    this.#session = Session.recording(fightFrames, table.session.campaign);
    this.append(h("div", { class: "stage" }, new LiveTable(table, this.#session)), this.#deck());
    this.#show(
      at === null ? (landmarks(fightFrames, "round")[0]?.index ?? 0) : frameAt(fightFrames, at),
    );
    this.#moved = moved;
  }

  /** The seq of the event that is shown. */
  get seq() {
    return this.#session.seq;
  }

  get #last() {
    return this.#fightFrames.frames.length - 1;
  }

  disconnectedCallback() {
    this.pause();
  }

  pause() {
    this.#seek(this.#index);
  }

  /** The replay's controls and chart. */
  #deck() {
    const chart = h(
      "details",
      { class: "chart", open: matchMedia("(min-width: 760px) and (min-height: 850px)").matches },
      h("summary", { class: "eyebrow" }, t("replay.chart")),
      h("div", { class: "lanes" }, this.#legend, this.#strips),
    );
    const controls = h(
      "div",
      { class: "controls" },
      this.#buttons,
      jumpMenus(this.#fightFrames, this.#seek),
    );
    const props = { class: "deck", "aria-label": t("replay.controls") };
    return h("section", props, this.#caption, chart, this.#scrubber, controls);
  }

  /** @param {number} index */
  #seek = (index) => {
    clearTimeout(this.#playing);
    this.#playing = undefined;
    this.#show(index);
  };

  /** @param {number} index */
  #playFrom(index) {
    const kind = this.#fightFrames.frames[index]?.story.at(-1)?.kind ?? "";
    const dwell = (DWELL_MS.get(kind) ?? USUAL_DWELL_MS) / this.#speed;
    const next = () => this.#playFrom(index + 1);
    this.#playing = index < this.#last ? setTimeout(next, dwell) : undefined;
    this.#show(index);
  }

  /** @param {number} wanted */
  #show(wanted) {
    const before = this.#index;
    this.#index = Math.max(0, Math.min(wanted, this.#last));
    const { fight, frames } = this.#fightFrames;
    const seq = frames[this.#index]?.seq ?? 0;
    const story = storyAt(this.#fightFrames, this.#index);
    const view = viewAt(this.#fightFrames, this.#index);
    // Nothing counts as news, or a jump would queue every critical on the way to be read out.
    this.#session.seq = seq;
    const moment = { fight, seq, story, view: { ...view } };
    this.#session.receive({ type: "update", after: 0, whole: true, lines: [], ...moment });

    // All below it inherit a custom property, so set any higher it would restyle the whole table.
    this.#strips.style.setProperty("--at", String(this.#index / Math.max(1, this.#last)));
    const place = t("replay.place", { round: view.round, seq });
    draw(this.#caption, story.at(-1)?.text);
    draw(this.#legend, legend(this.#lifelines, view));
    draw(this.#scrubber, h("span", { class: "muted" }, place), this.#slider(place));
    draw(this.#buttons, this.#playbackButtons());
    if (this.#index !== before) this.#moved?.();
  }

  /** @param {string} place */
  #slider(place) {
    /** @param {Event} event */
    const input = ({ target }) =>
      this.#seek(/** @type {HTMLInputElement} */ (target).valueAsNumber);
    return h("input", {
      type: "range",
      min: 0,
      max: this.#last,
      value: String(this.#index),
      "aria-label": t("replay.moment"),
      "aria-valuetext": place,
      on: { input },
    });
  }

  #playbackButtons() {
    /** @type {(sign: string, name: "start" | "back" | "forward" | "end", to: number) => Node} */
    const step = (sign, name, to) =>
      button(sign, () => this.#seek(to), {
        key: name,
        "data-repeats": true,
        title: t(`replay.${name}`),
        "aria-label": t(`replay.${name}`),
      });
    const play = () => this.#playFrom(this.#index < this.#last ? this.#index + 1 : 0);
    const faster = () => {
      this.#speed = SPEEDS.find((speed) => speed > this.#speed) ?? 1;
      this.#show(this.#index);
    };
    return [
      step("«", "start", 0),
      step("‹", "back", this.#index - 1),
      this.#playing
        ? button(t("replay.pause"), () => this.pause(), { key: "play", class: "primary" })
        : button(t("replay.play"), play, { key: "play", class: "primary" }),
      step("›", "forward", this.#index + 1),
      step("»", "end", this.#last),
      button(`${this.#speed}×`, faster, {
        key: "speed",
        "data-repeats": true,
        class: "quiet",
        "aria-label": t("replay.speed", { speed: this.#speed }),
      }),
    ];
  }
}

customElements.define("critlog-viewer", Viewer);
