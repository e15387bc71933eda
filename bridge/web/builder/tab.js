/** The Build tab: combatants and hazards on one side, and the rules and Start on the other. */

import { button, draw, focused, h } from "../dom.js";
import { download } from "../download.js";
import { Sender } from "../forms/sender.js";
import { valuesOf } from "../forms/values.js";
import { Panel } from "../panel.js";
import { filePicker, inBase64 } from "../upload.js";
import { EncounterDraft, emptyEncounter } from "./draft.js";
import { Entries } from "./entries.js";
import { enteredIn, withSuggestions } from "./records.js";
import { askCatalog } from "./sheet-dialog.js";
import { focusIn, recordControls, within } from "./sheet-editor.js";
import { t } from "./text.js";

/** @import { Action, Table } from "../feature.js" */
/** @import { Cast, Catalog, Encounter, SheetForm } from "./types.js" */

const TYPED = "textarea, [type=text], [type=number]";

export class BuilderTab extends Panel {
  #table;
  #draft;
  #combatants;
  #hazards;
  /** @type {Catalog | null} */
  #catalog = null;
  #opening = new Sender(() => this.render());
  #starting = new Sender(() => this.render());

  /** @param {Table} table */
  constructor(table) {
    super(table.session);
    this.#table = table;
    this.#draft = new EncounterDraft(table.session, {
      redraw: () => {
        this.#starting.forget();
        this.render();
      },
      typedIn: () => (focused(this)?.matches(TYPED) && focused(this)?.id) || null,
    });
    this.#combatants = new Entries(this.#draft, "combatant", this.#show);
    this.#hazards = new Entries(this.#draft, "hazard", this.#show);
    this.className = "page";
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.#table.attempt(this.#fetchForms());
  }

  /** @override */
  render() {
    const catalog = this.#catalog;
    const form = catalog?.sheets[this.#system()];
    if (!catalog || !form) return draw(this, h("p", { class: "empty" }, t("builder.loading")));
    draw(
      this,
      this.#files(catalog),
      this.#settings(catalog),
      h("div", { key: "cast", class: "cast stack" }, this.#cast(catalog, form)),
      this.#launch(),
    );
  }

  /** @param {string} [focus] */
  #show = (focus) => {
    this.render();
    focusIn(this, focus);
  };

  async #fetchForms() {
    this.#catalog = await askCatalog(this.session);
    this.render();
    await this.#draft.review();
  }

  /** The chosen clock's system, or the default clock's while the draft names none that is known. */
  #system() {
    const { rules = [], systems = {} } = this.#catalog ?? {};
    return systems[String(valuesOf(rules, enteredIn(this.#draft.encounter.rules)).clock)] ?? "";
  }

  /** @param {Catalog} catalog */
  #files(catalog) {
    const clear = () => this.#load(emptyEncounter());
    const examples = () => {
      const choices = this.#examples(catalog, () => dialog.close());
      const dialog = this.#table.openDialog(t("builder.examples"), choices);
    };
    /** @param {File[]} files */
    const open = ([file]) => file && this.#opening.send(() => this.#upload(file, catalog));
    return h(
      "div",
      { key: "files", class: "files stack" },
      h(
        "div",
        { class: "row" },
        button(t("builder.new"), clear),
        button(t("builder.examples"), examples),
        filePicker(t("builder.open"), open, { accept: ".toml,.txt" }),
        button(t("builder.save"), () => this.#table.attempt(this.#save())),
        this.#historyButton("undo"),
        this.#historyButton("redo"),
      ),
      this.#opening.notice(),
      !this.#draft.kept && h("p", { class: "notice", role: "alert" }, t("builder.notKept")),
    );
  }

  /** @param {"undo" | "redo"} way */
  #historyButton(way) {
    const what = this.#draft.history.next(way);
    const props = { class: `quiet ${way}`, title: what, "aria-disabled": what === undefined };
    return button(t(`builder.${way}`), () => what && this.#draft.step(way), props);
  }

  /**
   * @param {Catalog} catalog
   * @param {() => void} [leave]
   */
  #examples({ examples }, leave) {
    const buttons = Object.entries(examples).map(([example, { name, rules }]) =>
      button([name, " ", h("small", {}, rules)], () => {
        leave?.();
        this.#opening.send(() => this.#open({ example }));
      }),
    );
    return h("div", { class: "examples" }, buttons);
  }

  /**
   * The section with the encounter's combatants and hazards.
   * @param {Catalog} catalog
   * @param {SheetForm} form
   */
  #cast(catalog, { fields, lists, hazard: hazardFields }) {
    const { combatant } = this.#draft.encounter;
    const reviewed = combatant.map((entry) => this.#draft.reviewed(entry));
    const known = {
      player: [...this.session.players, ...combatant.map(({ player }) => player)],
      side: reviewed.map((entry) => entry?.joins || entry?.side),
    };
    const form = { fields: withSuggestions(fields, known), lists };
    const hazard = { fields: hazardFields, lists: [] };
    /** @type {Cast} */
    const cast = {
      system: async () => this.#system(),
      present: () => this.#draft.encounter.combatant,
      add: async (entries) => {
        this.#draft.encounter.combatant.push(...structuredClone(entries));
        this.#draft.changed(t("builder.addedSome", { count: entries.length }));
      },
    };
    const sources = this.#table.features.flatMap(
      (feature) => feature.combatantSources?.(this.#table, cast) ?? [],
    );
    return [
      h("h2", {}, t("builder.combatants")),
      this.#combatants.list(form) ||
        h(
          "div",
          { key: "none", class: "sheet stack" },
          h("p", { class: "muted" }, t("builder.noCombatants")),
          this.#examples(catalog),
        ),
      h(
        "div",
        { key: "add combatants", class: "row" },
        this.#combatants.addButton(t("builder.addCombatant"), form),
        sources.map(actionButton),
      ),
      h("h2", { class: "later" }, t("builder.hazards")),
      this.#hazards.list(hazard) || h("p", { class: "muted" }, t("builder.noHazards")),
      h(
        "div",
        { key: "add hazards", class: "row" },
        this.#hazards.addButton(t("builder.addHazard"), hazard),
      ),
    ];
  }

  /** @param {Catalog} catalog */
  #settings(catalog) {
    const draft = this.#draft;
    /** @param {Event} event */
    const input = ({ target }) => {
      draft.encounter.name = /** @type {HTMLInputElement} */ (target).value;
      draft.changed(t("builder.changed", { name: t("builder.theName") }));
    };
    const name = { id: "fight-name", value: String(draft.encounter.name ?? ""), on: { input } };
    const changed = () => draft.changed(t("builder.changed", { name: t("builder.theRules") }));
    // A file may leave the clock out, unlike other choices that must be made.
    const rules = catalog.rules.map((field) => ({ ...field, required: false }));
    return h(
      "section",
      { key: "settings", class: "sheet stack settings", "aria-label": t("builder.fight") },
      h("label", { class: "eyebrow", for: name.id }, t("builder.name")),
      h("input", { ...name, type: "text", placeholder: t("builder.unnamed"), autocomplete: "off" }),
      this.#problemsAt("name"),
      h("h2", { class: "eyebrow" }, t("builder.rules")),
      recordControls(rules, draft.encounter.rules, { id: "rules", changed }),
      this.#problemsAt("rules"),
      this.#orders(),
    );
  }

  #orders() {
    const count = this.#draft.encounter.order.length;
    const what = t("builder.removed", { name: t("builder.theOrders") });
    const drop = () => this.#draft.replace({ order: [] }, what);
    const warnings = within(this.#draft.warnings, "order").map(({ message }) =>
      h("span", { class: "notice" }, t("builder.staleOrders", { message })),
    );
    const note = [
      t("builder.orders", { count }),
      ...warnings,
      button(t("builder.dropOrders"), drop),
    ];
    return count > 0 && h("p", { key: "orders", class: "stack muted" }, note);
  }

  /** @param {string} section */
  #problemsAt(section) {
    return within(this.#draft.problems, section).map(({ message }) =>
      h("p", { key: section, class: "notice bad" }, message),
    );
  }

  /** The bar with the Start button, and any other things to do with the draft. */
  #launch() {
    const draft = this.#draft;
    const live = this.session.fights.filter(({ ended }) => !ended).length;
    const more = this.#table.features.flatMap(
      (feature) => feature.builderActions?.(this.#table, () => draft.playable()) ?? [],
    );
    const start = button(t("builder.start"), () => this.#starting.send(() => this.#start()), {
      key: "start",
      class: "primary",
      "aria-disabled": this.#starting.busy,
    });
    return h(
      "section",
      { key: "launch", class: "sheet row launch" },
      this.#loss(),
      this.#starting.notice(),
      h(
        "p",
        { key: "standing", class: "standing", role: "status" },
        this.#readiness(),
        live > 0 && h("small", { class: "muted" }, t("builder.others", { count: live })),
      ),
      more.map(actionButton),
      start,
    );
  }

  /** One line on whether the fight can start. */
  #readiness() {
    const draft = this.#draft;
    const { problems, encounter } = draft;
    if (encounter.combatant.length === 0) return t("builder.nobody");
    const general = problems.find(({ path }) => path.length === 0);
    if (problems.length)
      return general?.message ?? t("builder.unready", { count: problems.length });
    const names = encounter.combatant.flatMap((entry) => draft.reviewed(entry)?.names ?? []);
    const count = draft.warnings.length;
    const warned = count > 0 ? ` ${t("builder.warnings", { count })}` : "";
    return names.length > 0 && t("builder.ready", { count: names.length }) + warned;
  }

  /** Says what the last change removed, where it is in view from anywhere in a long draft. */
  #loss() {
    const { loss } = this.#draft;
    const undo = button(t("builder.bringBack"), () => this.#draft.step("undo"), { id: "undo" });
    return loss && h("p", { class: "notice row", role: "status" }, loss, undo);
  }

  async #start() {
    await this.#draft.review();
    if (this.#combatants.showProblem() || this.#hazards.showProblem()) return;
    const started = await this.session.ask("start_fight", { encounter: this.#draft.playable() });
    this.session.turnTo(/** @type {{ fight: number }} */ (started).fight);
    this.#table.showTab("table");
  }

  /**
   * @param {File} file
   * @param {Catalog} catalog
   */
  async #upload(file, catalog) {
    const data = await inBase64(file, catalog.largest_file + 1);
    await this.#open({ name: file.name, data });
  }

  /** @param {Record<string, string>} source */
  async #open(source) {
    this.#load(/** @type {Encounter} */ (await this.session.ask("open_encounter", source)));
  }

  /** @param {Encounter} encounter */
  #load(encounter) {
    this.#opening.forget();
    this.#draft.replace({ name: "", ...encounter }, t("builder.replaced"));
    this.#draft.review();
  }

  async #save() {
    await this.#draft.review();
    const file = await this.session.ask("write_encounter", { encounter: this.#draft.copy() });
    const { name, text } = /** @type {{ name: string, text: string }} */ (file);
    download(name, text);
  }
}

customElements.define("critlog-builder", BuilderTab);

/** @param {Action} action */
function actionButton({ title, run }) {
  return button(title, () => run(), { key: title });
}
