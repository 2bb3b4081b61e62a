import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readFolder } from "../../../src/intake/folder.js";
import { bundleSubmission } from "../../../src/source/bundle/bundle.js";
import { scratchFolder } from "../../support/folders.js";

const RULES = "export const WIDTH = 7;\nexport const HEIGHT = 6;\nexport const NEEDED = 4;\n";

/** Reads a submission from disk and bundles it, and gives what its one import leads to. */
async function follow(specifier, { importer, files, wanted }) {
  const text = `require(${JSON.stringify(specifier)});`;
  const { sources } = await readFolder(scratchFolder({ ...files, [importer]: text }), wanted);
  const { modules, notes } = await bundleSubmission(sources, { wanted });
  const id = modules.get(`graded:${wanted.files[0]}`).links[specifier];
  return { id, module: modules.get(id), notes };
}

describe("modules named without a folder", () => {
  const project = {
    importer: "src/stack.ts",
    wanted: { files: ["Stack", "Queue"], provided: ["rules"], starter: { "rules.ts": RULES } },
    files: {
      "src/util.ts": "",
      "src/lib/index.js": "",
      "src/data.json": "1",
      "src/big.ts": " ".repeat(300_000),
      "src/rules.ts": "export const WIDTH = 0;",
      "src/helpers/rules.ts": "export const isLegal = () => true;",
      "src/moved/rules.ts": RULES.replace("7", "8"),
    },
  };

  it.each([
    ["./util", "student:src/util.ts"],
    ["./Util.js", "student:src/util.ts"],
    ["./helpers/util", "student:src/util.ts"],
    ["./lib", "student:src/lib/index.js"],
    ["./data.json", "student:src/data.json"],
    ["./rules", "provided:rules"],
    ["../Rules.ts", "provided:rules"],
    ["./moved/rules", "provided:rules"],
    ["./helpers/rules", "student:src/helpers/rules.ts"],
    ["./Stack", "graded:Stack"],
    ["./Queue", "graded:Queue"],
  ])("lead from %s to %s", async (specifier, id) => {
    expect((await follow(specifier, project)).id).toBe(id);
  });

  it.each([
    ["./big", "src/big.ts is 293 KB"],
    ["./absent", "no such file was handed in"],
    ["lodash", "this assignment allows none"],
  ])("say why %s leads nowhere", async (specifier, why) => {
    const { module } = await follow(specifier, project);
    expect(module.reason).toContain(why);
    expect(module.location.line).toBe(1);
  });

  it("note an import that was found by ignoring letter case", async () => {
    expect((await follow("./Util", project)).notes).toEqual([
      'src/Stack.ts imports "./Util", which was taken to mean src/util.ts.',
    ]);
  });

  it("never lead outside the submission", async () => {
    const segment = fc.constantFrom(
      ".",
      "..",
      "src",
      "util",
      "etc",
      "__proto__",
      "constructor",
      "",
    );
    const specifiers = fc.sample(fc.array(segment, { maxLength: 6 }), { seed: 1, numRuns: 1000 });
    const text = specifiers.map((parts) => `require("${parts.join("/")}");`).join("\n");
    const files = { "src/Stack.ts": text, "src/util.ts": "" };
    const sources = { files, entries: { Stack: "src/Stack.ts" }, problems: {} };
    const { modules } = await bundleSubmission(sources, { wanted: project.wanted });
    const compiled = [...modules.values()].filter(({ kind }) => kind === "code");
    expect(compiled.map(({ origin }) => origin.path)).toEqual(Object.keys(files));
  });
});

describe("modules named by path", () => {
  const wanted = { files: ["src/game/index", "src/ai/index"], provided: ["lib/rules"] };
  const files = { "hw/src/ai/index.ts": "", "hw/src/game/rules.ts": "", "hw/lib/rules.ts": "" };

  it.each([
    ["../ai", "graded:src/ai/index"],
    ["../../lib/rules.js", "provided:lib/rules"],
    ["./rules", "student:hw/src/game/rules.ts"],
  ])("lead from %s to %s", async (specifier, id) => {
    const project = { importer: "hw/src/game/index.ts", wanted, files };
    expect((await follow(specifier, project)).id).toBe(id);
  });

  it.each([
    ["../lib/rules", "provided:lib/rules"],
    ["./model/card", "graded:src/model/card"],
    ["./helpers/shuffle", "student:shuffle.ts"],
  ])("lead from %s to %s in an upload that lost its folders", async (specifier, id) => {
    const project = {
      importer: "deck.ts",
      wanted: { files: ["src/deck", "src/model/card"], provided: ["lib/rules"] },
      files: { "card.ts": "", "rules.ts": "", "shuffle.ts": "" },
    };
    expect((await follow(specifier, project)).id).toBe(id);
  });

  it("give no module the file of its namesake in another folder", async () => {
    const { sources } = await readFolder(scratchFolder({ "src/ai/index.ts": "" }), wanted);
    expect(sources.entries).toEqual({ "src/ai/index": "src/ai/index.ts" });
  });
});
