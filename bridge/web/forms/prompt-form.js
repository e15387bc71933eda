import { withoutNumber } from "../cards.js";
import { Component } from "../component.js";
import { announce, button, draw, formElement, h } from "../dom.js";
import { randomHex } from "../random.js";
import { t } from "../text.js";
import { repeatedReplies } from "./answer.js";
import { fieldControls } from "./controls.js";
import { FormDraft } from "./draft.js";
import { Sender } from "./sender.js";

/** @import { Session } from "../session.js" */
/** @import { Option, Prompt } from "../types.js" */
/** @import { Answer, Reply } from "./answer.js" */

/**
 * What a form needs of the list that it is in.
 * @typedef {object} FormHost
 * @property {(form: PromptForm) => void} toggled Its heading was clicked.
 * @property {() => void} changed Asks for a redraw.
 * @property {(replies: Reply[], force: boolean) => Promise<void>} send
 */

const MOST_BUTTONS = 12;

/** The form of one prompt or one group. It lives as long as its question. */
export class PromptForm extends Component {
  open = false;

  #id = `prompt-${randomHex(4)}`;
  #session;
  #host;
  #sender = new Sender(() => this.render());
  #form = formElement(() => this.#submit(), { class: "stack" });
  // Not made by `h`, so that `draw` leaves it to the feature that fills it.
  #aside = document.createElement("aside");
  #announced = "";
  /** Once it has shown more than one choice, it stays a form, whatever is chosen next. */
  #grown = false;

  /**
   * @param {Session} session
   * @param {[Answer, ...Answer[]]} answers
   * @param {FormHost} host
   */
  constructor(session, answers, host) {
    super();
    this.#session = session;
    this.#host = host;
    this.draft = new FormDraft(answers);
  }

  /** Whether it folds away, as a declaration does. Any other question is short, and stays open. */
  get folds() {
    return this.draft.lead.kind === "declare";
  }

  render() {
    const { lead } = this.draft;
    const open = this.open || !this.folds;
    const answers = this.#oneClickAnswers();
    this.#grown = !answers;
    this.toggleAttribute("open", open);
    this.#form.ariaLabel = this.#title();
    draw(this, this.#heading(), open && this.#form);
    if (!open) return;
    const isFirstDrawing = !this.#form.hasChildNodes();
    draw(
      this.#form,
      lead.detail && h("p", { class: "muted" }, lead.detail),
      this.draft.answers.length > 1 && this.#members(),
      answers
        ? this.#question()
        : Array.from({ length: this.draft.rowCount }, (_, place) => this.#row(place)),
      this.#aside,
      this.#sender.notice(),
      h(
        "div",
        { key: "buttons", class: answers ? "answers" : "row send" },
        answers ?? this.#buttons(),
      ),
    );
    if (isFirstDrawing) this.#scrollToDefault();
    this.#announce();
  }

  /**
   * Makes a change to the draft, and draws it.
   * @param {() => void} change
   */
  edit(change) {
    change();
    this.#sender.forget();
    this.#host.changed();
  }

  /**
   * Makes a change to the draft, and sends it too if the question takes one click.
   * @param {() => void} change
   */
  choose(change) {
    const takesOneClick = this.#onlyChoice();
    this.edit(change);
    if (takesOneClick && this.#onlyChoice()) this.#send(this.draft.replies);
  }

  /** Every member's prompt. */
  get #group() {
    return this.draft.answers.map(({ prompt }) => prompt);
  }

  #title() {
    const [group, { lead }] = [this.#group, this.draft];
    if (group.length === 1) return lead.title;
    return t("form.group", { name: commonName(group.map(this.#nameOf)), count: group.length });
  }

  /** @param {Prompt} prompt */
  #nameOf = ({ who, title }) => this.#session.view?.board[who ?? ""]?.name ?? title;

  #heading() {
    const { seat } = this.draft.lead;
    const few = !this.open && this.#fewOfMany();
    const words = [
      h("span", {}, this.#title()),
      few && h("small", { key: "few", class: "few" }, few),
      this.#session.isGm && seat && h("span", { key: "seat", class: "badge" }, seat),
      !this.open && this.folds && this.draft.edited && h("small", {}, t("form.edited")),
    ];
    const toggle = () => this.#host.toggled(this);
    return h("h3", {}, this.folds ? button(words, toggle, { "aria-expanded": this.open }) : words);
  }

  /** The label and help above one-click answers, or nothing if their field has no help. */
  #question() {
    const { label, help } = this.#onlyChoice()?.field ?? {};
    return help && h("p", { key: "question" }, h("b", {}, label), " ", h("small", {}, help));
  }

  /** Which of a group this form is for, if others of it have another form. */
  #fewOfMany() {
    const [group, { lead }] = [this.#group, this.draft];
    const asked = Object.values(this.#session.view?.prompts ?? {});
    const isSplit = asked.filter((prompt) => prompt.group === lead.group).length > group.length;
    const numbers = group.map((prompt) => this.#nameOf(prompt).match(/\d+$/)?.[0] ?? "");
    return group.length > 1 && isSplit && numbers.every(Boolean) && numbers.join(", ");
  }

  #members() {
    const { answers, leftOut } = this.draft;
    const shared = commonName(this.#group.map(this.#nameOf));
    const boxes = answers.map(({ prompt, edited }) => {
      const name = this.#nameOf(prompt);
      const change = () => this.edit(() => leftOut.delete(prompt.who) || leftOut.add(prompt.who));
      const checked = !leftOut.has(prompt.who);
      return h(
        "label",
        {
          key: prompt.who,
          class: edited ? "edited" : null,
          title: edited ? t("form.edited") : null,
        },
        h("input", { type: "checkbox", checked, "aria-label": name, on: { change } }),
        (name.startsWith(shared) && name.slice(shared.length).trim()) || name,
      );
    });
    return h(
      "div",
      { key: "members", class: "field" },
      h("span", {}, t("form.members")),
      h("div", { class: "options", role: "group", "aria-label": t("form.members") }, boxes),
    );
  }

  /** @param {number} place */
  #row(place) {
    const { draft } = this;
    const { fields, entered } = draft.row(place);
    const controls = fieldControls(fields, {
      id: `${this.#id}-${place}`,
      entered,
      enter: (key, value) => this.edit(() => draft.enter(place, key, value)),
      mayObject: this.#session.isGm,
    });
    const names = draft.having(place).map(({ prompt }) => this.#nameOf(prompt));
    const words = names.length < draft.chosen.length ? "form.actionOf" : "form.action";
    const name = t(words, { number: place + 1, names: names.join(", ") });
    const remove = () => this.edit(() => draft.removeRow(place));
    const legend = h(
      "legend",
      { class: "eyebrow" },
      name,
      button(t("form.remove"), remove, { class: "quiet" }),
    );
    return h("fieldset", { key: place, class: "fields" }, draft.rowCount > 1 && legend, controls);
  }

  #buttons() {
    const { draft } = this;
    const { kind, verb, most_rows = 1 } = draft.lead;
    const again = repeatedReplies(draft.prompts);
    const idle = this.#sender.busy || draft.prompts.length === 0;
    const addRow = () => this.edit(() => draft.addRow());
    return [
      h("button", { class: "primary", "aria-disabled": idle }, verb ?? t(`form.send.${kind}`)),
      again.length > 0 && button(t("form.again"), () => this.#send(again), { key: "again" }),
      draft.rowCount < most_rows &&
        button(t("form.addRow"), addRow, { key: "add", class: "quiet" }),
    ];
  }

  /** The question's field and value, if it is one short choice that asks for no more. */
  #onlyChoice() {
    if (this.folds || this.#grown) return undefined;
    const { fields, entered } = this.draft.row(0);
    const [field, ...further] = fields;
    const isShort = field?.kind === "choice" && (field.options ?? []).length <= MOST_BUTTONS;
    if (!isShort || field.varies || further.length > 0) return undefined;
    return { field, value: entered[field.key] };
  }

  #oneClickAnswers() {
    const only = this.#onlyChoice();
    /** @param {Option} option */
    const answer = ({ value, label, detail, objection }) =>
      button(
        [label, (objection || detail) && h("small", {}, objection || detail)],
        () => this.choose(() => this.draft.enter(0, only?.field.key ?? "", value)),
        {
          key: value,
          class: value === only?.value ? "primary" : null,
          disabled: Boolean(objection) && !this.#session.isGm,
        },
      );
    return only?.field.options?.map(answer);
  }

  #submit() {
    if (this.draft.prompts.length > 0) this.#send(this.draft.replies);
  }

  /** @param {Reply[]} replies */
  #send(replies) {
    this.#sender.send(async (force) => {
      await this.#host.send(replies, force);
      this.edit(() => this.draft.leftOut.clear());
    });
  }

  /** Scrolls a long list of options to the one that the button would send. */
  #scrollToDefault() {
    const chosen = this.#form.querySelector(".wordy :checked")?.parentElement;
    if (!chosen) return;
    // It has no place until it is laid out, which may wait for the styles.
    const layout = new ResizeObserver(() => {
      if (chosen.offsetHeight === 0) return;
      layout.disconnect();
      chosen.scrollIntoView({ block: "nearest" });
    });
    layout.observe(chosen);
  }

  /** Tells the features what the form holds, if that has changed. */
  #announce() {
    const detail = { prompts: this.draft.prompts, rows: this.draft.chosen[0]?.reply.rows ?? [] };
    const wording = JSON.stringify(detail);
    if (wording === this.#announced || !this.isConnected) return;
    this.#announced = wording;
    announce(this, "critlog-form", { ...detail, aside: this.#aside });
  }
}

customElements.define("critlog-prompt", PromptForm);

/**
 * The name that a group shares: "Orc raider" for Orc raider 1 to 5.
 * @param {string[]} names
 */
function commonName(names) {
  const stems = new Set(names.map(withoutNumber));
  return [...stems].join(", ");
}
