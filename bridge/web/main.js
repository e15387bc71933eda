/** The page as the server serves it. Foundry and the replay file mount the same shell. */

import { FEATURES } from "./features.js";
import { sharedToken } from "./replay/other-tabs.js";
import { Session } from "./session.js";
import { Shell } from "./shell/shell.js";
import { SocketTransport } from "./socket.js";
import { t } from "./text.js";

// Kept per tab, so that a GM and a player in one browser don't mix, and per path behind a proxy.
const TOKEN = `critlog token ${location.pathname}`;
const FIGHT = `critlog fight ${location.pathname}`;

/** Moves the token out of the address, where a shared screen would show it, and gives the rest. */
function readLink() {
  const place = new URLSearchParams(location.hash.slice(1));
  const token = place.get("token");
  if (token) {
    sessionStorage.setItem(TOKEN, token);
    sessionStorage.removeItem(FIGHT);
  }
  place.delete("token");
  history.replaceState(null, "", location.pathname + location.search);
  return place;
}

/** @param {Session} session */
function showInTitle({ view, seat }) {
  const awaited = view?.waiting.some((waiting) => waiting.seat === seat?.name);
  const name = view ? t("page.title", { fight: view.name }) : t("page.name");
  document.title = awaited ? t("page.yourMove", { title: name }) : name;
}

const place = readLink();
const token = await sharedToken(TOKEN, place.has("replay"));
const address = new URL(location.pathname, location.origin);
address.protocol = address.protocol.replace("http", "ws");
const fight = Number(place.get("fight") ?? sessionStorage.getItem(FIGHT)) || null;
const session = new Session(new SocketTransport(address), { token: token ?? "", fight });

session.on("token", (renewed) => sessionStorage.setItem(TOKEN, renewed));
session.on("change", () => showInTitle(session));
// A reload returns to a fight in progress. After one that has ended, it opens the newest.
session.on("update", () => {
  if (session.view?.state === "ended") sessionStorage.removeItem(FIGHT);
  else sessionStorage.setItem(FIGHT, String(session.fight));
});
addEventListener("hashchange", () => location.reload());

document.body.append(
  new Shell(session, { features: FEATURES, stylesheet: "styles/all.css", place }),
);
if (token) session.connect();
else session.receive({ type: "refused", id: null, message: t("page.noLink"), fatal: true });
