/** One roll's whole story, and what a seat may do about it. */

import { button, draw, h } from "../dom.js";
import { openForm } from "../forms/dialog-form.js";
import { Refusal } from "../refusal.js";
import { partsTable } from "../table/numbers.js";
import { watchOf } from "../witness/feature.js";
import { ownWordOn } from "../witness/own-check.js";
import { t } from "./text.js";

/** @import { Table } from "../feature.js" */
/** @import { RollStory } from "./types.js" */

const TONES = { checked: "good", partly: "warn", failed: "bad" };

/**
 * @param {Table} table
 * @param {number} roll
 * @param {number | null} [fight] another than the table's, for a replay
 */
export async function openRoll(table, roll, fight = table.session.fight) {
  const body = h(
    "div",
    { class: "stack roll-story" },
    h("p", { class: "muted" }, t("audit.working")),
  );
  const dialog = table.openDialog(t("audit.rollTitle", { roll }), body);
  try {
    const story = /** @type {RollStory} */ (await table.session.ask("roll", { roll, fight }));
    const here = fight === table.session.fight;
    const watch = here && watchOf(table.session);
    draw(
      body,
      h("p", { class: `notice ${TONES[story.standing]}` }, story.verdict),
      here && actions(table, story, () => dialog.close()),
      story.sections.map(section),
      watch && ownWordOn(watch, roll, story.faces),
      evidence(story),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    draw(body, h("p", { class: "notice bad" }, error.message));
  }
}

/**
 * @param {Table} table
 * @param {number} roll
 */
export function openDispute(table, roll) {
  return openForm(table, {
    title: t("audit.disputeTitle", { roll }),
    help: t("audit.disputeHelp"),
    verb: t("audit.disputeSend"),
    fields: [{ key: "reason", label: t("audit.reason"), kind: "text", required: true }],
    send: ({ reason }) => table.session.act({ type: "dispute", roll, reason: reason ?? "" }),
  });
}

/**
 * @param {Table} table
 * @param {RollStory} story
 */
function openReveal(table, { roll, secret, sealed }) {
  const { session } = table;
  async function send() {
    if (secret) await session.act({ type: "reveal", what: "roll", roll });
    if (sealed.length > 0) await session.act({ type: "reveal", what: "events", events: sealed });
  }
  const title = t("audit.reveal");
  openForm(table, { title, verb: title, help: t("audit.revealHelp"), fields: [], send });
}

/**
 * @param {Table} table
 * @param {RollStory} story
 * @param {() => void} close
 */
function actions(table, story, close) {
  const { seat, isGm } = table.session;
  /** @type {(label: string, open: () => void) => HTMLElement} */
  const instead = (label, open) =>
    button(label, () => {
      close();
      open();
    });
  const mayDispute = seat?.role === "player" && story.faces.length > 0;
  const mayReveal = isGm && (story.secret || story.sealed.length > 0);
  const buttons = [
    mayDispute && instead(t("audit.dispute"), () => openDispute(table, story.roll)),
    mayReveal && instead(t("audit.reveal"), () => openReveal(table, story)),
  ];
  return buttons.some(Boolean) && h("div", { class: "row" }, buttons);
}

/** @param {RollStory["sections"][number]} part */
function section({ title, lines = [], sums = [] }) {
  return h(
    "section",
    {},
    h("h3", { class: "eyebrow" }, title),
    sums.length > 0 && h("div", { class: "sums" }, sums.map(partsTable)),
    lines.map((line) => h("p", {}, line)),
  );
}

/** @param {RollStory} story */
function evidence({ evidence }) {
  const pairs = evidence.map(([label, value]) => [
    h("dt", {}, label),
    h("dd", {}, h("code", {}, value)),
  ]);
  const summary = h("summary", { class: "muted" }, t("audit.evidence"));
  return pairs.length > 0 && h("details", {}, summary, h("dl", {}, pairs));
}
