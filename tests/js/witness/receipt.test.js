import assert from "node:assert/strict";
import { test } from "node:test";
import { alertsOf } from "../../../bridge/web/witness/alerts.js";
import { Receipt } from "../../../bridge/web/witness/receipt.js";
import { Shelf } from "../../../bridge/web/witness/shelf.js";
import { Watch } from "../../../bridge/web/witness/watch.js";
import { memoryStorage } from "./memory-storage.js";

const SUBJECT = { campaign: "c", fight: 1, seat: "player 1" };

test("heads are thinned evenly, and the newest stays", () => {
  const receipt = new Receipt(SUBJECT);
  for (let seq = 1; seq <= 5000; seq++) receipt.keep({ seq, hash: `hash ${seq}` });
  const seqs = receipt.toJSON().heads.map((head) => head.seq);
  assert.equal(seqs.length, 64);
  assert.equal(seqs.at(-1), 5000);
  assert.ok(seqs.every((seq, place) => seq - (seqs[place - 1] ?? 0) < 200));
});

test("a tab that has not heard of a nonce does not wipe it out", () => {
  const storage = memoryStorage();
  const shelf = new Shelf(() => storage);
  const [answering, other] = [new Receipt(SUBJECT), new Receipt(SUBJECT)];
  answering.answers.set("c1", { roll: 1, call: "h", commitment: "c1", nonce: "n" });
  shelf.save(answering);
  shelf.save(other);
  assert.deepEqual(shelf.load(SUBJECT).nonces, [...answering.answers.values()]);
});

test("a browser that keeps nothing still watches, and says so", () => {
  const blocked = new Shelf(() => {
    throw new DOMException("blocked", "SecurityError");
  });
  const watch = new Watch(SUBJECT, blocked, true);
  watch.receive({ after: 0, lines: [{ seq: 1, hash: "not hex", digest: "zz" }] }, false);
  assert.deepEqual(
    alertsOf(watch).map(({ kind, tone }) => [kind, tone]),
    [
      ["chain", "bad"],
      ["unkept", "warn"],
    ],
  );
});

test("warnings of one kind make one alert, and a new one outlasts a dismissal", () => {
  const watch = new Watch(SUBJECT, new Shelf(memoryStorage), true);
  for (let roll = 1; roll <= 7; roll++) watch.receipt.warn({ kind: "nonce_unused", seq: 9, roll });
  const [alert] = alertsOf(watch);
  assert.match(alert.words, /roll #1, #2, #3, #4, #5 and 2 more/);
  watch.receipt.warn({ kind: "nonce_unused", seq: 20, roll: 8 });
  assert.match(alertsOf(watch, alert.names)[0].words, /roll #8 as its witness/);
});
