import { draw, formElement } from "../dom.js";
import { formButtons } from "../forms/buttons.js";
import { Sender } from "../forms/sender.js";
import { randomHex } from "../random.js";
import { focusIn, sheetControls } from "./sheet-editor.js";
import { t } from "./text.js";

/** @import { Table } from "../feature.js" */
/** @import { Session } from "../session.js" */
/** @import { Catalog, Keys } from "./types.js" */

/**
 * @typedef {object} SheetDialog
 * @property {string} title
 * @property {(entry: Keys) => Promise<unknown>} send
 * @property {Keys} [entry] A `[[combatant]]` to start from. It is not changed.
 * @property {string} [system] By default that of the session's fight.
 * @property {boolean} [counted] Whether it may stand for several copies.
 * @property {string} [verb]
 */

/**
 * Asked anew each time, since an import can add weapons.
 * @param {Session} session
 */
export function askCatalog(session) {
  return /** @type {Promise<Catalog>} */ (session.ask("catalog"));
}

/**
 * Opens the combatant editor in a dialog, which closes once `send` succeeds.
 * @param {Table} table
 * @param {SheetDialog} options
 */
export async function openSheet(table, { title, send, entry = {}, system, counted, verb }) {
  const { sheets, playing } = await askCatalog(table.session);
  const whole = sheets[system ?? playing ?? ""] ?? Object.values(sheets)[0];
  const fields = (whole?.fields ?? []).filter(({ key }) => counted || key !== "count");
  const edited = structuredClone(entry);
  const id = `sheet-${randomHex(4)}`;
  const sender = new Sender(render);
  const form = formElement(submit, { class: "stack" });

  async function submit() {
    await sender.send(() => send(edited).then(() => dialog.close()));
    form.querySelector(".refusal")?.scrollIntoView({ block: "center" });
  }

  /** @param {string} [focus] */
  function changed(focus) {
    sender.forget();
    render();
    focusIn(form, focus);
  }

  function render() {
    draw(
      form,
      sheetControls({ fields, lists: whole?.lists ?? [] }, edited, { id, changed }),
      sender.notice(),
      formButtons(verb ?? t("sheet.save"), sender, { class: "row dialog-buttons" }),
    );
  }

  render();
  const dialog = table.openDialog(title, form);
  dialog.classList.add("wide");
}
