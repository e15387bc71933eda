import { draw, formElement, h } from "../dom.js";
import { randomHex } from "../random.js";
import { t } from "../text.js";
import { formButtons } from "./buttons.js";
import { fieldControls } from "./controls.js";
import { Sender } from "./sender.js";
import { layOver, valuesOf } from "./values.js";

/** @import { Table } from "../feature.js" */
/** @import { Field, Tool, Value, Values } from "../types.js" */

/**
 * @typedef {object} DialogForm
 * @property {string} title
 * @property {readonly Field[]} fields
 * @property {(values: Values) => Promise<unknown>} send An empty field's value is null.
 * @property {string} [help]
 * @property {string} [verb] On the button that sends it.
 * @property {Values} [entered] In place of the fields' defaults.
 */

/**
 * Opens a form in a dialog, which closes once `send` succeeds and otherwise shows the refusal.
 * @param {Table} table
 * @param {DialogForm} options
 */
export function openForm(table, { title, fields, send, help, verb, entered: preset }) {
  const id = `form-${randomHex(4)}`;
  const entered = { ...preset };
  const sender = new Sender(render);
  const form = formElement(submit, { class: "stack" });

  function submit() {
    sender.send(() => send(valuesOf(fields, entered)).then(() => dialog.close()));
  }

  /**
   * @param {string} key
   * @param {Value} value
   */
  function enter(key, value) {
    entered[key] = value;
    sender.forget();
    render();
  }

  function render() {
    const binding = { id, entered, enter, mayObject: table.session.isGm };
    draw(
      form,
      help && h("p", { class: "muted" }, help),
      fields.length > 0 && h("div", { class: "fields" }, fieldControls(fields, binding)),
      sender.notice(),
      formButtons(verb ?? t("form.apply"), sender),
    );
  }

  render();
  const dialog = table.openDialog(title, form);
  // What was filled in beforehand needs no visit.
  const typed = form.querySelector(":scope > .fields > .field > :is(input, textarea)");
  if (preset) /** @type {HTMLElement | null} */ (typed)?.focus();
  return dialog;
}

/**
 * @param {Table} table
 * @param {Omit<Tool, "id"> & { verb?: string }} tool
 * @param {Values} [entered]
 */
export function openTool(table, { title, help, verb, command, fields = [] }, entered) {
  /** @param {Values} values */
  const send = (values) => table.session.act(layOver(command, values));
  return openForm(table, { title, help, verb, fields, entered, send });
}
