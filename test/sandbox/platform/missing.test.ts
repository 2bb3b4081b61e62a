import { execFileSync } from "node:child_process";
import { builtinModules, createRequire } from "node:module";
import { describe, expect, it } from "vitest";
import { absentName, MODULES } from "../../../src/base/node/catalogue.js";
import { adviceForModule, missingBehind } from "../../../src/base/node/missing.js";
import { callRun, entrantOf, evaluate } from "./sandbox.js";

it.each([
  [
    'require("node:http").createServer();',
    /^Node's http does not exist.*take the data as an argument/,
  ],
  [
    '(await import("child_process")).exec("ls");',
    /child_process does not exist.*call the function directly\.$/,
  ],
  [
    'await fetch("data.json");',
    /^Your code uses fetch, which does not exist.*take the data as an argument/,
  ],
  ['prompt("Name?");', /uses prompt.*belongs to browsers/],
  [
    'require("fs").symlinkSync("a", "b");',
    /^The sandbox has no fs\.symlinkSync\. .*use copyFile\.$/,
  ],
  ['require("crypto").createHash("whirlpool");', /no hash named "whirlpool"\. Use one of md5/],
  [
    'new (require("perf_hooks").PerformanceObserver)();',
    /no perf_hooks\.PerformanceObserver\. Use performance\.now/,
  ],
  ["process.exit(2);", /calls process\.exit\(2\).*Return a value or throw/],
])("tells the student what %s lacks, at its line", async (code, reason) => {
  expect(await evaluate(code)).toMatchObject({
    reason: expect.stringMatching(reason),
    location: { line: 2 },
  });
});

describe.each([
  ['const zlib = require("zlib");', "zlib.gzipSync()"],
  ['const { gzip, constants: { Z_FINISH } } = require("node:zlib");', "Z_FINISH + 1"],
  ['const gzip = require("util").promisify(require("zlib").gzip);', "gzip()"],
  ['import zlib from "zlib";', "zlib.gzipSync()"],
  ['import * as zlib from "zlib"; const { codes } = zlib;', "[...codes]"],
  ['import { Gzip } from "node:zlib"; class Mine extends Gzip {}', "new Mine()"],
  [
    'import "zlib"; export * from "zlib"; export * as z from "zlib"; import { a } from "zlib";',
    "a()",
  ],
  ['const { default: zlib } = await import("zlib");', "zlib.gzipSync.call(null)"],
  ['const zlib = process.getBuiltinModule("zlib");', "zlib.gzipSync()"],
  ['import { createRequire } from "module"; const z = createRequire("/")("zl" + "ib");', "z.a()"],
])("%s", (top, use) => {
  it("loads, and fails when the module is used", async () => {
    const main = `${top}\nexport const run = (uses) => (uses ? ${use} : 1);`;
    const entrant = await entrantOf({ "main.js": main });
    expect(callRun(entrant)).toBe(1);
    expect(callRun(entrant, { args: [true] })).toMatchObject({
      reason: "Node's zlib does not exist in the sandbox. Keep the data uncompressed.",
      cause: { kind: "unsupported", feature: "node:zlib" },
    });
  });
});

it("can import each of this Node's modules", () => {
  const isKnown = (name) => MODULES.includes(name) || absentName(name);
  expect(builtinModules.filter((name) => !isKnown(name))).toEqual([]);
  expect(["test", "sqlite", "punycode/", "http-errors"].filter(absentName)).toEqual([]);
});

it("lets code test for a missing global", async () => {
  expect(await evaluate("return [typeof window, typeof fetch];")).toEqual([
    "undefined",
    "undefined",
  ]);
});

it("gives a built-in of Node 24's engine, or says that it needs Node 24", async () => {
  const result = await evaluate("return new ArrayBuffer(2).transfer().byteLength;");
  if ("transfer" in ArrayBuffer.prototype) expect(result).toBe(2);
  else expect(result.reason).toMatch(/only when Node 24 or later grades\. Use slice/);
});

it("has each of this Node's modules, or advice", () => {
  const isKnown = (name) => name.startsWith("_") || MODULES.includes(name) || adviceForModule(name);
  expect(
    builtinModules.map((name) => name.replace("node:", "")).filter((name) => !isKnown(name)),
  ).toEqual([]);
});

describe.runIf(parseInt(process.versions.node) === 24)("beside Node 24", () => {
  it("has each global, or advice", async () => {
    const script = "console.log(Object.getOwnPropertyNames(globalThis).join())";
    const names = execFileSync(process.execPath, ["-"], { input: script })
      .toString()
      .trim()
      .split(",");
    const here = await evaluate("return Object.getOwnPropertyNames(globalThis);");
    const ofScripts = [
      ...builtinModules,
      "module",
      "exports",
      "require",
      "__filename",
      "__dirname",
    ];
    const unexplained = names.filter(
      (name) =>
        ![...here, ...ofScripts].includes(name) &&
        !missingBehind(`ReferenceError: ${name} is not defined`),
    );
    expect(unexplained).toEqual([]);
  });

  it.each(MODULES)("has each function of %s, if only to say that it is missing", async (name) => {
    const real = createRequire(import.meta.url)(name);
    const isPublic = (key) => !key.startsWith("_") && typeof real[key] === "function";
    // The test runner adds to these two.
    const keys = Object.keys(real)
      .filter(isPublic)
      .filter((key) => !/^(send|disconnect|emit)$/.test(key));
    const absent = await evaluate(
      `return arguments[0].filter((key) => !require("${name}")[key]);`,
      { args: [keys] },
    );
    expect(absent).toEqual([]);
  });
});
