import { beforeAll, describe, expect, it } from "vitest";
import { MODULES } from "../../../src/base/node/catalogue.js";
import { ATTEMPT, PROGRAMS, runInNode } from "./programs.js";
import { entrantOf, orFailure, runMain } from "./sandbox.js";

const named = (programs) => programs.map((program) => [program.name, program]);

it("has at least 100 programs, which import every module between them", () => {
  expect(new Set(PROGRAMS.map(({ name }) => name)).size).toBe(PROGRAMS.length);
  expect(PROGRAMS.length).toBeGreaterThanOrEqual(100);
  const code = PROGRAMS.flatMap(({ files }) => Object.values(files)).join("");
  expect(MODULES.filter((name) => !new RegExp(`"(node:)?${name}"`).test(code))).toEqual([]);
});

describe("in this Node", () => {
  const isNode24 = parseInt(process.versions.node) === 24;
  const programs = PROGRAMS.filter(({ name }) => isNode24 || !name.endsWith("(Node 24)"));
  let results;
  beforeAll(async () => {
    results = await runInNode(programs);
  });

  it.each(named(programs))("%s", (name, { expected }) => {
    expect(results[name]).toEqual(expected);
  });
});

describe("in the sandbox", () => {
  it.each(named(PROGRAMS))("%s", async (_, { files, args, stdin, expected }) => {
    const withAttempt = Object.entries(files).map(([path, text]) => [
      path,
      text.includes("attempt(") ? `${text}\n${ATTEMPT}` : text,
    ]);
    const entrant = await entrantOf(Object.fromEntries(withAttempt));
    // The second run is in a context that the first has used.
    for (const seed of [1, 2]) {
      expect(orFailure(() => runMain(entrant, { seed, args, stdin }))).toEqual(expected);
    }
  });
});
