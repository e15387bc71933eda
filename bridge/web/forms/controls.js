/** The controls of the engine's fields. They keep no state: pass them to `draw` after a change. */

import { h } from "../dom.js";
import { t } from "../text.js";
import { shownFields, toggled } from "./values.js";

/** @import { Field, Option, Value, Values } from "../types.js" */

/**
 * @typedef {object} Binding
 * @property {string} id Unique in the page, and the same at every drawing.
 * @property {Values} entered
 * @property {(key: string, value: Value) => void} enter
 * @property {boolean} [mayObject] Whether an option that the rules forbid can be chosen.
 * @property {(key: string) => string | undefined} [problem] What is wrong with a field's value.
 */

/** @typedef {{ field: Field, value: Value, id: string, binding: Binding }} Control */

/** Up to this many letters of labels, a choice shows all its options at once. */
const LETTERS_IN_VIEW = 44;
/** A menu would cut a longer label, so such a choice is a list whose lines wrap. */
const LONGEST_IN_A_MENU = 60;

/**
 * A labelled control for each field that shows, with the advanced ones in a fold.
 * @param {readonly Field[]} fields
 * @param {Binding} binding
 */
export function fieldControls(fields, binding) {
  const controls = shownFields(fields, binding.entered).map(({ field, value }) => ({
    field,
    value,
    binding,
    id: `${binding.id}-${field.key}`,
  }));
  const advanced = controls.filter(({ field }) => field.advanced);
  // A folded field that counts says so on the fold.
  const changed = advanced
    .filter(({ field, value }) => value && value !== field.default && String(value) !== "")
    .map(({ field }) => field.label);
  return [
    ...controls.filter(({ field }) => !field.advanced).map(labelled),
    advanced.length > 0 &&
      h(
        "details",
        { class: "more" },
        h("summary", {}, t("form.more"), changed.length > 0 && h("b", {}, changed.join(", "))),
        h("div", { class: "fields" }, advanced.map(labelled)),
      ),
  ];
}

/** @param {Control} control */
function labelled(control) {
  const { field, value, id, binding } = control;
  const problem = binding.problem?.(field.key);
  const chosen = field.options?.find((option) => option.value === value);
  const wordy = field.kind === "choice" && isWordy(field);
  const inView =
    field.kind === "choices" || wordy || (field.kind === "choice" && fitsInView(field));
  const varies = field.varies && field.kind !== "choice" && t("form.varies");
  const help = [varies, !wordy && chosen?.detail, field.help].filter(Boolean).join(" · ");
  return h(
    "div",
    { key: field.key, class: `field ${field.kind}${wordy ? " wordy" : ""}` },
    h(inView ? "span" : "label", { id: `${id}-label`, for: inView ? null : id }, field.label),
    inView ? optionsInView(control) : CONTROLS[field.kind](control),
    field.kind === "text" && suggestions(control),
    help && h("small", { key: "help", id: `${id}-help` }, help),
    chosen?.objection && h("small", { key: "objection", class: "objection" }, chosen.objection),
    problem && h("small", { key: "problem", id: `${id}-problem`, class: "objection" }, problem),
  );
}

/** @param {Field} field */
function fitsInView({ options = [], required, default: preset }) {
  const letters = options.reduce((sum, option) => sum + option.label.length + 3, 0);
  return letters <= LETTERS_IN_VIEW && (required || (preset ?? null) !== null);
}

/** @param {Field} field */
function isWordy({ options = [], required }) {
  return Boolean(required) && options.some(({ label }) => label.length > LONGEST_IN_A_MENU);
}

/** @type {Record<Field["kind"], (control: Control) => HTMLElement>} */
const CONTROLS = {
  choice: menu,
  choices: optionsInView,
  slider,
  number: (control) => typed(control, { type: "number", ...limits(control.field) }),
  text: (control) =>
    typed(control, {
      type: "text",
      autocomplete: "off",
      list: control.field.options?.length ? `${control.id}-suggestions` : null,
    }),
  toggle: ({ field, value, id, binding }) =>
    h("input", {
      id,
      type: "checkbox",
      checked: value === true,
      on: { change: (event) => binding.enter(field.key, inputOf(event).checked) },
    }),
};

/** @param {Event} event */
function inputOf(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget);
}

/** @param {Field} field */
function limits({ min, max }) {
  return { min, max };
}

/**
 * @param {Control} control
 * @param {Record<string, unknown>} attributes
 */
function typed({ field, value, id, binding }, attributes) {
  const problem = binding.problem?.(field.key);
  /** @param {Event} event */
  const input = (event) => {
    const box = inputOf(event);
    // A browser takes spaces for a filled field.
    const isBlank = field.required && /^\s+$/.test(box.value);
    box.setCustomValidity(isBlank ? t("form.blank") : "");
    binding.enter(field.key, box.value);
  };
  return h(field.long ? "textarea" : "input", {
    ...attributes,
    id,
    required: field.required ?? false,
    "aria-invalid": problem ? true : null,
    "aria-describedby": problem ? `${id}-problem` : field.help ? `${id}-help` : null,
    value: String(binding.entered[field.key] ?? value ?? ""),
    on: { input },
  });
}

/**
 * What a text field offers while it is typed in: its options, if it has any.
 * @param {Control} control
 */
function suggestions({ field: { options = [] }, id }) {
  const items = options.map(({ value, detail }) =>
    h("option", { key: value, label: detail && `${value} ${detail}` }, String(value)),
  );
  return items.length > 0 && h("datalist", { id: `${id}-suggestions` }, items);
}

/** @param {Control} control */
function slider({ field, value, id, binding }) {
  return h(
    "div",
    { class: "slide" },
    h("input", {
      id,
      type: "range",
      ...limits(field),
      value: String(value),
      on: { input: (event) => binding.enter(field.key, inputOf(event).valueAsNumber) },
    }),
    h("output", { for: id, "aria-hidden": true }, field.varies ? "–" : String(value)),
  );
}

/** @param {Control} control */
function menu({ field, value, id, binding }) {
  const options = field.options ?? [];
  /** @param {Event} event */
  const change = (event) => {
    const picked = options.find((option) => String(option.value) === inputOf(event).value);
    binding.enter(field.key, picked?.value ?? null);
  };
  return h(
    "select",
    { id, required: field.required ?? false, value: String(value ?? ""), on: { change } },
    (field.default ?? null) === null &&
      h("option", { key: "", value: "" }, t(field.varies ? "form.eachOwn" : "form.nothing")),
    options.map((option) =>
      h(
        "option",
        { key: option.value, value: String(option.value), disabled: isBarred(option, binding) },
        option.objection ? `${option.label} (${option.objection})` : option.label,
      ),
    ),
  );
}

/** @param {Control} control */
function optionsInView({ field, value, id, binding }) {
  const several = Array.isArray(value);
  const wordy = isWordy(field);
  /** @param {Option} option */
  const box = (option) => {
    const checked = several ? value.includes(String(option.value)) : value === option.value;
    const next = several ? toggled(value, String(option.value)) : option.value;
    return h(
      "label",
      { key: option.value, class: option.objection ? "objected" : null, title: option.objection },
      h("input", {
        type: several ? "checkbox" : "radio",
        name: id,
        checked,
        // A browser has no required group of checkboxes, but asks for any one while none is ticked.
        required: field.required && !(several && value.length > 0),
        disabled: isBarred(option, binding),
        on: { change: () => binding.enter(field.key, next) },
      }),
      option.label,
      wordy && option.detail && h("small", {}, option.detail),
    );
  };
  return h(
    "div",
    { class: "options", role: several ? "group" : "radiogroup", "aria-labelledby": `${id}-label` },
    (field.options ?? []).map(box),
  );
}

/**
 * @param {Option} option
 * @param {Binding} binding
 */
function isBarred(option, binding) {
  return Boolean(option.objection) && !binding.mayObject;
}
