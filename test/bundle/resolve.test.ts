import fc from "fast-check";
import { expect, it } from "vitest";
import { bundleSubmission } from "../../src/bundle/bundle.js";
import { resolveImport } from "../../src/bundle/resolve.js";

const wanted = { files: ["Stack", "Queue"], provided: ["rules"] };
const sources = {
  files: {
    "src/stack.ts": 'import { x } from "./Util"; export const y = x;',
    "src/util.ts": "",
    "src/lib/index.js": "",
    "src/data.json": "1",
  },
  entries: { Stack: "src/stack.ts" },
  problems: { "src/big.ts": "src/big.ts is too large." },
};
const resolve = (specifier) => resolveImport(specifier, "src/stack.ts", sources, wanted);

it.each([
  ["./util", { kind: "file", path: "src/util.ts" }],
  ["./Util.js", { kind: "file", path: "src/util.ts" }],
  ["./helpers/util", { kind: "file", path: "src/util.ts" }],
  ["./lib", { kind: "file", path: "src/lib/index.js" }],
  ["./data.json", { kind: "file", path: "src/data.json" }],
  ["../Rules.ts", { kind: "provided", name: "rules" }],
  ["./Stack", { kind: "graded", name: "Stack" }],
  ["./Queue", { kind: "graded", name: "Queue" }],
  ["./big", { kind: "nothing", why: 'Cannot import "./big": src/big.ts is too large.' }],
])("resolves %s", (specifier, target) => {
  expect(resolve(specifier)).toEqual(target);
});

it("never leads outside the submission", () => {
  const segments = fc.array(
    fc.constantFrom(".", "..", "src", "util", "etc", "__proto__", "constructor", ""),
    { maxLength: 6 },
  );
  const staysInside = (parts) => {
    const target = resolve(parts.join("/"));
    return target.kind !== "file" || Object.hasOwn(sources.files, target.path);
  };
  fc.assert(fc.property(segments, staysInside), { seed: 1, numRuns: 1000 });
});

it("notes an import that was found by ignoring letter case", async () => {
  const { notes } = await bundleSubmission(sources, wanted);
  expect(notes).toEqual(['src/stack.ts imports "./Util", which was taken to mean src/util.ts.']);
});
