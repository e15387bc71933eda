import { ReplayTab } from "./tab.js";
import { t } from "./text.js";

/** @import { Feature } from "../feature.js" */

/** @type {Feature} */
export const replays = {
  tabs: [
    {
      id: "replay",
      get title() {
        return t("replay.tab");
      },
      shown: (session) => session.fights.length > 0,
      create: (table) => new ReplayTab(table),
    },
  ],
};
