import { expect, it } from "vitest";
import { run } from "./project.js";

const TESTS = `import { f } from "./f";
it("works", async () => expect(await f()).toBe(1));`;

async function failureOf(body, runner = "jest") {
  const code = { "f.ts": `export function f() {\n${body}\n}` };
  const { tests, loadFailure } = await run(runner, TESTS, code);
  return loadFailure ?? tests[0].outcome.failure;
}

it.each([
  ["return 2;", { kind: "assertion" }],
  ['throw new RangeError("no");', { kind: "threw", name: "RangeError", message: "RangeError: no" }],
  ["return f();", { kind: "stack-overflow" }],
  ["process.exit(3);", { kind: "exited", code: 3 }],
  ["return new Promise(() => {});", { kind: "stuck" }],
  ["return (;", { kind: "syntax-error", file: "f.ts" }],
  ["return fetch('x');", { kind: "unsupported", feature: "fetch" }],
  ['require("fs").symlinkSync("a", "b");', { kind: "unsupported", feature: "fs.symlinkSync" }],
  ['require("zlib").gzipSync("");', { kind: "unsupported", feature: "node:zlib" }],
  ['require("joi");', { kind: "unresolved-import", specifier: "joi" }],
  ['require("./" + String(f.name));', { kind: "unresolved-import", specifier: "./f" }],
  ["Math.max = () => 1; return Math.max(2);", { kind: "seal", member: "max" }],
  ["return new ArrayBuffer(2 ** 30);", { kind: "overran", of: "call", limit: "memory" }],
])("knows the cause of %s", async (body, cause) => {
  expect((await failureOf(body)).cause).toMatchObject(cause);
});

it("knows what the sandbox lacks from a rejection that nothing handled", async () => {
  const body = `(async () => require("fs").symlinkSync("a", "b"))();
    return new Promise((done) => setTimeout(done, 1, 1));`;
  expect(await failureOf(body)).toMatchObject({
    reason: expect.stringMatching(/^The sandbox has no fs\.symlinkSync\./),
    cause: { kind: "unsupported", feature: "fs.symlinkSync" },
  });
});

it.each([
  "The sandbox has no fs.watch. Sorry.",
  'Cannot import "joi": no',
  "f.ts does not compile: x",
])("takes a student's own error for one, though it says %s", async (message) => {
  expect(await failureOf(`throw new Error(${JSON.stringify(message)});`)).toMatchObject({
    reason: `Your code threw Error: ${message}`,
    cause: { kind: "threw" },
  });
});

it("shows a failed spy matcher without colour codes", async () => {
  const tests = `import { expect, it, vi } from "vitest"; import { f } from "./f";
    it("tells", () => { const tell = vi.fn(); f(tell); expect(tell).toHaveBeenCalledWith(1); });`;
  const code = { "f.ts": "export const f = (tell) => tell(2);" };
  const { reason } = (await run("vitest", tests, code)).tests[0].outcome.failure;
  expect(reason).toMatch(/^- +1,\n\+ +2,$/m);
  expect(reason).not.toContain("\x1b");
});
