import { cardActions, menuActions } from "./live-actions.js";
import { BuilderTab } from "./tab.js";
import { t } from "./text.js";

/** @import { Feature } from "../feature.js" */

/** @type {Feature} */
export const builder = {
  tabs: [
    {
      id: "build",
      get title() {
        return t("builder.tab");
      },
      shown: (session) => session.isGm,
      create: (table) => new BuilderTab(table),
    },
  ],
  cardActions,
  menuActions,
};
