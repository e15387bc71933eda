/** What the importer says of one table, with a control for each question that it leaves open. */

import { button, h } from "../dom.js";
import { legend, tableGrid } from "./grid.js";
import { t } from "./text.js";
import { idOf } from "./upload.js";

/** @import { Note, Previewed, Remedy, TablePage } from "./types.js" */
/** @import { Upload } from "./upload.js" */

/** @typedef {{ criticals: string[], answered: () => void, redraw: () => void }} Context */
/** @typedef {(remedy: Remedy, answer: string) => void} Answer */

const TONES = { refused: "bad", ask_gm: "warn", repaired: "good", note: "" };
const NOTES_IN_VIEW = 5;

/**
 * @param {Upload} upload
 * @param {Previewed} report
 * @param {number} place Among its file's reports.
 * @param {Context} context
 */
export function reportCard(upload, report, place, { criticals, answered, redraw }) {
  const id = `${upload.id}-${place}`;
  /** @type {Answer} */
  const answer = (remedy, value) => {
    upload.answer(remedy, value);
    answered();
  };
  const questions = upload
    .questions(place)
    .map((remedy, n) => question(`${id}-${n}`, remedy, upload.answerTo(remedy), criticals, answer));
  return h(
    "section",
    { key: id, class: "sheet stack import-report", "aria-label": report.source },
    h("div", { class: "row" }, h("h3", {}, report.source), verdict(report)),
    report.status !== "skipped" &&
      h("div", { key: "fields", class: "fields" }, nameField(id, report, answer), questions),
    notes(report.notes, answer),
    report.page && preview(report.page, redraw),
    report.page && choice(upload, report, redraw),
  );
}

/** @param {Previewed} report */
function verdict({ page, status }) {
  if (!page) {
    const refused = status === "refused";
    const words = t(refused ? "import.refused" : "import.skipped");
    return h("span", { class: refused ? "badge bad" : "badge" }, words);
  }
  const words = t("import.shape", { kind: page.kind, count: page.rows.length });
  return h("span", { class: "badge good" }, words);
}

/**
 * The name is an attribute and not the field's state, so that a drawing leaves typing alone.
 * @param {string} id
 * @param {Previewed} report
 * @param {Answer} answer
 */
function nameField(id, { found_as, name }, answer) {
  /** @param {Event} event */
  const change = ({ target }) =>
    answer({ option: "names", key: found_as }, /** @type {HTMLInputElement} */ (target).value);
  const field = h("input", { key: name, id: `${id}-name`, type: "text", on: { change } });
  field.defaultValue = name;
  return h(
    "div",
    { key: "name", class: "field" },
    h("label", { for: `${id}-name` }, t("import.name")),
    field,
  );
}

/**
 * @param {string} id
 * @param {Remedy} remedy
 * @param {string | undefined} value
 * @param {string[]} criticals
 * @param {Answer} answer
 */
function question(id, remedy, value, criticals, answer) {
  const { option, key = "" } = remedy;
  const label = {
    types: t("import.letter", { letter: key }),
    critical: t("import.ownType"),
    names: t("import.instead", { name: key }),
  }[option];
  /** @param {Event} event */
  const change = ({ target }) => answer(remedy, /** @type {HTMLSelectElement} */ (target).value);
  const names = new Set(["", ...criticals, value ?? ""]);
  const options = [...names].map((name) => h("option", { key: name, value: name }, name || "—"));
  return h(
    "div",
    { key: idOf(remedy), class: "field" },
    h("label", { for: id }, label),
    h("select", { id, value: value ?? "", on: { change } }, options),
  );
}

/**
 * The gravest first.
 * @param {Note[]} all
 * @param {Answer} answer
 */
function notes(all, answer) {
  /** @param {Note} note */
  const line = ({ level, message, row, column, remedy }) => {
    const place = [row && t("import.row", { row }), column].filter(Boolean).join(", ");
    const name = remedy?.value;
    return h(
      "li",
      {},
      h("span", { class: `badge ${TONES[level]}` }, t(`import.level.${level}`)),
      place && h("b", {}, ` ${place}:`),
      ` ${message} `,
      remedy && name && button(t("import.rename", { name }), () => answer(remedy, name)),
    );
  };
  const lines = Object.keys(TONES).flatMap((level) => all.filter((note) => note.level === level));
  const [first, rest] = [lines.slice(0, NOTES_IN_VIEW), lines.slice(NOTES_IN_VIEW)];
  const more = h("summary", {}, t("import.moreNotes", { count: rest.length }));
  return [
    first.length > 0 && h("ul", {}, first.map(line)),
    rest.length > 0 && h("details", { key: "notes" }, more, h("ul", {}, rest.map(line))),
  ];
}

/** @type {WeakSet<TablePage>} */
const opened = new WeakSet();

/**
 * A grid has thousands of cells, so it is drawn only once its fold is opened.
 * @param {TablePage} page
 * @param {() => void} redraw
 */
function preview(page, redraw) {
  const open = opened.has(page);
  const toggle = () => {
    if (!opened.delete(page)) opened.add(page);
    redraw();
  };
  return h(
    "div",
    { key: "preview", class: "stack" },
    button(t("import.preview"), toggle, { class: "fold", "aria-expanded": open }),
    open && [tableGrid(page), legend(page)],
  );
}

/**
 * @param {Upload} upload
 * @param {Previewed} report
 * @param {() => void} redraw
 */
function choice(upload, report, redraw) {
  const { digest, displaces } = report;
  if (digest === displaces?.digest) return h("p", { class: "muted" }, t("import.same"));
  /** @param {Event} event */
  const change = ({ target }) => {
    upload.tick(report, /** @type {HTMLInputElement} */ (target).checked);
    redraw();
  };
  return h(
    "label",
    { class: displaces?.origin === "imported" ? "take notice" : "take" },
    h("input", { type: "checkbox", checked: upload.takes(report), on: { change } }),
    t(`import.take.${displaces?.origin ?? "new"}`),
  );
}
