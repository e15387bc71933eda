import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { test } from "node:test";
import * as formats from "../../../bridge/web/witness/formats.js";
import { hmacSha256, sha256 } from "../../../bridge/web/witness/sha256.js";
import vectors from "../../support/vectors.json" with { type: "json" };

const { toHex } = formats;
const bytes = (length, salt = 0) => Uint8Array.from({ length }, (_, n) => n * 151 + length + salt);
const aroundTheBlockEdges = [...Array(200).keys(), 1000, 65_536, 300_001];

test("SHA-256 is Node's, at every length around the block edges", () => {
  for (const length of aroundTheBlockEdges) {
    const data = bytes(length);
    const expected = createHash("sha256").update(data).digest("hex");
    assert.equal(toHex(sha256(data)), expected);
    assert.equal(toHex(sha256(data.subarray(0, 7), data.subarray(7))), expected);
  }
});

test("HMAC is Node's, for keys shorter and longer than a block", () => {
  for (const keyLength of [0, 1, 32, 63, 64, 65, 200]) {
    for (const length of [0, 34, 55, 56, 64, 500]) {
      const [key, message] = [bytes(keyLength, 1), bytes(length)];
      const expected = createHmac("sha256", key).update(message).digest("hex");
      assert.equal(toHex(hmacSha256(key, message)), expected);
    }
  }
});

test("commitments and faces are the shared vectors'", () => {
  for (const { secret, commitment } of vectors.commitments) {
    assert.equal(formats.commitment(secret), commitment);
  }
  for (const { secret, nonce, sides, faces } of vectors.faces) {
    assert.deepEqual(formats.facesFrom(secret, nonce, sides, faces.length), faces);
  }
});

test("the chain is the shared vectors'", () => {
  let previous = formats.GENESIS;
  for (const { blind, body, digest, hash } of vectors.chain) {
    assert.equal(formats.digest(blind, body), digest);
    previous = formats.link(previous, digest);
    assert.equal(previous, hash);
  }
});

test("whole rolls are the shared vectors'", () => {
  for (const { dice, faces, whole } of vectors.whole_rolls) {
    assert.equal(formats.isWholeRoll(dice, faces), whole, JSON.stringify([dice, faces]));
  }
});

test("a die that no byte can give is refused, and not waited for", () => {
  for (const sides of [0, 257, 1.5]) assert.throws(() => formats.facesFrom("00", "", sides, 1));
});
