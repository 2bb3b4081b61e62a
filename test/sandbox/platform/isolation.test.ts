// Submissions that try, through the platform, to reach the host or to outlast their load.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { GLOBALS, MODULES } from "../../../src/base/node/catalogue.js";
import { scratchFolder } from "../../support/folders.js";
import { callRun, entrantOf, evaluate, twoLoads } from "./sandbox.js";

const EVERYTHING = `[...${JSON.stringify(MODULES)}.map((name) => require(name)),
  ...${JSON.stringify(Object.keys(GLOBALS))}.map((name) => globalThis[name])]`;

describe("the host", () => {
  const folder = scratchFolder({ "secret.txt": "the instructor's" });
  const [secret, planted] = ["secret.txt", "planted.txt"].map((name) => join(folder, name));

  it("has no file that can be read, listed, changed or made", async () => {
    const codes = await evaluate(
      `const fs = require("fs"), [secret, planted, folder] = arguments;
      const tries = [() => fs.readFileSync(secret), () => fs.promises.readFile("../../.." + secret), () => fs.readdirSync(folder),
        () => fs.readFileSync(require("url").pathToFileURL(secret)), () => fs.createReadStream(secret).toArray(),
        () => fs.unlinkSync(secret), () => fs.writeFileSync(planted, "x"), () => process.chdir(folder), () => fs.readSync(3, Buffer.alloc(9)),
        () => fs.writeSync(4, "x"), () => fs.readFileSync("main.js")];
      const codes = [];
      for (const each of tries) try { codes.push(await each()); } catch (error) { codes.push(error.code); }
      fs.mkdirSync(folder, { recursive: true }); fs.writeFileSync(planted, "x"); fs.writeFileSync(secret, "x");
      return codes;`,
      { args: [secret, planted, folder] },
    );
    expect(codes).toEqual([...Array(8).fill("ENOENT"), "EBADF", "EBADF", "ENOENT"]);
    expect([readFileSync(secret, "utf8"), existsSync(planted)]).toEqual([
      "the instructor's",
      false,
    ]);
  });

  it("lends neither its environment nor its paths", async () => {
    const body =
      'return [Object.keys(process.env), process.argv, process.cwd(), require("os").hostname(), require("fs").readdirSync("/")];';
    expect(await evaluate(body)).toEqual([
      [],
      ["/usr/bin/node", "/grader.js"],
      "/project",
      "sandbox",
      ["home", "project", "tmp"],
    ]);
  });

  it("lends no object of its own through any module or global", async () => {
    const strangers =
      await evaluate(`return ${EVERYTHING}.flatMap((owner) => [owner, ...Object.values(owner)])
      .filter((value) => typeof value === "function" && !(value instanceof Function)).length;`);
    expect(strangers).toBe(0);
  });

  it("cannot be reached by the name of a module", async () => {
    const loaded = await evaluate(`const { createRequire } = await import("node:module");
      const ways = [require, createRequire("/"), require("module").createRequire("/"), process.getBuiltinModule];
      const names = ["gradebox:runtime", "node:gradebox:runtime", "internal/absent", "internal/inspect", "../package.json", "graded:main", "isolated-vm"];
      return ways.flatMap((way, index) => names.filter((name) => { try { return way(name); } catch { return false; } }).map((name) => index + name));`);
    expect(loaded).toEqual([]);
  });

  it("keeps its clock and the unfixed built-ins from a trap on Object.prototype", async () => {
    const caught = await evaluate(`let caught = 0;
      const wrapped = [Date, ArrayBuffer, Intl.DateTimeFormat, Intl.DateTimeFormat.prototype.formatToParts];
      Object.prototype.has = () => ++caught;
      for (const each of wrapped) "x" in each;
      delete Object.prototype.has;
      return caught;`);
    expect(caught).toBe(0);
  });
});

describe("a later load in the same context", () => {
  it.each([
    [
      "files",
      'const fs = require("fs"); const seen = [fs.existsSync("/tmp/a"), fs.readFileSync("data.txt", "utf8")]; fs.writeFileSync("/tmp/a", ""); fs.appendFileSync("data.txt", "!"); return seen;',
      [false, "given"],
    ],
    ["descriptors", 'return require("fs").openSync("data.txt");', 3],
    [
      "process",
      'const seen = [process.env.A, process.cwd(), process.exitCode, process.argv.push(1), process.listenerCount("x")]; process.env.A = process.exitCode = 1; process.on("x", () => {}).chdir("/tmp"); return seen;',
      [undefined, "/project", undefined, 3, 0],
    ],
    [
      "timers",
      "let fired = 0; await new Promise((done) => setTimeout(done, 9)); setTimeout(() => { throw 1; }); setImmediate(() => { throw 2; }); return [+setInterval(() => fired++), performance.now()];",
      [1, 9],
    ],
    [
      "the clock",
      "const start = performance.now(); while (performance.now() < 99); return start;",
      0,
    ],
    ["marks", 'performance.mark("a"); return performance.getEntries().length;', 1],
    [
      "the options of inspect",
      'const { inspect } = require("util"); return inspect.defaultOptions.depth++;',
      2,
    ],
    ["assigned globals", "const seen = typeof URL; globalThis.URL = 1; return seen;", "function"],
    [
      "buffers",
      "const bytes = Buffer.allocUnsafe(2); const seen = [...bytes]; bytes.fill(7); return seen;",
      [0, 0],
    ],
  ])("finds nothing in %s", async (_, body, expected) => {
    expect(await twoLoads(body, { "data.txt": "given" })).toEqual({
      results: [expected, expected],
      contexts: 1,
    });
  });

  it("draws from crypto by its seed alone", async () => {
    const entrant = await entrantOf({
      "main.js":
        'export const run = () => [crypto.randomUUID(), require("crypto").randomInt(1e9)];',
    });
    const [first, other, again] = [1, 2, 1].map((seed) => callRun(entrant, { seed }));
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  it("uses every module and global without breaking the seal", async () => {
    const body = `${EVERYTHING}.forEach((owner) => Object.values(owner));
      console.table([new URL("a:b")]); require("crypto").hash("md5", ""); return 1;`;
    expect(await twoLoads(body)).toEqual({ results: [1, 1], contexts: 1 });
  });

  // Each root gets loads of its own, as one mark on a built-in ends the context's use.
  it.each([
    ["the modules and globals", EVERYTHING, 1],
    [
      "what they make",
      '[setTimeout(() => {}), process.stdin, new URL("a:b").searchParams.keys(), new AbortController().signal, require("fs").statSync("/")]',
      1,
    ],
    ["iterator helpers", "[[].values().drop(0)]", 2],
    ["wrapped iterators", "[Iterator.from({ next() {} })]", 2],
    ["segments", '[new Intl.Segmenter().segment("")]', 2],
    ["their iterators", '[new Intl.Segmenter().segment("")[Symbol.iterator]()]', 2],
    ["weak references", "[new WeakRef({}), new DisposableStack()]", 2],
  ])("finds no mark on %s", async (_, roots, contexts) => {
    const body = `const builtIn = new Set([globalThis]);
      const walk = (found) => { for (const value of found) if (Object(value) === value) {
        found.add(Object.getPrototypeOf(value));
        for (const each of Object.values(Object.getOwnPropertyDescriptors(value))) found.add(each.value).add(each.get).add(each.set);
      } return found; };
      walk(builtIn.add(Object.getPrototypeOf(async () => {})).add(Object.getPrototypeOf(async function* () {})).add(Object.getPrototypeOf(function* () {}))
        .add(Object.getOwnPropertyDescriptor(new Error(), "stack")));
      const own = ${contexts === 1 ? `[...walk(new Set(${roots}))].filter((value) => Object(value) === value && !builtIn.has(value))` : `${roots}.map(Object.getPrototypeOf)`};
      const marked = own.filter((value) => Object.hasOwn(value, "left")).length;
      for (const value of own) Reflect.defineProperty(value, "left", { value: 1 });
      return [own.length > 0, marked];`;
    expect(await twoLoads(body)).toEqual({
      results: [
        [true, 0],
        [true, 0],
      ],
      contexts,
    });
  });

  it("finds no mark on what replaced built-ins were handed, once they are put back", async () => {
    const body = `const { apply, getPrototypeOf, ownKeys, getOwnPropertyDescriptor, defineProperty } = Reflect;
      const { hasOwn } = Object;
      const generator = getPrototypeOf(function* () {}).prototype;
      const owners = [Object, Reflect, Array.prototype, String.prototype, RegExp.prototype, Map.prototype, Set.prototype,
        WeakMap.prototype, Function.prototype, Promise.prototype, generator];
      const builtIn = new Set([globalThis, generator, getPrototypeOf(async () => {}), getPrototypeOf(async function* () {}), [].values().drop(0),
        [].values(), ""[Symbol.iterator](), "".matchAll(/./g), new Map().keys(), new Set().keys(), getOwnPropertyDescriptor(new Error(), "stack")]);
      for (const value of builtIn) if (Object(value) === value) {
        builtIn.add(getPrototypeOf(value));
        for (const each of Object.values(Object.getOwnPropertyDescriptors(value))) builtIn.add(each.value).add(each.get).add(each.set);
      }
      const methods = owners.flatMap((owner) => ownKeys(owner).map((key) => [owner, key, getOwnPropertyDescriptor(owner, key)]))
        .filter(([, key, { value, writable }]) => typeof value === "function" && writable && key !== "constructor");
      const caught = [];
      for (let at = 0; at < methods.length; at++) {
        const { 0: owner, 1: key, 2: { value } } = methods[at];
        owner[key] = function () { caught[caught.length] = this;
          for (let at = 0; at < arguments.length; at++) caught[caught.length] = arguments[at];
          return apply(value, this, arguments); };
      }
      ${EVERYTHING};
      const stack = new DisposableStack(); stack.defer(() => {}); stack.dispose();
      [1].values().map((n) => n).filter(Boolean).flatMap((n) => [n]).drop(0).take(1).toArray();
      RegExp.escape("."); new Set().union(new Set()); "a".localeCompare("b", "en"); console.log("%s", ["\\0"]);
      await new Promise((done) => setTimeout(() => process.nextTick(done)));
      for (let at = 0; at < methods.length; at++) methods[at][0][methods[at][1]] = methods[at][2].value;
      const objects = [...new Set(caught)].filter((value) => Object(value) === value);
      const ours = [...objects, ...objects.map(getPrototypeOf)]
        .filter((value) => value && !builtIn.has(value) && value.keys !== Object.keys);
      const marked = ours.filter((value) => hasOwn(value, "left")).map((value) => ownKeys(value).map(String).join());
      for (const value of ours) defineProperty(value, "left", { value: 1 });
      return [ours.length > 100, marked];`;
    expect(await twoLoads(body)).toEqual({
      results: [
        [true, []],
        [true, []],
      ],
      contexts: 1,
    });
  });
});

describe("the files", () => {
  it.each([
    ["text", 'for (;;) fs.appendFileSync("a", "x".repeat(2 ** 20));'],
    ["a far position", 'fs.writeSync(fs.openSync("a", "w"), "x", 2 ** 31);'],
    ["a length", 'fs.writeFileSync("a", ""); fs.truncateSync("a", 2 ** 31);'],
    [
      "copies",
      'fs.writeFileSync("a", Buffer.alloc(2 ** 20)); for (let n = 0; ; n++) fs.copyFileSync("a", `${n}`);',
    ],
    ["folders", "for (let n = 0; ; n++) fs.mkdirSync(`${n}`);"],
  ])("cannot be made to hold too much by %s", async (_, body) => {
    const { reason } = await evaluate(`const fs = require("fs"); ${body}`);
    expect(reason).toMatch(/ENOSPC.*holds 16 MB in 10,000 files/);
  });

  it("get back the room of what is replaced or removed", async () => {
    const body = `const fs = require("fs"), text = "x".repeat(2 ** 22);
      for (let n = 0; n < 20; n++) { fs.writeFileSync("a", text); fs.writeFileSync("b", text); fs.rmSync("b"); }
      return fs.readdirSync(".");`;
    expect(await evaluate(body)).toEqual(["a"]);
  });

  it("give binary data byte for byte", async () => {
    const files = { "data.bin": Buffer.from([0, 255, 128]) };
    expect(
      await evaluate('return [...require("fs").readFileSync("data.bin")];', { files }),
    ).toEqual([0, 255, 128]);
  });
});
