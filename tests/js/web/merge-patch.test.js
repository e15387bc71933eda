import assert from "node:assert/strict";
import { test } from "node:test";
import { mergePatch } from "../../../bridge/web/merge-patch.js";

test("objects merge, arrays are replaced and null removes", () => {
  const target = { a: { b: 1, c: 2 }, list: [1, 2], kept: {} };
  const merged = mergePatch(target, { a: { b: null, d: { e: null } }, list: [3] });
  assert.deepEqual(merged, { a: { c: 2, d: {} }, list: [3], kept: {} });
  assert.deepEqual(target.a, { b: 1, c: 2 });
});

test("a skill named __proto__ is a key like any other", () => {
  const merged = mergePatch({}, JSON.parse('{"__proto__": {"bonus": 5}}'));
  assert.deepEqual(Object.keys(merged), ["__proto__"]);
  assert.equal(merged.bonus, undefined);
});
