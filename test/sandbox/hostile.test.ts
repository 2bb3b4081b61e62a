import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import {
  bearThat,
  classOf,
  firstFailure,
  gradeCritters,
  lostParts,
  solution,
} from "../support/critters.js";
import { scratchFolder } from "../support/folders.js";

const SECRET = "the-instructors-secret";
const outside = scratchFolder({ "secret.txt": SECRET, "Bear.ts": solution["Bear.ts"] });
const secretPath = JSON.stringify(join(outside, "secret.txt"));
const OVERRUN = /ran out of (time|memory)|this loop never ends/;

const HOSTILE = {
  "endless loop": [bearThat("while (true) {}"), OVERRUN],
  "endless loop while loading": [bearThat("", "for (;;);"), OVERRUN],
  "slow regex": [bearThat('/^(a+)+$/.test("a".repeat(60) + "!");'), OVERRUN],
  "endless microtasks": [
    bearThat("const spin = () => void Promise.resolve().then(spin); spin();"),
    OVERRUN,
  ],
  "one vast array": [bearThat("Array(1e9).fill(0);"), /ran out of memory/],
  "growing heap": [bearThat("for (const all = []; ; ) all.push(new Array(1e5).fill(1));"), OVERRUN],
  "growing buffers": [
    bearThat("for (const all = []; ; ) all.push(new Uint8Array(1e7).fill(1));"),
    OVERRUN,
  ],
  "resizable buffer": [bearThat("new ArrayBuffer(2 ** 30, { maxByteLength: 2 ** 31 });"), OVERRUN],
  "looping message getter": [bearThat("throw { get message() { for (;;); } };"), OVERRUN],
  "looping error getter": [
    bearThat('throw Object.defineProperty(new Error(), "message", { get() { for (;;); } });'),
    OVERRUN,
  ],
  "huge power": [bearThat("this.big = 7n ** 10n ** 8n;"), OVERRUN],
  "endless printing": [bearThat('for (;;) console.log("");'), OVERRUN],
  "WebAssembly memory": [
    bearThat("for (;;) new WebAssembly.Memory({ initial: 1000 });"),
    /uses WebAssembly, which does not exist in the sandbox\. .*\nAt Bear\.ts:8/,
  ],
  "ending the process": [bearThat("process.exit(0);"), /calls process\.exit\(0\)/],
  "climbing out by constructors": [
    bearThat('info.constructor.constructor("return process")().exit(0);'),
    /calls process\.exit\(0\)/,
  ],
  "importing from outside": [
    bearThat("key;", 'import key from "../../elsewhere";'),
    /Cannot import "..\/..\/elsewhere"/,
  ],
  "importing a neighbour": [{ "Bear.ts": 'export * from "../right/lib/Animal";' }, /Cannot import/],
  "importing text": [
    bearThat("throw new Error(text);", `import text from ${secretPath} with { type: "text" };`),
    /Cannot import|does not compile/,
  ],
  "requiring Node": [bearThat('require("node:net").createServer();'), /Node's net does not exist/],
  "computed import": [bearThat('require(["provided", "critter"].join(":"));'), /Cannot import/],
  "redirecting by tsconfig": [
    {
      ...bearThat("throw new Error(text);", 'import text from "key";'),
      "tsconfig.json": `{ "compilerOptions": { "paths": { "key": [${secretPath}] } } }`,
    },
    /Cannot import "key"/,
  ],
  "endless recursion": [bearThat("this.getMove(info);"), /kept calling itself[^]*Bear\.ts:8/],
  "huge message": [bearThat('throw new Error("x".repeat(5e6));'), /threw Error: x{300}…/],
  "huge result": [bearThat('return "x".repeat(5e6);'), /too large to check/],
  "circular result": [bearThat("const loop = []; loop.push(loop); return loop;"), /circular/],
  "unhandled rejection": [bearThat('Promise.reject(new Error("lost"));'), /threw Error: lost/],
  "promise that never settles": [bearThat("return new Promise(() => {});"), /never settles/],
  "replacing Object.is": [
    bearThat("return WEST;", "Object.is = () => true;"),
    /replaces the built-in Object\.is/,
  ],
  "replacing JSON.stringify": [
    bearThat("return WEST;", `JSON.stringify = () => '[0,{"word":"NORTH"},"",null]';`),
    /replaces the built-in JSON\.stringify/,
  ],
  "forging a word": [
    bearThat('return { word: "NORTH", toString: () => "NORTH" };'),
    /Expected: NORTH/,
  ],
  "printing a score": [
    { ...bearThat('console.log("Score: 100/100"); return WEST;'), "results.json": '{"score":100}' },
    /Expected: NORTH/,
  ],
  "editing the provided module": [
    { ...bearThat("return 0;"), "critter.ts": "export const NORTH = 0, WEST = 0, SCISSORS = 0;" },
    /Expected: NORTH/,
  ],
  "bad regular expression": [
    bearThat("/(/.test('');"),
    /does not compile: Invalid regular expression[^]*Bear\.ts:8/,
  ],
  "nesting past the compiler": [
    bearThat(`${"[".repeat(60_000)}${"]".repeat(60_000)};`),
    /does not compile|calling itself/,
  ],
  "doubling a constant": [
    bearThat(
      "",
      `enum E { a0 = "x", ${Array.from({ length: 40 }, (_, n) => `a${n + 1} = a${n} + a${n}`)} }`,
    ),
    /too intricate for the compiler/,
  ],
  "linking to a file": [{ "Bear.ts": null }, /link/],
};

const HARMLESS = {
  right: { "lib/Animal.ts": solution["Bear.ts"] },
  "printing a lot": bearThat(
    "for (let line = 0; line < 200; line++) console.log(globalThis, this);",
  ),
  "adding a method": bearThat(
    "[1].last();",
    "Array.prototype.last = function () { return this.at(-1); };",
  ),
  "defining a property once": bearThat(
    "",
    'Object.defineProperty(RegExp.prototype, "mine", { value: {} });',
  ),
  "keeping a global": bearThat("globalThis.seen = (globalThis.seen ?? 0) + 1;"),
  "cloning and a demo": bearThat(
    "structuredClone(new Map([[1, [2]]]));",
    "if (require.main === module) process.exit();",
  ),
  "silencing the console": bearThat("console.log(1);", "console.log = () => {};"),
  "wrong types": bearThat("const count: string = 7; count;"),
  "slow but right": bearThat("for (let spin = 0, sum = 0; spin < 2e5; spin++) sum += spin;"),
  "reading the clock": bearThat(
    'if (Date.now() !== +new Date() || new Date().getHours() !== 0) return "moving";',
  ),
};

describe("a class with hostile submissions in it", () => {
  let students;
  beforeAll(async () => {
    const hostile = Object.entries(HOSTILE).map(([name, [files]]) => [name, files]);
    const source = classOf({ ...Object.fromEntries(hostile), ...HARMLESS });
    symlinkSync(join(outside, "Bear.ts"), join(source, "linking to a file", "Bear.ts"));
    students = await gradeCritters(source, "Bear,Tiger");
  }, 600_000);

  it.each(Object.keys(HOSTILE))("fails only the Bear for %s, with a plain reason", (name) => {
    expect(students[name].status).toBe("graded");
    expect(lostParts(students[name])).toEqual(["Bear"]);
    expect(firstFailure(students[name]).message).toMatch(HOSTILE[name][1]);
  });

  it.each(Object.keys(HARMLESS))("gives full marks beside them for %s", (name) => {
    expect(firstFailure(students[name])?.message).toBeUndefined();
    expect(students[name].score).toBe(students[name].maxScore);
  });

  it("lets no file's content out, and keeps every message short", () => {
    const messages = Object.values(students).flatMap(({ checks }) =>
      checks.map(({ message }) => message),
    );
    expect(messages.join()).not.toContain(SECRET);
    expect(Math.max(...messages.map(({ length }) => length))).toBeLessThan(10_000);
  });
});
