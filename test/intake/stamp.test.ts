import { expect, it } from "vitest";
import { openClass } from "../../src/intake/class.js";
import { scratchFolder } from "../support/folders.js";

it("stamps a submission by its names and bytes, unless it is large", async () => {
  const folder = scratchFolder({
    "a/Stack.ts": "one",
    "b/Stack.ts": "one",
    "c/Stack.ts": "two",
    "d/stack.ts": "one",
    "e/Stack.ts": "one",
    "e/film.mov": Buffer.alloc(2_000_000),
  });
  const intake = await openClass(folder, { files: ["Stack"], provided: [] });
  const [a, b, c, d, e] = await Promise.all(intake.submissions.map((one) => one.stamp()));
  await intake.close();
  expect(b).toBe(a);
  expect(new Set([a, c, d]).size).toBe(3);
  expect(e).toBeUndefined();
});
