/** The entry of the file that `critlog replay --html` writes: the viewer, with no server. */

import { button } from "../dom.js";
import { Session } from "../session.js";
import { Shell } from "../shell/shell.js";
import { numberIn, showLink } from "./link.js";
import { viewAt } from "./reel.js";
import { t } from "./text.js";
import { Viewer } from "./viewer.js";

/** @import { Table } from "../feature.js" */
/** @import { Reel } from "./reel.js" */

/** @type {{ reel: Reel, stylesheet: string }} */
const { reel, stylesheet } = JSON.parse(document.getElementById("contents")?.textContent ?? "");

/** @param {Table} table */
function create(table) {
  const viewer = new Viewer(table, reel, numberIn(table.place, "at"));
  const link = () => showLink(table, { at: String(viewer.seq) }, t("replay.fileLinkHelp"));
  const props = { class: "chip", "aria-label": t("replay.link"), title: t("replay.link") };
  table.chips.append(button(t("replay.linkShort"), link, props));
  return viewer;
}

const session = Session.recording(reel);
const features = [{ tabs: [{ id: "replay", title: t("replay.tab"), create }] }];
const place = new URLSearchParams(location.hash.slice(1));
document.body.append(new Shell(session, { features, stylesheet, place }));
addEventListener("hashchange", () => location.reload());

// The header takes the fight's name from the shell's own session.
const view = { ...viewAt(reel, 0) };
session.receive({
  type: "update",
  fight: reel.fight,
  after: 0,
  seq: 0,
  lines: [],
  story: [],
  view,
  whole: true,
});
