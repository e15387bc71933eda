/** This seat's answers, from the first edit until they count. None goes without a word. */

import { button, h } from "../dom.js";
import { Answer } from "../forms/answer.js";
import { shownFields } from "../forms/values.js";
import { Refusal } from "../refusal.js";
import { t } from "../text.js";

/** @import { Reply } from "../forms/answer.js" */
/** @import { Session } from "../session.js" */
/** @import { Prompt, Values } from "../types.js" */

/**
 * @typedef {object} Tracked
 * @property {Answer} answer
 * @property {number | null} fight
 * @property {string} occasion When it was asked: see `#occasion`.
 * @property {boolean} open Whether its question is open now.
 * @property {boolean} sending
 * @property {Missed | null} missed
 */
/** @typedef {{ sent: boolean, prompt: Prompt, rows: Values[] }} Missed An answer that came too late. */

export class Answers {
  #session;
  #changed;
  /** @type {Map<string, Tracked>} By question. */
  #tracked = new Map();

  /**
   * @param {Session} session
   * @param {() => void} changed Asks for a redraw.
   */
  constructor(session, changed) {
    this.#session = session;
    this.#changed = changed;
  }

  /**
   * The answer to each of the open prompts. An edited one outlasts its question, as missed.
   * @param {Prompt[]} prompts
   * @returns {Answer[]}
   */
  to(prompts) {
    const open = prompts.map((prompt) => this.#open(prompt));
    const isOpen = new Set(open);
    for (const [key, tracked] of this.#tracked) {
      tracked.open = isOpen.has(tracked);
      if (tracked.open || tracked.sending || tracked.missed) continue;
      if (!tracked.answer.edited) this.#tracked.delete(key);
      else if (this.#hasMovedOn(tracked.fight)) missIfEdited(tracked);
    }
    return open.map(({ answer }) => answer);
  }

  /**
   * Sends replies as one command, and clears their answers once it counts. Rejects with a `Refusal`.
   * @param {Reply[]} replies
   * @param {boolean} force
   */
  async send(replies, force) {
    const byPrompt = new Map([...this.#tracked.values()].map((each) => [idOf(each), each]));
    const sent = replies.flatMap(({ prompt: id, rows }) => {
      const tracked = byPrompt.get(id);
      return tracked ? { tracked, prompt: tracked.answer.prompt, rows } : [];
    });
    for (const { tracked } of sent) Object.assign(tracked, { sending: true, missed: null });
    try {
      await this.#session.act({ type: "answer", replies, force });
      for (const { tracked } of sent) tracked.answer.clear();
    } catch (error) {
      for (const { tracked, prompt, rows } of error instanceof Refusal ? sent : []) {
        if (tracked.open && idOf(tracked) === prompt.id) continue; // its form shows the refusal
        tracked.missed = { sent: true, prompt, rows };
        if (rows.length > 0) tracked.answer.rows = structuredClone(rows);
      }
      throw error;
    } finally {
      for (const { tracked } of sent) tracked.sending = false;
      this.#changed();
    }
  }

  /** A notice of the answers that came too late, with what they said, or false if none did. */
  notice() {
    const late = [...this.#tracked.values()].filter(({ missed }) => missed);
    const discard = () => {
      for (const tracked of late) {
        tracked.missed = null;
        tracked.answer.clear();
      }
      this.#changed();
    };
    const lines = late.flatMap(({ missed }) => (missed ? missedLine(missed) : []));
    return (
      late.length > 0 &&
      h(
        "div",
        { key: "missed", class: "notice bad missed stack", role: "alert" },
        lines,
        late.some(({ answer }) => answer.prompt.kind === "declare") &&
          h("small", {}, t("prompts.missedHelp")),
        button(t("prompts.missedDiscard"), discard),
      )
    );
  }

  /** @param {Prompt} prompt */
  #open(prompt) {
    const { fight } = this.#session;
    // A combatant's order outlasts a renewed prompt, and is at hand in its next form.
    const key = JSON.stringify([fight, prompt.kind === "declare" ? [prompt.who] : prompt.id]);
    const occasion = this.#occasion(prompt);
    const tracked = this.#tracked.get(key) ?? {
      answer: new Answer(prompt),
      fight,
      occasion,
      open: true,
      sending: false,
      missed: null,
    };
    const cameBack = tracked.missed?.sent === false && tracked.missed.prompt.id === prompt.id;
    if (cameBack) tracked.missed = null;
    else if (occasion !== tracked.occasion && !tracked.sending) missIfEdited(tracked);
    tracked.occasion = occasion;
    tracked.answer.prompt = prompt;
    this.#tracked.set(key, tracked);
    return tracked;
  }

  /**
   * Tells a question from the same one in another round, and from the offer to change its answer.
   * @param {Prompt} prompt
   */
  #occasion({ optional }) {
    return JSON.stringify([this.#session.view?.round, optional]);
  }

  /**
   * Whether that fight is in view and at rest. Questions close for a moment while dice roll.
   * @param {number | null} fight
   */
  #hasMovedOn(fight) {
    const { view } = this.#session;
    return fight === this.#session.fight && view && (view.waiting.length || view.state === "ended");
  }
}

/** @param {Tracked} tracked */
function idOf({ answer }) {
  return answer.prompt.id;
}

/**
 * Keeps an answer as missed if the user had edited it, so that a notice can show it.
 * @param {Tracked} tracked
 */
function missIfEdited(tracked) {
  const { edited, prompt, reply } = tracked.answer;
  if (edited) tracked.missed ??= { sent: false, prompt, rows: reply.rows };
}

/** @param {Missed} missed */
function missedLine({ sent, prompt, rows }) {
  const words = rows.map((row) => inWords(prompt, row)).join("; ");
  const heading = t(sent ? "prompts.tooLate" : "prompts.neverSent", { title: prompt.title });
  return h("p", {}, h("b", {}, heading), " ", words);
}

/**
 * One row of an answer, such as "Action: Attack, Target: Orc mate 2, Parry: 65".
 * @param {Prompt} prompt
 * @param {Values} row
 */
function inWords({ fields }, row) {
  const telling = shownFields(fields, row).filter(
    ({ field, value }) => value && String(value) && !(field.advanced && value === field.default),
  );
  const words = telling.map(({ field: { label, options }, value }) => {
    const named = [value].flat().map((one) => options?.find((o) => o.value === one)?.label ?? one);
    return value === true ? label : `${label}: ${named.join(", ")}`;
  });
  return words.join(", ");
}
