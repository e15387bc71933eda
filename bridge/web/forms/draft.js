/** A half-filled answer to one prompt, or to a group of them. It needs no DOM. */

import { shownFields, toggled } from "./values.js";

/** @import { Field, Prompt, Value, Values } from "../types.js" */

/** @typedef {{ prompt: string, rows: Values[] }} Reply */

export class Draft {
  /** @type {Values[]} What has been entered in each row. */
  rows = [{}];
  /** @type {Set<string | undefined>} Members of the group that this answer is not for. */
  leftOut = new Set();
  /** @type {Set<string>} Keys that a host filled in, and that the user has left alone. */
  measured = new Set();
  #lastRow = 0;

  /** @param {[Prompt, ...Prompt[]]} group */
  constructor(group) {
    this.group = group;
  }

  get prompts() {
    return this.group.filter((prompt) => !this.leftOut.has(prompt.who));
  }

  /** The prompt whose fields stand for all. */
  get lead() {
    return this.prompts[0] ?? this.group[0];
  }

  get touched() {
    const entered = this.rows.flatMap((row) => Object.keys(row));
    return this.rows.length > 1 || entered.some((key) => !this.measured.has(key));
  }

  /**
   * The lead's fields. Where members have been suggested different choices, as with targets, that
   * choice has no default, and left empty it gives each its own. A slider stops where any must.
   * @returns {Field[]}
   */
  get fields() {
    const { fields } = this.lead;
    const decisive = new Set(fields.flatMap((field) => Object.keys(field.when ?? {})));
    return fields.map((field, index) => {
      const twins = this.prompts.map((member) => member.fields[index] ?? field);
      if (field.kind === "slider") {
        return { ...field, max: Math.min(field.max ?? 100, ...twins.map(({ max = 100 }) => max)) };
      }
      const shared = twins.every((twin) => twin.default === field.default);
      const open = !shared && field.kind === "choice" && !decisive.has(field.key);
      return open ? { ...field, default: null, required: false, varies: true } : field;
    });
  }

  /** @returns {Values[]} */
  get values() {
    const { fields } = this;
    return this.rows.map((row) => {
      const given = shownFields(fields, row).filter(
        ({ field, value }) => !(field.varies && value === null),
      );
      return Object.fromEntries(given.map(({ field, value }) => [field.key, value]));
    });
  }

  /** @returns {Reply[]} */
  get replies() {
    const rows = this.values;
    return this.prompts.map(({ id }) => ({ prompt: id, rows }));
  }

  /**
   * @param {number} row
   * @param {string} key
   * @param {Value} value
   */
  enter(row, key, value) {
    this.rows[row] = { ...this.rows[row], [key]: value };
    this.measured.delete(key);
    this.#lastRow = row;
  }

  addRow() {
    this.#lastRow = this.rows.push({}) - 1;
  }

  /** @param {number} row */
  removeRow(row) {
    this.rows.splice(row, 1);
    this.#lastRow = this.rows.length - 1;
  }

  clear() {
    this.rows = [{}];
    this.leftOut.clear();
    this.#lastRow = 0;
  }

  /**
   * The first choice among combatants in the row last worked on, which a click on a card fills.
   * @param {(id: string) => boolean} isCombatant
   */
  aim(isCombatant) {
    const row = this.#lastRow;
    const found = shownFields(this.fields, this.rows[row] ?? {}).find(
      ({ field }) =>
        !field.advanced && field.options?.some((option) => isCombatant(String(option.value))),
    );
    if (!found) return null;
    const { field, value } = found;
    const allowed = (field.options ?? []).filter((option) => !option.objection);
    return {
      offered: allowed.map((option) => String(option.value)),
      chosen: [value].flat().map(String),
      /** @param {string} id */
      pick: (id) => this.enter(row, field.key, Array.isArray(value) ? toggled(value, id) : id),
    };
  }
}

/**
 * Prompts that can share a form: those of one group whose forms are alike. A stunned member, who
 * is offered something else, gets a form of its own.
 * @param {readonly Prompt[]} prompts
 */
export function groupsOf(prompts) {
  /** @type {Map<string, [Prompt, ...Prompt[]]>} */
  const groups = new Map();
  for (const prompt of prompts) {
    const { id, group, kind, seat, optional, fields } = prompt;
    const [main] = fields;
    const barred = main?.options?.map(({ objection }) => Boolean(objection));
    const shape = [fields.map(({ key }) => key), main?.default, barred];
    const key = JSON.stringify(group ? [group, kind, seat, optional, shape] : id);
    const members = groups.get(key);
    if (members) members.push(prompt);
    else groups.set(key, [prompt]);
  }
  return [...groups.values()];
}

/**
 * @param {readonly Prompt[]} prompts
 * @returns {Reply[]} For those whose last declaration can be made again.
 */
export function repeatedReplies(prompts) {
  return prompts.flatMap(({ id, previous }) =>
    previous?.length ? { prompt: id, rows: previous } : [],
  );
}

/**
 * The answers of the drafts that have been worked on, the other prompts, and their suggestions.
 * @param {Draft[]} drafts
 */
export function asTheyStand(drafts) {
  const edited = drafts.flatMap((draft) => (draft.touched ? draft.replies : []));
  const prompts = drafts.flatMap(({ group }) => group);
  const rest = prompts.filter(({ id }) => !edited.some(({ prompt }) => prompt === id));
  return { edited, rest, suggested: rest.map(({ id }) => ({ prompt: id, rows: [] })) };
}
