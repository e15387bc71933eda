/** Starts a simulation of the builder's encounter, follows it, and opens its runs. */

import { askCatalog } from "../builder/sheet-dialog.js";
import { Component } from "../component.js";
import { button, draw, formElement, h } from "../dom.js";
import { Refusal } from "../refusal.js";
import { Viewer } from "../replay/viewer.js";
import { charts } from "./charts.js";
import { Latest, pause } from "./latest.js";
import { rivalsOf } from "./rivals.js";
import { t } from "./text.js";

/** @import { Encounter } from "../builder/types.js" */
/** @import { Table } from "../feature.js" */
/** @import { FightFrames } from "../replay/frames.js" */
/** @import { Rival } from "./rivals.js" */
/** @import { Progress, Report, Watch } from "./types.js" */

/**
 * @typedef {object} Trial One simulation, from its start.
 * @property {Rival | undefined} rival
 * @property {Progress} progress
 * @property {boolean} stop
 * @property {string} problem
 */

const RUNS = [200, 1000, 5000, 20000];
const USUAL_RUNS = 1000;
const ASK_EVERY_MS = 400;

export class SimulationPanel extends Component {
  #table;
  #encounter;
  /** @type {Rival[]} */
  #rivals = [];
  #chosen = { runs: String(USUAL_RUNS), rival: "", seed: "", run: "1" };
  /** @type {Trial | null} */
  #trial = null;
  #trials = new Latest(0);

  /**
   * @param {Table} table
   * @param {Encounter} encounter
   */
  constructor(table, encounter) {
    super();
    this.#table = table;
    this.#encounter = encounter;
    this.className = "stack";
  }

  connectedCallback() {
    this.#start();
    this.#table.attempt(this.#findRivals());
  }

  disconnectedCallback() {
    this.#stop();
  }

  async #findRivals() {
    this.#rivals = rivalsOf(await askCatalog(this.#table.session), this.#encounter.rules);
    this.#render();
  }

  #stop() {
    if (this.#trial) this.#trial.stop = true;
  }

  #start() {
    this.#stop();
    const runs = Number(this.#chosen.runs);
    const seed = this.#chosen.seed === "" ? null : Number(this.#chosen.seed);
    const rival = this.#rivals.find(({ title }) => title === this.#chosen.rival);
    const trial = { rival, progress: { runs, busy: true, report: null }, stop: false, problem: "" };
    this.#trial = trial;
    this.#render();
    this.#trials.run(() => this.#runTrial(trial, seed));
  }

  /**
   * @param {Trial} trial
   * @param {number | null} seed
   */
  async #runTrial(trial, seed) {
    try {
      await this.#poll(trial, seed);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      trial.problem = error.message;
      trial.progress.busy = false;
      this.#render();
    }
  }

  /**
   * @param {Trial} trial
   * @param {number | null} seed
   */
  async #poll(trial, seed) {
    const { session } = this.#table;
    const wanted = { ...this.#arguments(trial), runs: trial.progress.runs, seed };
    const started = /** @type {{ simulation: string }} */ (await session.ask("simulate", wanted));
    while (trial.progress.busy) {
      if (!trial.stop) await pause(ASK_EVERY_MS);
      const progress = await session.ask("simulation", { ...started, stop: trial.stop });
      trial.progress = /** @type {Progress} */ (progress);
      this.#render();
    }
  }

  /** @param {Trial} trial */
  #arguments({ rival }) {
    return { encounter: this.#encounter, compare: rival?.changes ?? {} };
  }

  #render() {
    const trial = this.#trial;
    if (!trial) return;
    const { report } = trial.progress;
    /** @type {Watch} */
    const watch = (run, compared) => void this.#table.attempt(this.#watch(trial, run, compared));
    draw(
      this,
      this.#controls(trial),
      trial.problem
        ? h("p", { key: "problem", class: "notice bad", role: "alert" }, trial.problem)
        : meter(trial.progress),
      report && charts(report, trial.rival?.title ?? "", watch),
      report && this.#anyRun(report, trial, watch),
    );
  }

  /** @param {Trial} trial */
  #controls({ progress }) {
    const again = () => this.#start();
    const runs = RUNS.map((count) => option(String(count), count.toLocaleString()));
    const rivals = this.#rivals.map(({ title }) => option(title, title));
    const seed = { type: "number", min: 0, placeholder: t("simulation.anySeed") };
    const nothing = option("", t("simulation.nothing"));
    return form(
      "controls",
      again,
      labelled(t("simulation.runs"), h("select", this.#boundTo("runs", again), runs)),
      labelled(
        t("simulation.compare"),
        h("select", this.#boundTo("rival", again), nothing, rivals),
      ),
      labelled(t("simulation.seed"), h("input", { ...seed, ...this.#boundTo("seed") })),
      progress.busy
        ? button(t("simulation.stop"), () => this.#stop(), { key: "stop" })
        : h("button", { key: "run", class: "primary" }, t("simulation.run")),
    );
  }

  /**
   * @param {Report} report
   * @param {Trial} trial
   * @param {Watch} watch
   */
  #anyRun(report, { rival, progress }, watch) {
    const limits = { type: "number", min: 1, max: progress.runs, required: true };
    const run = () => Number(this.#chosen.run);
    return form(
      "any-run",
      () => watch(run(), false),
      labelled(t("simulation.anyRun"), h("input", { ...limits, ...this.#boundTo("run") })),
      h("button", {}, t("simulation.watchAny")),
      report.compared && button(rival?.title, () => watch(run(), true), { key: "compared" }),
    );
  }

  /**
   * The props of a control that shows and sets one of the choices.
   * @param {"runs" | "rival" | "seed" | "run"} name
   * @param {() => void} [then]
   */
  #boundTo(name, then) {
    const input = (/** @type {Event} */ { target }) => {
      this.#chosen[name] = /** @type {HTMLInputElement} */ (target).value;
      then?.();
    };
    return { name, value: this.#chosen[name], on: { input } };
  }

  /**
   * @param {Trial} trial
   * @param {number} run
   * @param {boolean} compared
   */
  async #watch(trial, run, compared) {
    const wanted = { ...this.#arguments(trial), seed: trial.progress.report?.seed, run, compared };
    const fightFrames = /** @type {FightFrames} */ (
      await this.#table.session.ask("watch_run", wanted)
    );
    const dialog = this.#table.openDialog(
      fightFrames.name,
      new Viewer(this.#table, fightFrames, null),
    );
    dialog.classList.add("screening");
    // The run is in no campaign file, so its dice have no record to open.
    dialog.addEventListener("critlog-roll", (event) => event.stopPropagation());
  }
}

customElements.define("critlog-simulation", SimulationPanel);

/** @param {Progress} progress */
function meter({ runs, busy, report }) {
  const done = report?.runs ?? 0;
  const values = {
    done: done.toLocaleString(),
    runs: runs.toLocaleString(),
    seed: report?.seed ?? 0,
  };
  const state = done === runs ? "done" : busy ? "partly" : "stopped";
  const words = report
    ? t(`simulation.${state}`, values)
    : t(busy ? "simulation.starting" : "simulation.stoppedEarly");
  return h(
    "div",
    { key: "meter", class: "meter" },
    h("progress", { max: runs, value: done, "aria-label": t("simulation.progress") }),
    h("p", { class: "muted", role: "status", "aria-busy": busy }, words),
  );
}

/**
 * @param {string} name
 * @param {() => void} submitted
 * @param {...(Node | null)} controls
 */
function form(name, submitted, ...controls) {
  return formElement(submitted, { key: name, class: `settings ${name}` }, controls);
}

/**
 * @param {string} title
 * @param {HTMLElement} control
 */
function labelled(title, control) {
  control.ariaLabel = title;
  return h("label", { key: title }, h("span", { class: "eyebrow" }, title), control);
}

/**
 * @param {string} value
 * @param {string} title
 */
function option(value, title) {
  return h("option", { key: value, value }, title);
}
