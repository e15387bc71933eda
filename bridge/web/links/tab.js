/** The Links tab. No link is on the screen until the GM asks for it, and their own takes two. */

import { copyText } from "../clipboard.js";
import { button, draw, h } from "../dom.js";
import { cancelButton } from "../forms/buttons.js";
import { openForm } from "../forms/dialog-form.js";
import { Panel } from "../panel.js";
import { openSharing } from "./sharing.js";
import { t } from "./text.js";

/** @import { Table } from "../feature.js" */
/** @import { Seat, SeatLink } from "../types.js" */

/** @typedef {{ address: string, only_here: boolean }} Reach */

/** Spectators and the players of other fights come and go without an update. */
const REFRESH_MS = 2000;

export class LinksTab extends Panel {
  #table;
  /** @type {SeatLink[]} */
  #links = [];
  /** @type {Reach | null} */
  #reach = null;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;
  #asking = false;

  /** @param {Table} table */
  constructor(table) {
    super(table.session);
    this.#table = table;
    this.className = "page stack";
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    const refresh = () => this.#table.attempt(this.#refresh());
    this.#timer = setInterval(refresh, REFRESH_MS);
    refresh();
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    clearInterval(this.#timer);
  }

  /** @override */
  render() {
    const own = this.#links.filter(({ seat }) => seat.role === "gm");
    const others = this.#links.filter(({ seat }) => seat.role !== "gm");
    const noPlayers = others.length > 0 && !others.some(({ seat }) => seat.role === "player");
    const reach = this.#reach;
    draw(
      this,
      h("h2", {}, t("links.title")),
      h(
        "p",
        { key: "help", class: "muted" },
        t("links.help"),
        noPlayers && ` ${t("links.noPlayers")}`,
      ),
      reach?.only_here && onlyHereNotice(reach),
      h("ul", { class: "sheet" }, [...others, ...own].map(this.#row)),
      reach?.only_here === false &&
        h("p", { class: "muted" }, t("links.address", { address: reach.address })),
      this.session.fights.length > 0 &&
        h(
          "div",
          { key: "sharing", class: "row" },
          button(t("sharing.title"), () => openSharing(this.#table)),
        ),
    );
  }

  async #refresh() {
    if (this.#asking) return;
    this.#asking = true;
    try {
      const [links, reach] = await Promise.all(
        ["links", "reach"].map((topic) => this.session.ask(topic)),
      );
      this.#links = /** @type {SeatLink[]} */ (links);
      this.#reach = /** @type {Reach} */ (reach);
    } finally {
      this.#asking = false;
    }
    this.render();
  }

  /** @param {SeatLink} link */
  #row = (link) => {
    const { name } = link.seat;
    const count = link.connections;
    return h(
      "li",
      { key: name, "aria-label": name },
      h(
        "div",
        {},
        h(
          "div",
          { class: "row" },
          h("h3", {}, name),
          count > 0
            ? h("span", { class: "badge good" }, t("links.connected", { count }))
            : h("span", { class: "badge" }, t("links.away")),
          this.#awaitedElsewhere(link),
        ),
        h(
          "small",
          { class: "muted" },
          [this.#whereabouts(link), this.#about(link.seat)].filter(Boolean).join(" · "),
        ),
      ),
      h(
        "div",
        { class: "row" },
        this.#copyButton(link),
        button(t("links.show"), () => this.#offerCode(link), {
          "aria-label": t("links.showOne", { name }),
        }),
        button(t("links.revoke"), () => this.#offerRevoke(link.seat), {
          class: "quiet",
          "aria-label": t("links.revokeOne", { name }),
        }),
        link.seat.role === "player" && [
          button(t("links.rename"), () => this.#offerRename(name), {
            class: "quiet",
            "aria-label": t("links.renameOne", { name }),
          }),
          button(t("links.remove"), () => this.#offerRemoval(name), {
            class: "quiet",
            "aria-label": t("links.removeOne", { name }),
          }),
        ],
      ),
    );
  };

  /**
   * Returns the fights that a seat's connections are at, in words.
   * @param {SeatLink} link
   */
  #whereabouts({ at }) {
    return at.length > 0 && t("links.at", { fights: this.#namesOf(at) });
  }

  /**
   * Returns a badge for a connected player who is at none of their own live fights.
   * @param {SeatLink} link
   */
  #awaitedElsewhere({ at, plays_in, connections }) {
    if (connections === 0 || plays_in.length === 0) return null;
    if (plays_in.some((fight) => at.includes(fight))) return null;
    return h(
      "span",
      { class: "badge stun" },
      t("links.awaited", { fights: this.#namesOf(plays_in) }),
    );
  }

  /** @param {number[]} ids */
  #namesOf(ids) {
    const { fights } = this.session;
    return ids.map((id) => fights.find((fight) => fight.id === id)?.name ?? id).join(", ");
  }

  /** @param {Seat} seat */
  #about({ role, name }) {
    if (role !== "player") return t(`links.role.${role}`);
    const cards = Object.values(this.session.view?.board ?? {});
    const names = cards.filter(({ player }) => player === name).map((card) => card.name);
    return names.length > 0 && t("links.plays", { names: names.join(", ") });
  }

  /** @param {SeatLink} link */
  #copyButton({ seat: { name }, url }) {
    /** @param {MouseEvent} event */
    const copy = async ({ currentTarget }) => {
      const copied = await copyText(url, /** @type {HTMLElement} */ (currentTarget));
      this.#table.toast(t(copied ? "links.copied" : "links.notCopied", { name }));
    };
    return button(t("links.copy"), copy, { "aria-label": t("links.copyOne", { name }) });
  }

  /** @param {SeatLink} link */
  #offerCode(link) {
    const show = () => this.#table.attempt(this.#showCode(link));
    if (link.seat.role !== "gm") return show();
    const confirm = () => {
      dialog.close();
      show();
    };
    // Cancel comes first and so has the focus: a key held down must not show the link.
    const choices = h(
      "div",
      { class: "row" },
      cancelButton({}),
      button(t("links.showOwn"), confirm, { class: "danger" }),
    );
    const body = h("div", { class: "stack" }, h("p", {}, t("links.ownWarning")), choices);
    const dialog = this.#table.openDialog(t("links.linkOf", { name: link.seat.name }), body);
  }

  /** @param {SeatLink} link */
  async #showCode({ seat: { name }, url }) {
    const src = await this.session.ask("qr_code", { seat: name });
    const title = t("links.linkOf", { name });
    const field = h("input", { readonly: true, value: url, "aria-label": title });
    const code = h("img", { src, class: "qr-code", alt: t("links.showOne", { name }) });
    const warning = this.#reach?.only_here && onlyHereNotice(this.#reach);
    this.#table.openDialog(title, h("div", { class: "stack" }, warning, code, field));
    field.select();
  }

  /** @param {string} name */
  #offerRename(name) {
    openForm(this.#table, {
      title: t("links.renameOne", { name }),
      help: t("links.renameHelp", { name }),
      verb: t("links.rename"),
      fields: [{ key: "player", label: t("links.newName"), kind: "text", required: true }],
      entered: { player: name },
      send: ({ player }) => this.#changeSeat("rename_seat", { seat: name, to: player }),
    });
  }

  /** @param {string} name */
  #offerRemoval(name) {
    openForm(this.#table, {
      title: t("links.removeOne", { name }),
      help: t("links.removeHelp", { name }),
      verb: t("links.remove"),
      fields: [],
      send: () => this.#changeSeat("remove_seat", { seat: name }),
    });
  }

  /**
   * @param {string} topic One that answers with the new links.
   * @param {Record<string, unknown>} values
   */
  async #changeSeat(topic, values) {
    this.#links = /** @type {SeatLink[]} */ (await this.session.ask(topic, values));
    this.render();
  }

  /** @param {Seat} seat */
  #offerRevoke({ name, role }) {
    const send = async () => {
      await this.#changeSeat("revoke", { seat: name });
      const own = this.#links.find(({ seat }) => seat.role === "gm");
      if (role === "gm" && own) this.session.useToken(own.token);
      this.#table.toast(t("links.revoked", { name }));
    };
    openForm(this.#table, {
      title: t("links.revokeOne", { name }),
      help: t(role === "gm" ? "links.revokeOwnHelp" : "links.revokeHelp", { name }),
      verb: t("links.revoke"),
      fields: [],
      send,
    });
  }
}

customElements.define("critlog-links", LinksTab);

/** @param {Reach} reach */
function onlyHereNotice({ address }) {
  return h(
    "div",
    { key: "only here", class: "notice stack only-here" },
    h("b", {}, t("links.onlyHere")),
    h("p", {}, t("links.onlyHereWhy", { address })),
    h("code", {}, t("links.hostOption")),
  );
}
