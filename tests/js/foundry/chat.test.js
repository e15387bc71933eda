import assert from "node:assert/strict";
import { test } from "node:test";
import { foundryRoll } from "../../../bridge/foundry/mirror/chat.js";
import { Die, Roll } from "../../bridge/foundry/stand_in/dice.js";

Object.assign(globalThis, { Roll, foundry: { dice: { terms: { Die } } } });

for (const [sides, faces, value] of [
  [100, [3], 3],
  [100, [97, 41], 138],
  [100, [3, 1], 2],
  [100, [3, 97, 41], -135],
  [10, [9, 1], 10],
]) {
  test(`d${sides} with the faces ${faces} is a Foundry roll of ${value}`, () => {
    const { dice, total } = foundryRoll({ sides, faces, value });
    const thrown = dice.map((die) => [die.faces, die.results.map(({ result }) => result)]);
    assert.deepEqual([thrown, total], [[[sides, faces]], value]);
  });
}
