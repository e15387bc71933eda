/** Sending the roster's commands. */

import { button } from "../dom.js";
import { openForm } from "../forms/dialog-form.js";
import { layOver } from "../forms/values.js";

/** @import { Table } from "../feature.js" */
/** @import { Tool, Values } from "../types.js" */

/**
 * @param {Table} table
 * @param {Record<string, unknown>} command
 */
export function change(table, command) {
  const outcome = table.session.ask("change_roster", { command });
  return /** @type {Promise<{ character: number | null }>} */ (outcome);
}

/**
 * @param {Table} table
 * @param {Tool} tool
 * @param {{ class?: string }} [props]
 */
export function toolButton(table, { id, title, help, command, fields = [] }, props = {}) {
  /** @param {Values} values */
  const send = (values) => change(table, layOver(command, values));
  const open = () => openForm(table, { title, help, fields, send });
  return button(title, open, { key: id, ...props });
}
