/** The form in which a GM says where the world's game system keeps each number. */

import { askCatalog } from "../../web/builder/sheet-dialog.js";
import { openForm } from "../../web/forms/dialog-form.js";
import { t } from "../text.js";
import { mappable, mapping, shippedMapping } from "./mapping.js";

/** @import { Table } from "../../web/feature.js" */
/** @import { Field, Values } from "../../web/types.js" */

/** @param {Table} table */
export async function openMapping(table) {
  const { sheets } = await askCatalog(table.session);
  const systems = Object.values(sheets).map(mappable);
  const entered = mapping();
  /** @type {(key: string, label: string, folded?: boolean) => Field} */
  const formula = (key, label, folded) => ({
    key,
    label,
    kind: "text",
    advanced: folded && !entered[key],
  });
  /** @param {Field} field */
  const ofAttack = ({ key, label, advanced }) =>
    formula(`attack_${key}`, t("foundry.mapping.ofAttack", { label }), advanced);
  const all = [
    { ...formula("hits_left", t("foundry.mapping.hitsLeft")), help: t("foundry.mapping.barHelp") },
    ...systems.flatMap(({ sheet }) => sheet.map((f) => formula(f.key, f.label, f.advanced))),
    {
      ...formula("attack_items", t("foundry.mapping.items")),
      help: t("foundry.mapping.itemsHelp"),
    },
    ...systems.flatMap(({ attack }) => attack.map(ofAttack)),
  ];
  const fields = all.filter(({ key }, place) => all.findIndex((f) => f.key === key) === place);
  const title = t("foundry.mapping.title", { system: game.system.id });
  const dialog = openForm(table, { title, help: t("foundry.mapping.help"), fields, entered, send });
  dialog.classList.add("wide");
}

/**
 * Only what differs is kept, so that a later module's corrections still come through.
 * @param {Values} values
 */
function send(values) {
  const shipped = shippedMapping();
  const pairs = Object.entries(values).map(([key, value]) => [key, String(value ?? "").trim()]);
  const own = pairs.filter(([key = "", value]) => value !== (shipped[key] ?? ""));
  return game.settings.set("critlog", "mapping", Object.fromEntries(own));
}
