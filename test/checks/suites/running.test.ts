// What a run reports, and what one test's trouble costs the others.
import { renderToString } from "preact-render-to-string";
import { describe, expect, it } from "vitest";
import { failureText } from "../../../src/base/failure-text.js";
import { FailureView } from "../../../src/ui/failure-view.js";
import { run, verdicts } from "./project.js";

const CODE = {
  "f.ts": `export function list(n: number) {
  console.log("listing", n);
  if (n < 0) throw new RangeError("<negative>");
  return Array.from({ length: n }, (_, at) => ({ at, name: "item number " + at }));
}
export function hoard() { for (const all = []; ; ) all.push(new Array(1e5).fill(1)); }
export function leave() { process.exit(3); }`,
};
const IMPORT = `import { hoard, leave, list } from "./f.js";\n`;
const failures = ({ tests }) => tests.map(({ outcome }) => outcome.failure);

describe.each(["vitest", "jest"])("a failure under %s", (runner) => {
  it("has the test's line, both values, a diff, the student's line and the output", async () => {
    const tests = `${IMPORT}describe("list", () => {
      it("counts", () => {
        expect(list(1).length).toBe(2);
      });
      it("lists", () => expect(list(3)).toEqual(list(2)));
      it("throws", () => list(-1));
    });`;
    const result = await run(runner, tests, CODE);
    const [counts, lists, throws] = failures(result);
    expect(result.tests.map(({ line }) => line)).toEqual([3, 6, 7]);
    expect(counts).toMatchObject({ expected: "2", actual: "1", printed: "listing 1\n" });
    expect(failureText(counts)).toContain(
      `In the test "list > counts", a.test.ts:4:  expect(list(1).length).toBe(2);`,
    );
    expect(lists.diff).toContain(`+     "name": "item number 2",`);
    expect(throws).toMatchObject({
      reason: "Your code threw RangeError: <negative>",
      location: { file: "f.ts", line: 3 },
    });
    expect(renderToString(FailureView({ failure: throws }))).toMatch(
      /list > throws[^]*a\.test\.ts:7/,
    );
  });
});

describe("a run", () => {
  it("loses only the tests that exhaust memory or exit, and keeps the state of the others", async () => {
    const tests = `${IMPORT}let n = 0;
      it("first", () => { n++; });
      it("hoards", () => { n++; hoard(); });
      it("leaves", () => { n++; leave(); });
      it("last", () => expect(n).toBe(1));`;
    const result = await run("vitest", tests, CODE);
    expect(verdicts(result)).toEqual({
      first: "passed",
      hoards: "failed",
      leaves: "failed",
      last: "passed",
    });
    expect(result.tests[1].outcome.failure.cause).toEqual({
      kind: "overran",
      of: "call",
      limit: "memory",
    });
    expect(failures(result)[2]).toMatchObject({
      reason: expect.stringContaining("process.exit(3)"),
      location: { line: 7 },
    });
  });

  it("says why a file did not load", async () => {
    const broken = await run("jest", `${IMPORT}it("a", list);`, { "f.ts": "\nexport const = 1;" });
    expect(broken.loadFailure).toMatchObject({
      cause: { kind: "syntax-error" },
      location: { file: "f.ts", line: 2 },
    });
    const served = await run("jest", `import request from "supertest"; it("a", () => request);`);
    expect(served.loadFailure.cause).toEqual({ kind: "unresolved-import", specifier: "supertest" });
  });

  it("names a stray only and ignores it, and can turn skipped tests on", async () => {
    const tests = `it.only("a", () => {});\nit("a", () => {}); xit("x", () => {}); xdescribe("g", () => { it.skip("y", () => {}); }); it.todo("z");`;
    const result = await run("jest", tests);
    expect(result.focused).toEqual([{ titles: ["a"], line: 1 }]);
    expect(verdicts(result)).toEqual({
      a: "passed",
      "a (2)": "passed",
      x: "skipped",
      "g > y": "skipped",
      z: "skipped",
    });
    expect(verdicts(await run("jest", tests, {}, { runSkipped: true }))).toMatchObject({
      x: "passed",
      "g > y": "passed",
      z: "skipped",
    });
  });

  it("gives a test the same result whichever others are asked for", async () => {
    const tests = `let n = 0; for (const name of "abc") it(name, () => { throw [++n, Math.random()].join(); });`;
    const reasons = async (options) =>
      failures(await run("jest", tests, {}, options)).map(({ reason }) => reason);
    const [a, b] = await reasons({});
    expect(await reasons({ only: ["b"] })).toEqual([b]);
    expect(await reasons({ only: ["b"], alone: true })).toEqual([b.replace("2,", "1,")]);
    expect(await reasons({ stopAtFailure: true })).toEqual([a]);
    expect(await reasons({ stopAtFailure: true, seed: 2 })).not.toEqual([a]);
  });
});
