/** The story so far, oldest first, with every number one click from its parts. */

import { Component } from "../component.js";
import { button, draw, h, memo } from "../dom.js";
import { t } from "../text.js";
import { dice, effectList, partsTable } from "./numbers.js";

/** @import { Action } from "../feature.js" */
/** @import { Session } from "../session.js" */
/** @import { ToldEntry } from "../types.js" */

const PAGE = 150;
const SCROLLED_AWAY_PX = 40;
/** Thirteen lines of these a round would bury the blows, so a run of them folds into one. */
const ROUTINE = /** @type {const} */ (["arrival", "declaration", "initiative"]);
const LONGEST_UNFOLDED = 3;

export class Story extends Component {
  #session;
  #actionsFor;
  #shown = PAGE;
  /** The first run that is drawn. */
  #from = 0;
  #toNewest = button(t("story.newest"), () => this.scrollTo({ top: 0 }), {
    class: "newest primary",
    hidden: true,
  });
  /** @type {Set<string>} */
  #open = new Set();
  /** @type {ToldEntry[] | null} */
  #drawn = null;

  /**
   * @param {Session} session
   * @param {(entry: ToldEntry) => Action[]} actionsFor
   */
  constructor(session, actionsFor) {
    super();
    this.#session = session;
    this.#actionsFor = actionsFor;
    this.addEventListener("scroll", () => {
      this.#toNewest.hidden = this.scrollTop > -SCROLLED_AWAY_PX;
    });
  }

  /** Hides the way back to the newest: leaving the page scrolls there, with no event. */
  disconnectedCallback() {
    this.#toNewest.hidden = true;
  }

  render() {
    if (this.#drawn !== this.#session.story) this.#redraw();
  }

  #redraw() {
    this.#drawn = this.#session.story;
    const runs = runsOf(this.#drawn);
    const from = Math.max(0, runs.length - this.#shown);
    // A crowd's round is longer than a page, and would push out what is being read.
    this.#from = this.#toNewest.hidden ? from : Math.min(from, this.#from);
    const earlier = () => {
      this.#shown = runs.length - this.#from + PAGE;
      this.#redraw();
    };
    draw(
      this,
      this.#toNewest,
      h(
        "ol",
        { "aria-label": t("story.title") },
        this.#from > 0 &&
          h("li", { key: "earlier" }, button(t("story.earlier"), earlier, { class: "quiet" })),
        runs.slice(this.#from).flatMap((run) => this.#run(run)),
      ),
    );
  }

  /**
   * A run of entries as list items, folded into one if it is long and routine.
   * @param {[ToldEntry, ...ToldEntry[]]} run
   */
  #run(run) {
    const [first] = run;
    const kind = routineKind(first);
    if (!kind || run.length <= LONGEST_UNFOLDED) return run.map((entry) => this.#entry(entry));
    const key = `run ${first.seq}`;
    return h(
      "li",
      { key, class: first.undone ? "run undone" : "run" },
      this.#opener(key, t(`story.${kind}s`, { count: run.length })),
      this.#open.has(key) &&
        h(
          "ol",
          {},
          run.map((entry) => this.#entry(entry)),
        ),
    );
  }

  /** @param {ToldEntry} entry */
  #entry(entry) {
    return memo(entry.seq, this.#line, entry, this.#open.has(String(entry.seq)));
  }

  /**
   * @param {ToldEntry} entry
   * @param {boolean} open
   */
  #line = (entry, open) => {
    const marks = [
      entry.secret &&
        !routineKind(entry) &&
        h("span", { class: "badge", "data-kind": "hidden" }, t("story.secret")),
      entry.undone && h("span", { class: "unseen" }, t("story.undone")),
    ];
    return h(
      "li",
      { class: entry.undone ? "entry undone" : "entry", "data-kind": entry.kind },
      h(
        "div",
        { class: "line" },
        this.#opener(String(entry.seq), [entry.headline, " ", ...marks]),
        dice(entry, this.#session),
      ),
      entry.quote && h("blockquote", {}, entry.quote),
      effectList(entry),
      open && this.#details(entry),
    );
  };

  /** @param {ToldEntry} entry */
  #details(entry) {
    const actions = this.#actionsFor(entry).map(({ title, run }) => button(title, run));
    return h(
      "div",
      { key: "working", class: "working stack" },
      h("p", {}, entry.text),
      entry.sums?.length ? h("div", { class: "sums" }, entry.sums.map(partsTable)) : null,
      actions.length > 0 && h("div", { key: "actions", class: "row" }, actions),
    );
  }

  /**
   * A button that opens and closes the fold with this key.
   * @param {string} key
   * @param {import("../dom.js").Child} label
   */
  #opener(key, label) {
    /** @param {Event} event */
    const toggle = ({ currentTarget }) => {
      if (!this.#open.delete(key)) this.#open.add(key);
      this.#redraw();
      /** @type {Element} */ (currentTarget).closest("li")?.scrollIntoView({ block: "nearest" });
    };
    return button(label, toggle, { class: "headline", "aria-expanded": this.#open.has(key) });
  }
}

customElements.define("critlog-story", Story);

/**
 * The story in runs: entries of one routine kind together, and any other alone.
 * @param {ToldEntry[]} story
 */
function runsOf(story) {
  /** @type {[ToldEntry, ...ToldEntry[]][]} */
  const runs = [];
  for (const entry of story) {
    const run = runs.at(-1);
    const alike = run?.[0].kind === entry.kind && run[0].undone === entry.undone;
    if (alike && routineKind(entry)) run.push(entry);
    else runs.push([entry]);
  }
  return runs;
}

/** @param {ToldEntry} entry */
function routineKind(entry) {
  return ROUTINE.find((kind) => kind === entry.kind);
}
