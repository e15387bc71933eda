/** Writing a character. The server works out its totals as it is typed. */

import { focusIn, sheetControls } from "../builder/sheet-editor.js";
import { button, draw, formElement, h } from "../dom.js";
import { formButtons } from "../forms/buttons.js";
import { Sender } from "../forms/sender.js";
import { randomHex } from "../random.js";
import { amount } from "../table/numbers.js";
import { change } from "./commands.js";
import { headings, poolNote, totals } from "./numbers.js";
import { t } from "./text.js";

/** @import { Keys } from "../builder/types.js" */
/** @import { Table } from "../feature.js" */
/** @import { Field, Option } from "../types.js" */
/** @import { CharacterForm, Numbers, Profile } from "./types.js" */

const PAUSE_IN_TYPING_MS = 200;

/**
 * @param {Table} table
 * @param {(character: number) => void} created
 */
export async function newCharacter(table, created) {
  /** @param {Keys} entry */
  const send = async (entry) => {
    const { character } = await change(table, { type: "add_characters", entries: [entry] });
    if (character !== null) created(character);
  };
  const kinds = Object.values(await askForms(table)).map((form) =>
    button(form.title, () => {
      dialog.close();
      new Editor(table, form, form.start, send).open(t("campaign.new"));
    }),
  );
  const dialog = table.openDialog(t("campaign.kind"), h("div", { class: "stack" }, kinds));
}

/**
 * @param {Table} table
 * @param {Profile} profile
 */
export async function editCharacter(table, { card, entry, revision }) {
  const form = (await askForms(table))[entry?.stats ? "built" : card.system];
  /** @param {Keys} edited */
  const send = (edited) =>
    change(table, { type: "edit_character", character: card.id, revision, entry: edited });
  if (form) new Editor(table, form, { ...form.start, ...entry }, send).open(card.name);
}

/** @param {Table} table */
function askForms({ session }) {
  return /** @type {Promise<Record<string, CharacterForm>>} */ (session.ask("character_forms"));
}

class Editor {
  #table;
  #form;
  /** What the sheet's controls edit. The keys that they know nothing of are in `#apart`. */
  #entry;
  /** @type {Keys} */
  #apart = {};
  /** @type {{ numbers?: Numbers, problem?: string }} */
  #preview = {};
  #id = `character-${randomHex(4)}`;
  #sender = new Sender(() => this.#render());
  #element;
  #close = () => {};
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Table} table
   * @param {CharacterForm} form
   * @param {Keys} entry
   * @param {(entry: Keys) => Promise<unknown>} send
   */
  constructor(table, form, entry, send) {
    this.#table = table;
    this.#form = form;
    this.#entry = structuredClone(entry);
    for (const key of ["system", ...form.by_stat.map((field) => field.key)]) {
      if (key in this.#entry) this.#apart[key] = this.#entry[key];
      delete this.#entry[key];
    }
    const submit = () => this.#sender.send(() => send(this.#whole).then(this.#close));
    this.#element = formElement(submit, { class: "stack character-editor" });
  }

  /** @param {string} title */
  open(title) {
    this.#render();
    const dialog = this.#table.openDialog(title, this.#element);
    dialog.classList.add("wide");
    this.#close = () => dialog.close();
    this.#check();
  }

  get #whole() {
    return { ...this.#entry, ...this.#apart };
  }

  /** @param {string} [focus] */
  #changed = (focus) => {
    this.#sender.forget();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), PAUSE_IN_TYPING_MS);
    this.#render();
    focusIn(this.#element, focus);
  };

  /** While the entry has a problem, the last sound totals stay in view. */
  #check() {
    if (!this.#entry.name) return;
    const asked = this.#table.session.ask("check_character", { entry: this.#whole });
    const shown = asked.then((answer) => {
      this.#preview = { numbers: this.#preview.numbers, .../** @type {object} */ (answer) };
      this.#render();
    });
    this.#table.attempt(shown);
  }

  #render() {
    const { numbers, problem } = this.#preview;
    const sheet = sheetControls(this.#form, this.#entry, { id: this.#id, changed: this.#changed });
    if (this.#form.stats.length > 0) sheet.firstElementChild?.append(this.#statGrid());
    draw(
      this.#element,
      sheet,
      h(
        "footer",
        { class: "stack" },
        numbers ? totals(numbers) : !problem && h("p", { class: "muted" }, t("campaign.nameIt")),
        this.#sender.notice() || (problem && h("p", { key: "problem", class: "notice" }, problem)),
        formButtons(t("campaign.saveCharacter"), this.#sender),
      ),
    );
  }

  #statGrid() {
    const { stats, by_stat } = this.#form;
    const { numbers } = this.#preview;
    const rows = stats.map((stat) => {
      const bonus = numbers?.stats.find(({ key }) => key === stat.value)?.bonus;
      const cells = by_stat.map((column) => h("td", {}, this.#statField(stat, column)));
      const shown = h("td", {}, h("b", {}, bonus && amount(bonus)));
      return h("tr", {}, h("th", { scope: "row" }, stat.label), cells, shown);
    });
    const heads = headings(["", ...by_stat.map(({ label }) => label), t("campaign.bonus")]);
    const grid = h("table", { class: "reckoning stat-grid" }, heads, h("tbody", {}, rows));
    return h("div", { key: "stats", class: "stack" }, grid, poolNote(numbers?.pool ?? null));
  }

  /**
   * Only its default is set, since a redraw must not take away a half-typed "-".
   * @param {Option} stat
   * @param {Field} column
   */
  #statField(stat, { key, label, min, max, default: usual }) {
    this.#apart[key] ??= {};
    const values = /** @type {Keys} */ (this.#apart[key]);
    const name = String(stat.value);
    /** @param {Event} event */
    const input = ({ target }) => {
      const { value } = /** @type {HTMLInputElement} */ (target);
      if (value === "") delete values[name];
      else values[name] = Number(value);
      this.#changed();
    };
    const words = { placeholder: usual, "aria-label": `${stat.label}: ${label}` };
    const field = h("input", { type: "number", min, max, ...words, on: { input } });
    return Object.assign(field, { defaultValue: String(values[name] ?? "") });
  }
}
