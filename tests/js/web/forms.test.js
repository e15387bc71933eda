import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft, groupsOf } from "../../../bridge/web/forms/draft.js";
import { layOver, valuesOf } from "../../../bridge/web/forms/values.js";

const choice = (key, values, more = {}) => ({
  key,
  kind: "choice",
  options: values.map((value) => ({ value, label: value })),
  default: values[0],
  ...more,
});

function declaration({ kinds = ["attack", "move"], foes = ["knight", "rogue"], ob = 60 } = {}) {
  const attacking = { kind: ["attack"] };
  return [
    choice("kind", kinds),
    choice("weapon", ["sword", "dagger"], { when: attacking }),
    choice("target", foes, { when: attacking }),
    { key: "parry", kind: "slider", min: 0, max: ob, when: { weapon: ["sword"] } },
    { key: "parry", kind: "slider", min: 0, max: 20, when: { weapon: ["dagger"] } },
    { key: "feet", kind: "number", default: 10, when: { kind: ["move"] } },
  ];
}

const raider = (who, options) => ({ id: who, who, group: "raider", fields: declaration(options) });

test("a hidden field has no value, and hides those that hang on it", () => {
  const entered = { kind: "move", parry: 40, feet: "25" };
  assert.deepEqual(valuesOf(declaration(), entered), { kind: "move", feet: 25 });
});

test("a slider stays within the range of the field that shows", () => {
  assert.equal(valuesOf(declaration(), { parry: 40 }).parry, 40);
  assert.equal(valuesOf(declaration(), { parry: 40, weapon: "dagger" }).parry, 20);
});

test("a choice that is no longer offered gives way to the default", () => {
  assert.equal(valuesOf(declaration({ foes: ["knight"] }), { target: "rogue" }).target, "knight");
});

test("a cleared number is empty, and not its default or zero", () => {
  assert.equal(valuesOf(declaration(), { kind: "move", feet: "" }).feet, null);
});

test("a tool's values nest by their keys, and only empty ones are left out", () => {
  const command = { type: "wound", effects: { hits: 1 } };
  const values = { "effects.stun": 0, "effects.prone": false, why: null };
  assert.deepEqual(layOver(command, values), {
    type: "wound",
    effects: { hits: 1, stun: 0, prone: false },
  });
  assert.deepEqual(command.effects, { hits: 1 });
});

test("members of a group keep their own targets until one is chosen for all", () => {
  const draft = new Draft([raider("a"), raider("b", { foes: ["rogue", "knight"] })]);
  assert.ok(draft.replies.every(({ rows }) => !("target" in rows[0])));
  draft.aim((id) => id === "rogue").pick("rogue");
  assert.deepEqual(
    draft.replies.map(({ prompt, rows }) => [prompt, rows[0].target]),
    [
      ["a", "rogue"],
      ["b", "rogue"],
    ],
  );
});

test("a group can parry only as much as its weakest member, unless that one is left out", () => {
  const draft = new Draft([raider("a"), raider("b", { ob: 35 })]);
  draft.enter(0, "parry", 50);
  assert.equal(draft.values[0].parry, 35);
  draft.leftOut.add("b");
  assert.deepEqual([draft.replies.length, draft.values[0].parry], [1, 50]);
});

test("a member who is suggested another action gets a form of its own", () => {
  const prompts = [raider("a"), raider("b", { kinds: ["move", "attack"] }), raider("c")];
  assert.deepEqual(
    groupsOf(prompts).map((group) => group.map(({ id }) => id)),
    [["a", "c"], ["b"]],
  );
});

test("a click on a card aims the action that was last worked on", () => {
  const draft = new Draft([raider("a")]);
  draft.addRow();
  draft.aim((id) => id === "rogue").pick("rogue");
  assert.deepEqual(
    draft.values.map(({ target }) => target),
    ["knight", "rogue"],
  );
});
