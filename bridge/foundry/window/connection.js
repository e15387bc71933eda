/** What the window says while it has no server: why, and what to do about it. */

import { draw, formElement, h } from "../../web/dom.js";
import { Sender } from "../../web/forms/sender.js";
import { Refusal } from "../../web/refusal.js";
import {
  isMixedContent,
  readLink,
  tryPairing,
  whyRefused,
  whyUnreachable,
} from "../link/pairing.js";
import { t } from "../text.js";

/** @import { Feature } from "../../web/feature.js" */
/** @import { Session } from "../../web/session.js" */
/** @import { Place } from "./place.js" */

/**
 * @param {Place} place
 * @returns {Feature}
 */
export function connection(place) {
  return {
    start({ session, notices }) {
      const slot = notices.appendChild(h("div", { class: "connection" }));
      const form = pairingForm(place);
      let shown = "";
      async function render() {
        const { status } = session;
        if (status === shown) return;
        shown = status;
        const trouble = await troubleOf(place, session);
        if (status !== shown) return;
        const mayPair = game.user.isGM && status !== "live" && (trouble || !place.pairing);
        draw(slot, trouble && h("p", { class: "notice" }, trouble), mayPair && form);
      }
      session.on("change", render);
      render();
    },
  };
}

/**
 * @param {Place} place
 * @param {Session} session
 */
async function troubleOf({ pairing }, session) {
  const { status, refusal } = session;
  if (!game.user.isGM) return status === "live" ? "" : t("foundry.link.noGm");
  if (!pairing) return "";
  if (status === "refused") return whyRefused(refusal);
  if (status === "live") return otherVersion(session);
  const isCutOff = status === "lost" || isMixedContent(pairing.address);
  return isCutOff ? whyUnreachable(pairing.address) : "";
}

/** @param {Session} session */
async function otherVersion(session) {
  const own = game.modules.get("critlog")?.version ?? "";
  try {
    const { version } = /** @type {{ version: string }} */ (await session.ask("foundry_version"));
    return version === own ? "" : t("foundry.link.version", { own, version });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.message;
  }
}

/** @param {Place} place */
function pairingForm(place) {
  // Masked, since a GM may be sharing the screen.
  const link = h("input", { id: "gm-link", type: "password", autocomplete: "off", required: true });
  const form = formElement(submit, { class: "stack pairing" });
  const sender = new Sender(render);

  function submit() {
    sender.send(async () => {
      const pairing = readLink(link.value);
      await tryPairing(pairing);
      await place.pair(pairing);
    });
  }

  function render() {
    draw(
      form,
      h("h2", {}, t("foundry.pair.title")),
      h("p", { class: "muted" }, t("foundry.pair.help")),
      h("label", { for: link.id, class: "eyebrow" }, t("foundry.pair.link")),
      link,
      sender.notice(),
      h("button", { class: "primary", "aria-disabled": sender.busy }, t("foundry.pair.send")),
    );
  }

  render();
  return form;
}
