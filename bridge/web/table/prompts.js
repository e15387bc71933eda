/** The questions that are open for this seat, as forms. */

import { Component } from "../component.js";
import { button, draw, focused, h } from "../dom.js";
import { asTheyStand, repeatedReplies } from "../forms/answer.js";
import { groupsOf } from "../forms/draft.js";
import { PromptForm } from "../forms/prompt-form.js";
import { Sender } from "../forms/sender.js";
import { t } from "../text.js";
import { Answers } from "./answers.js";
import { Changeable } from "./changeable.js";
import { ownCombatants } from "./combatant.js";

/** @import { Answer, Reply } from "../forms/answer.js" */
/** @import { Session } from "../session.js" */
/** @import { Card, Prompt, View } from "../types.js" */

/** @typedef {"own" | "others" | "optional"} Section */

export class Prompts extends Component {
  #session;
  #changed;
  #changeable;
  #answers;
  /** @type {PromptForm[]} */
  #forms = [];
  /** @type {Map<string, PromptForm>} */
  #formOfQuestion = new Map();
  /** @type {PromptForm | null} The declaration that is unfolded. */
  #open = null;
  /** @type {Set<Section>} */
  #unfolded = new Set(["own"]);
  #sender = new Sender(() => this.render());

  /**
   * @param {Session} session
   * @param {() => void} changed Asks for a redraw, of the board too.
   */
  constructor(session, changed) {
    super();
    this.#session = session;
    this.#changed = changed;
    this.#changeable = new Changeable(session, changed);
    this.#answers = new Answers(session, changed);
  }

  render() {
    const { view } = this.#session;
    const hadFocus = this.contains(focused(this));
    this.#changeable.follow(this.#unfolded.has("optional"));
    this.#gather(view);
    const own = this.#formsIn("own");
    const turnHasCome = own.length > 0 && !this.hasAttribute("awaited");
    const hadMissed = this.querySelector(".missed") !== null;
    this.toggleAttribute("awaited", own.length > 0);
    draw(
      this,
      h("h2", { tabindex: -1 }, t(own.length > 0 ? "prompts.yours" : "prompts.none")),
      own.length === 0 && view && h("p", { class: "muted" }, idleWords(view)),
      this.#answers.notice(),
      this.#forAll(own.filter((form) => form.folds)),
      own,
      this.#forTheAbsent(),
      this.#fold("others"),
      this.#fold("optional"),
      view && ownCombatants(view, this.#session.seat),
    );
    for (const form of this.#forms) {
      form.open = form === this.#open;
      if (form.isConnected) form.render();
    }
    // On a phone the forms scroll away above the board.
    if (turnHasCome) this.querySelector("h2")?.scrollIntoView({ block: "nearest" });
    if (!hadMissed) this.querySelector(".missed")?.scrollIntoView({ block: "nearest" });
    if (hadFocus && !this.contains(focused(this))) this.#refocus();
  }

  /** The form that a click on a card speaks to, and which cards it would take. */
  aim() {
    const board = this.#session.view?.board ?? {};
    const asking = this.#formsIn("own").filter((form) => !form.folds);
    for (const form of [this.#open ?? [], asking].flat()) {
      const aim = form.draft.aim((id) => Object.hasOwn(board, id));
      if (!aim) continue;
      const actors = form.draft.prompts.map(({ who }) => who);
      /** @param {string} id */
      const isFriend = (id) => board[id]?.side === board[actors[0] ?? ""]?.side;
      // A friend is clicked to look at or to declare for. Only the menu turns a blow on one.
      const meantForFriends = aim.chosen.some(isFriend) || !form.folds;
      const offered = aim.offered.filter(
        (id) => !isFriend(id) || (meantForFriends && !this.#formOf(id)),
      );
      return { ...aim, offered, actors, form };
    }
    return null;
  }

  /**
   * Takes a click on a card as a target, or else as a wish to answer for that combatant.
   * @param {Card} card
   * @returns {boolean} Whether it was either.
   */
  pick({ id }) {
    const aim = this.aim();
    if (aim?.offered.includes(id)) {
      aim.form.choose(() => aim.pick(id));
      return true;
    }
    const form = this.#formOf(id);
    if (!form) return false;
    const { draft } = form;
    // The first click opens the group's form, and the second narrows it to this member.
    const members = form === this.#open ? draft.answers.map(({ prompt }) => prompt.who) : [];
    draft.leftOut = new Set(members.filter((who) => who !== id));
    this.#unfolded.add(this.#sectionOf(draft.lead));
    if (form.folds) this.#open = form;
    this.#changed();
    form.scrollIntoView({ block: "nearest" });
    return true;
  }

  /** @param {string} id */
  #formOf(id) {
    return this.#forms.find(
      ({ draft }) => !draft.lead.optional && draft.answers.some(({ prompt }) => prompt.who === id),
    );
  }

  /**
   * Sorts the view's prompts into forms, and settles which form is open.
   * @param {View | null} view
   */
  #gather(view) {
    const known = new Set(this.#forms);
    const prompts = view ? inBoardOrder(view, this.#session.changeable) : [];
    this.#forms = this.#formsFor(this.#answers.to(prompts));
    const own = this.#formsIn("own").filter((form) => form.folds);
    const gone = this.#open && !this.#forms.includes(this.#open);
    const absent = this.#unfolded.has("others") ? this.#ofTheAbsent() : [];
    if (gone) this.#open = own[0] ?? absent[0] ?? null;
    else this.#open ??= own.find((form) => !known.has(form)) ?? null;
    // The forms of this section come only after it is unfolded.
    const optional = this.#unfolded.has("optional") ? this.#formsIn("optional") : [];
    if (!optional.some((form) => known.has(form))) this.#open ??= optional[0] ?? null;
  }

  /**
   * A form for each group of answers: the one that held any of them on the same occasion, or a new.
   * @param {Answer[]} answers
   */
  #formsFor(answers) {
    const send = this.#answers.send.bind(this.#answers);
    const host = { toggled: this.#toggled, changed: this.#changed, send };
    const before = this.#formOfQuestion;
    const unclaimed = new Set(this.#forms);
    this.#formOfQuestion = new Map();
    return groupsOf(answers).map((group) => {
      const keys = group.map(({ prompt }) => questionKey(prompt, this.#session));
      const kept = keys.map((key) => before.get(key)).find((old) => old && unclaimed.delete(old));
      const form = kept ?? new PromptForm(this.#session, group, host);
      form.draft.answers = group;
      for (const key of keys) this.#formOfQuestion.set(key, form);
      return form;
    });
  }

  /** @param {PromptForm} form */
  #toggled = (form) => {
    this.#open = form === this.#open ? null : form;
    this.#changed();
    if (form.open) form.scrollIntoView({ block: "nearest" });
  };

  /**
   * @param {Prompt} prompt
   * @returns {Section}
   */
  #sectionOf({ optional, seat }) {
    if (optional) return "optional";
    return seat && seat !== this.#session.seat?.name ? "others" : "own";
  }

  /** @param {Section} section */
  #formsIn(section) {
    return this.#forms.filter(({ draft }) => this.#sectionOf(draft.lead) === section);
  }

  /** The declarations of players who are not connected. */
  #ofTheAbsent() {
    const away = (this.#session.view?.seats ?? []).filter(({ connected }) => !connected);
    return this.#formsIn("others").filter(
      ({ folds, draft }) => folds && away.some(({ name }) => name === draft.lead.seat),
    );
  }

  /** @param {"others" | "optional"} section */
  #fold(section) {
    const forms = this.#formsIn(section);
    const count =
      section === "optional"
        ? this.#session.view?.changeable
        : forms.reduce((sum, { draft }) => sum + draft.answers.length, 0);
    if (!count) return null;
    const open = this.#unfolded.has(section);
    const toggle = () => {
      if (!this.#unfolded.delete(section)) this.#unfolded.add(section);
      if (open && forms.some((form) => form === this.#open)) this.#open = null;
      const absent = section === "others" ? this.#ofTheAbsent() : [];
      if (!open) this.#open ??= absent[0] ?? forms.find((form) => form.folds) ?? null;
      this.#changed();
    };
    const props = { key: section, class: "fold", "aria-expanded": open };
    return [button(t(`prompts.${section}`, { count }), toggle, props), ...(open ? forms : [])];
  }

  /**
   * The buttons that send many declarations at once. An edited one goes as it stands.
   * @param {PromptForm[]} forms
   */
  #forAll(forms) {
    const answers = forms.flatMap(({ draft }) => draft.answers);
    if (answers.length < 2) return null;
    const { edited, rest, suggested } = asTheyStand(answers);
    const repeated = repeatedReplies(rest);
    /**
     * @param {"suggested" | "repeated"} way
     * @param {Reply[]} replies
     */
    const all = (way, replies) => {
      const words = t(edited.length > 0 ? `prompts.${way}Rest` : `prompts.${way}`);
      return this.#answerButton(words, [...edited, ...replies], way);
    };
    return h(
      "div",
      { key: "all", class: "for-all" },
      all("suggested", suggested),
      repeated.length > 0 && all("repeated", repeated),
      this.#sender.notice(),
    );
  }

  /** The button that declares for all who are away. It waits for the GM's own: they may return. */
  #forTheAbsent() {
    const forms = this.#ofTheAbsent();
    if (forms.length === 0 || this.#formsIn("own").length > 0) return null;
    const { edited, suggested } = asTheyStand(forms.flatMap(({ draft }) => draft.answers));
    const words = t(edited.length > 0 ? "prompts.suggestedRest" : "prompts.away");
    return h(
      "div",
      { key: "away", class: "for-all" },
      this.#answerButton(words, [...edited, ...suggested], "away"),
      this.#sender.notice(),
    );
  }

  /**
   * @param {string} words
   * @param {Reply[]} replies
   * @param {string} key
   */
  #answerButton(words, replies, key) {
    const send = () => this.#sender.send((force) => this.#answers.send(replies, force));
    const count = h("span", { class: "count" }, replies.length);
    return button([words, count], send, { key, "aria-disabled": this.#sender.busy });
  }

  /** Moves the focus to the next die's field, or else the heading, when a form has gone. */
  #refocus() {
    const asking = this.#formsIn("own").find(({ draft }) => draft.lead.kind === "roll");
    (asking?.querySelector("input") ?? this.querySelector("h2"))?.focus({ preventScroll: true });
  }
}

customElements.define("critlog-prompts", Prompts);

/**
 * Names a question. A declaration keeps its form if the prompt is renewed within the round.
 * @param {Prompt} prompt
 * @param {Session} session
 */
function questionKey({ id, kind, who, optional }, { fight, view }) {
  return JSON.stringify(kind === "declare" ? [fight, view?.round, who, optional] : [fight, id]);
}

/**
 * The prompts in the board's order. Their own is that of the patches, and shifts each round.
 * @param {View} view
 * @param {Prompt[]} changeable
 */
function inBoardOrder({ prompts, board }, changeable) {
  const places = new Map(Object.keys(board).map((id, place) => [id, place]));
  /** @param {Prompt} prompt */
  const placeOf = ({ who = "" }) => places.get(who) ?? -1;
  const open = Object.values(prompts);
  // The changeable ones were fetched earlier, and some may since be owed again.
  const owing = new Set(open.filter(({ kind }) => kind === "declare").map(({ who }) => who));
  return [...open, ...changeable.filter(({ who }) => !owing.has(who))].sort(
    (a, b) => placeOf(a) - placeOf(b),
  );
}

/** @param {View} view */
function idleWords({ state, waiting }) {
  if (state === "ended") return t("prompts.ended");
  const seats = [...new Set(waiting.map(({ seat }) => seat))].join(", ");
  return seats ? t("prompts.waiting", { seats }) : t("prompts.rolling");
}
