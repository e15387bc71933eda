/** The combatant editor. It edits the entry in place: pass its controls to `draw` at each change. */

import { button, h } from "../dom.js";
import { fieldControls } from "../forms/controls.js";
import {
  blank,
  enter,
  enteredIn,
  fittedTo,
  flattened,
  itemsOf,
  otherKeys,
  put,
  setItems,
} from "./records.js";
import { t } from "./text.js";

/** @import { Field } from "../types.js" */
/** @import { Keys, Listing, Problem, SheetForm } from "./types.js" */

/**
 * @typedef {object} Editing
 * @property {string} id Unique in the page, and the same at every drawing.
 * @property {(focus?: string) => void} changed `focus` is the id of a control that should get it.
 * @property {Problem[]} [problems] With paths that start inside the record.
 */

/**
 * The controls of a whole sheet: its own fields, and its lists.
 * @param {Pick<SheetForm, "fields" | "lists">} form
 * @param {Keys} entry
 * @param {Editing} editing
 */
export function sheetControls({ fields, lists }, entry, editing) {
  return h(
    "div",
    { key: "sheet", class: "sheet-editor" },
    recordControls(fields, entry, editing, lists),
    lists.length > 0 &&
      h(
        "div",
        { key: "lists", class: "stack" },
        lists.flatMap((listing) => listControls(listing, entry, editing)),
        h(
          "div",
          { key: "add", class: "row" },
          lists.map((listing) => addButton(listing, entry, editing)),
        ),
      ),
  );
}

/**
 * The controls of one record's fields, and chips for its keys that have no field.
 * @param {readonly Field[]} fields
 * @param {Keys} record
 * @param {Editing} editing
 * @param {readonly Listing[]} [lists] Keys of the record that are drawn elsewhere.
 */
export function recordControls(fields, record, { id, changed, problems = [] }, lists = []) {
  const shown = fittedTo(fields, record);
  const controls = fieldControls(shown, {
    id,
    entered: enteredIn(record),
    enter: (key, value) => {
      enter(record, shown, key, value);
      changed();
    },
    problem: (key) => problems.find(({ path }) => path.length === 1 && path[0] === key)?.message,
  });
  const others = chipsForKeys(record, otherKeys(record, shown, lists), changed);
  return h("div", { key: "fields", class: "fields" }, controls, others);
}

/**
 * The problems whose path begins with `start`, each with the rest of its path.
 * @param {Problem[]} problems
 * @param {...(string | number)} start
 * @returns {Problem[]}
 */
export function within(problems, ...start) {
  return problems
    .filter(({ path }) => start.every((step, depth) => path[depth] === step))
    .map(({ path, message }) => ({ path: path.slice(start.length), message }));
}

/**
 * @param {Keys} record
 * @param {string[]} keys
 * @param {() => void} changed
 */
function chipsForKeys(record, keys, changed) {
  /** @param {string} key */
  const chip = (key) => {
    const remove = () => {
      put(record, key);
      changed();
    };
    const value = JSON.stringify(flattened(record)[key]);
    return h(
      "span",
      { key, class: "kept", title: value },
      h("span", {}, `${key} = ${value}`),
      button("×", remove, { class: "icon", "aria-label": t("builder.removeOne", { name: key }) }),
    );
  };
  return (
    keys.length > 0 &&
    h(
      "div",
      { key: "kept keys", class: "field" },
      h("span", {}, t("sheet.otherKeys")),
      h("div", { class: "row" }, keys.map(chip)),
    )
  );
}

/**
 * @param {Listing} listing
 * @param {Keys} entry
 * @param {Editing} editing
 */
function listControls(listing, entry, { id, changed, problems = [] }) {
  const { key, noun, fields } = listing;
  const items = itemsOf(entry, listing);
  return items.map((item, place) => {
    const name = t("sheet.item", { noun, number: place + 1 });
    const edited = () => {
      setItems(entry, listing, items);
      changed();
    };
    const remove = () => {
      setItems(entry, listing, items.toSpliced(place, 1));
      changed(`${id}-add-${key}`);
    };
    const own = [...repeats(listing, items, place), ...within(problems, key, place)];
    return h(
      "div",
      { key: `${key} ${place}`, class: "item", role: "group", "aria-label": name },
      h("h4", { class: "eyebrow" }, name),
      button("×", remove, { class: "icon", "aria-label": t("builder.removeOne", { name }) }),
      recordControls(fields, item, { id: `${id}-${key}${place}`, changed: edited, problems: own }),
    );
  });
}

/**
 * A problem if a later row has this row's key. A table holds it once, so the server can't tell.
 * @param {Listing} listing
 * @param {Keys[]} items
 * @param {number} place
 * @returns {Problem[]}
 */
function repeats({ keyed, fields }, items, place) {
  const key = fields[0]?.key ?? "";
  const name = items[place]?.[key];
  const covered = keyed && name && items.slice(place + 1).some((item) => item[key] === name);
  return covered ? [{ path: [key], message: t("sheet.twice") }] : [];
}

/**
 * @param {Listing} listing
 * @param {Keys} entry
 * @param {Editing} editing
 */
function addButton(listing, entry, { id, changed }) {
  const { key, noun, fields } = listing;
  const add = () => {
    const items = itemsOf(entry, listing);
    setItems(entry, listing, [...items, blank(fields)]);
    changed(`${id}-${key}${items.length}-${fields[0]?.key}`);
  };
  return button(t("sheet.add", { noun }), add, { key, id: `${id}-add-${key}` });
}

/**
 * Focuses the control with this id or name, if there is one.
 * @param {Element} parent
 * @param {string} [id]
 */
export function focusIn(parent, id) {
  const control = id && parent.querySelector(`#${CSS.escape(id)}, [name=${CSS.escape(id)}]`);
  if (control) /** @type {HTMLElement} */ (control).focus();
}
