import assert from "node:assert/strict";
import { test } from "node:test";
import { Latest } from "../../bridge/web/odds/latest.js";
import { percent } from "../../bridge/web/odds/text.js";

test("of the jobs that come while one runs, only the last follows it", async () => {
  const latest = new Latest(0);
  /** @type {number[]} */
  const ran = [];
  await Promise.all([1, 2, 3, 4].map((job) => latest.run(async () => void ran.push(job))));
  assert.deepEqual(ran, [1, 4]);
});

test("a chance reads as none or certain only when it is", () => {
  const chances = [0, 1e-9, 0.0312, 0.0999, 0.5, 0.996, 0.99999, 1 - 1e-15];
  const read = ["0%", "<0.1%", "3.1%", "10%", "50%", "99.6%", ">99.9%", "100%"];
  assert.deepEqual(chances.map(percent), read);
});
