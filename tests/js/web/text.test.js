import assert from "node:assert/strict";
import { test } from "node:test";
import { t, useTranslation } from "../../../bridge/web/text.js";

test("a name is never read as a phrase's own markup", () => {
  assert.equal(t("card.target", { name: "{name} $& $1" }), "Target {name} $& $1");
});

test("a translation has its own plurals, and English fills its gaps", (context) => {
  assert.equal(t("card.lost", { count: 1 }), "lost 1 hit");
  const polish = { "card.lost": { one: "1 punkt", few: "{count} punkty", other: "{count} pkt" } };
  useTranslation("pl", (key) => polish[key]);
  context.after(() => useTranslation("en", () => undefined));
  assert.equal(t("card.lost", { count: 3 }), "3 punkty");
  assert.equal(t("card.lost", { count: 5 }), "5 pkt");
  assert.equal(t("card.unhurt"), "unhurt");
});
