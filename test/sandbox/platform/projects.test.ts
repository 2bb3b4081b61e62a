import { describe, expect, it } from "vitest";
import { SandboxedEntrant } from "../../../src/sandbox/host/entrant.js";
import { DEFAULT_LIMITS } from "../../../src/sandbox/host/limits.js";
import { StudentIsolate } from "../../../src/sandbox/host/student-isolate.js";
import { bundleSubmission } from "../../../src/source/bundle/bundle.js";
import { orFailure, RUN } from "./sandbox.js";

const isolate = new StudentIsolate(DEFAULT_LIMITS.memoryMb);
const base64 = (text) => Buffer.from(text).toString("base64");
const data = { "data/words.txt": base64("a b"), "data/sizes.json": base64('\ufeff{"small":1}') };

/** Calls `run` in src/main.js, which is handed in within a folder. */
async function run(main, others = {}) {
  const files = { "hw/src/main.js": main, ...others };
  const sources = { files, entries: { "src/main": "hw/src/main.js" }, problems: {} };
  const wanted = { files: ["src/main"], provided: [] };
  const entrant = new SandboxedEntrant({
    label: "test",
    isolate,
    bundle: await bundleSubmission(sources, { wanted, data }),
    environment: {
      modules: new Map(),
      provided: [],
      sharedFiles: new Set(),
      data,
      limits: DEFAULT_LIMITS,
    },
  });
  return orFailure(() => {
    const sandbox = entrant.open({ ...RUN, file: "src/main" }, { seed: 1 });
    try {
      return sandbox.subject();
    } finally {
      sandbox.close();
    }
  });
}

describe("a project with folders and data", () => {
  it("imports and requires the assignment's JSON, whatever copy was handed in", async () => {
    const main = `import sizes from "../data/sizes.json" with { type: "json" };
      export const run = () => [sizes, require("../data/sizes")];`;
    const both = [{ small: 1 }, { small: 1 }];
    expect(await run(main)).toEqual(both);
    expect(await run(main, { "hw/data/sizes.json": '{"small":2}' })).toEqual(both);
  });

  it("writes beside its own file, and reads by a Windows path", async () => {
    const main = `const fs = require("fs");
      fs.writeFileSync(__dirname + "/copy.txt", fs.readFileSync("data\\\\words.txt"));
      exports.run = () => fs.readFileSync("src/copy.txt", "utf8");`;
    expect(await run(main)).toBe("a b");
  });

  it("is told which files there are when it opens another", async () => {
    const { reason } = await run(`exports.run = () => require("fs").readFileSync("words.txt");`);
    expect(reason).toMatch(/ENOENT.*only these files: data\/words\.txt/);
  });

  it.each([
    ["(method: any, _: ClassMethodDecoratorContext) => () => 2 * method()"],
    [
      "(_: any, key: string, field: PropertyDescriptor) => { const { value } = field; field.value = () => 2 * value(); }",
    ],
  ])("applies a decorator of either kind: %s", async (twice) => {
    const others = {
      "hw/src/twice.ts": `export const twice = ${twice};`,
      "hw/src/two.ts": `import { twice } from "./twice"; export class Two { @twice get() { return 1; } }`,
    };
    const main = `import { Two } from "./two"; export const run = () => new Two().get();`;
    expect(await run(main, others)).toBe(2);
  });

  it("runs a function with a loop that was made again from its source", async () => {
    const main = `function count(n) { let i = 0; while (i < n) i++; return i; }
      exports.run = () => new Function("return " + count)()(3);`;
    expect(await run(main)).toBe(3);
  });

  it.each(["get", "value"])("loads a module after every object got a method %s", async (name) => {
    const others = {
      "hw/src/extras.js": `Object.prototype.${name} = function () {};`,
      "hw/src/one.js": "export const one = 1;",
    };
    const main = `import "./extras.js"; import { one } from "./one.js"; export const run = () => one;`;
    expect(await run(main, others)).toBe(1);
  });

  it("does not run a demo behind module.parent", async () => {
    expect(await run(`exports.run = () => 1; if (!module.parent) throw new Error("demo");`)).toBe(
      1,
    );
  });

  it("pays for an import of something missing only if it uses it", async () => {
    const imports = `import { get } from "http"; import chalk from "chalk"; import * as old from "./old.js";`;
    expect(await run(`${imports} export const run = () => 1;`)).toBe(1);
    for (const use of ["chalk.red;", "export { chalk };", 'import "chalk";', 'require("chalk");']) {
      const { reason } = await run(`${imports} ${use} export const run = () => 1;`);
      expect(reason).toContain('Cannot import "chalk"');
    }
  });
});
