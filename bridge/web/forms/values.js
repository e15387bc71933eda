/** What a form holds, given its fields and what has been entered. It needs no DOM. */

/** @import { Field, Value, Values } from "../types.js" */

/**
 * The fields that are drawn in one row of a declaration.
 * @param {readonly Field[]} fields
 * @param {number} place The row's.
 */
export function fieldsOfRow(fields, place) {
  return fields.filter(({ row }) => !row || (row === "first") === (place === 0));
}

/**
 * The fields that show, each with its value. `entered` outlives a change of fields, so a value
 * that no longer fits gives way to the default, and comes back if its field does.
 * @param {readonly Field[]} fields
 * @param {Values} entered Numbers may be as typed.
 */
export function shownFields(fields, entered) {
  /** @type {Map<string, { field: Field, value: Value }>} */
  const shown = new Map();
  for (const field of fields) {
    const applies = Object.entries(field.when ?? {}).every(([key, wanted]) =>
      wanted.includes(shown.get(key)?.value ?? null),
    );
    if (field.given && (shown.get(field.given)?.value ?? null) === null) continue;
    if (applies) shown.set(field.key, { field, value: fit(field, entered[field.key]) });
  }
  return [...shown.values()];
}

/**
 * The value of each field that shows. An empty one is null.
 * @param {readonly Field[]} fields
 * @param {Values} entered
 * @returns {Values}
 */
export function valuesOf(fields, entered) {
  return Object.fromEntries(
    shownFields(fields, entered).map(({ field, value }) => [field.key, value]),
  );
}

/**
 * `base` with the values that aren't empty laid over it. A key such as `effects.stun` is nested.
 * @template {Record<string, unknown>} Base
 * @param {Base} base
 * @param {Values} values
 */
export function layOver(base, values) {
  const whole = structuredClone(base);
  for (const [key, value] of Object.entries(values)) {
    if (value !== null) put(whole, key.split("."), value);
  }
  return whole;
}

/**
 * `values` without `value` if they hold it, and otherwise with it.
 * @param {string[]} values
 * @param {string} value
 */
export function toggled(values, value) {
  return values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
}

/**
 * @param {Record<string, unknown>} target
 * @param {string[]} path
 * @param {Value} value
 */
function put(target, [key = "", ...rest], value) {
  if (rest.length === 0) {
    target[key] = value;
    return;
  }
  if (!Object.hasOwn(target, key)) target[key] = {};
  put(/** @type {Record<string, unknown>} */ (target[key]), rest, value);
}

/**
 * The entered value if the field can hold it, and otherwise the field's default.
 * @param {Field} field
 * @param {Value | undefined} entered
 * @returns {Value}
 */
function fit(field, entered) {
  const value = entered === undefined ? (field.default ?? null) : entered;
  /** @param {Value} wanted */
  const offered = (wanted) => field.options?.some((option) => option.value === wanted);
  switch (field.kind) {
    case "choice":
      return value === null || offered(value) ? value : (field.default ?? null);
    case "choices":
      return Array.isArray(value) ? value.filter(offered) : [];
    case "slider":
      return Math.min(Math.max(Number(value), field.min ?? 0), field.max ?? 100);
    case "toggle":
      return value;
    case "number":
      return value === null || value === "" ? null : Number(value);
    case "text":
      return value === "" ? null : value;
  }
}
