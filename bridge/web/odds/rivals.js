/** The other rules that an encounter could be compared with. */

import { shownFields } from "../forms/values.js";
import { t } from "./text.js";

/** @import { Catalog, Keys } from "../builder/types.js" */
/** @import { Values } from "../types.js" */

/** @typedef {{ title: string, changes: Keys }} Rival */

/**
 * Each house rule switched, and each other clock that plays the same sheets.
 * @param {Catalog} catalog
 * @param {Keys} rules
 * @returns {Rival[]}
 */
export function rivalsOf(catalog, rules) {
  const shown = shownFields(catalog.rules, /** @type {Values} */ (rules));
  const switches = shown
    .filter(({ field }) => field.kind === "toggle")
    .map(({ field, value }) => ({
      title: t(value ? "simulation.without" : "simulation.with", { rule: field.label }),
      changes: { [field.key]: !value },
    }));
  const clock = shown.find(({ field }) => field.key === "clock");
  const system = catalog.systems[String(clock?.value)];
  const clocks = (clock?.field.options ?? [])
    .filter(({ value }) => value !== clock?.value && catalog.systems[String(value)] === system)
    .map(({ value, label }) => ({
      title: t("simulation.clock", { clock: label }),
      changes: { clock: value },
    }));
  return [...switches, ...clocks];
}
