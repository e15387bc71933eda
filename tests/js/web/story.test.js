import assert from "node:assert/strict";
import { test } from "node:test";
import { continueStory } from "../../../bridge/web/story.js";

test("an undo strikes what followed its point, but not what was said", () => {
  const kinds = ["attack", "critical", "dispute", "wound"];
  const before = continueStory(
    [],
    kinds.map((kind, index) => ({ seq: index + 1, kind, lasting: kind === "dispute" })),
  );
  const story = continueStory(before, [{ seq: 5, kind: "undo", undoes_after: 1 }, { seq: 6 }]);
  assert.deepEqual(
    story.filter(({ undone }) => undone).map(({ seq }) => seq),
    [2, 4],
  );
  assert.ok(before.every(({ undone }) => !undone));
});

test("rewording replaces the words of that critical alone", () => {
  const story = continueStory(
    [],
    [
      { seq: 1, quote: "old" },
      { seq: 2, quote: "other" },
      { seq: 3, rewords: 1, quote: "new" },
    ],
  );
  assert.deepEqual([story[0].quote, story[1].quote], ["new", "other"]);
});
