import { expect, it } from "vitest";
import { readTypeScriptOptions } from "../../../src/source/bundle/tsconfig.js";
import { gradeboxJson } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";
import { classOf, graderWith, inside } from "../../support/stack-project.js";

const config = (compilerOptions, more) => JSON.stringify({ compilerOptions, ...more });
const NEW = config({ target: "ES2022" });
const OLD = config({ target: "ES2020", experimentalDecorators: true });
const read = (root, others) =>
  readTypeScriptOptions(scratchFolder({ "tsconfig.json": root, ...others }), ["src/link"]);

it.each([
  ["{}", {}, [false, false]],
  [NEW, {}, [true, false]],
  [OLD, {}, [false, true]],
  [config({ target: "es6", useDefineForClassFields: true }), {}, [true, false]],
  [config({ target: "ESNext", useDefineForClassFields: false }), {}, [false, false]],
  ['\ufeff// A\n{ "compilerOptions": { /* "// */ "target": "esnext", }, }', {}, [true, false]],
  [config({ target: "ES2023" }, { extends: "./a/old" }), { "a/old.json": OLD }, [true, true]],
  ['{ "extends": ["./a.json", "./b.json"] }', { "a.json": NEW, "b.json": OLD }, [false, true]],
  ['{ "extends": "@a/new" }', { "node_modules/@a/new/tsconfig.json": NEW }, [true, false]],
  [
    '{ "extends": "a/strict" }',
    {
      "node_modules/a/package.json": '{ "exports": { "./strict": "./configs/b.json" } }',
      "node_modules/a/configs/b.json": NEW,
    },
    [true, false],
  ],
  [
    '{ "files": [], "references": [{ "path": "./tools" }, { "path": "./app.json" }] }',
    {
      "tools/tsconfig.json": config({ target: "ES5" }, { include: ["../vite.config.ts"] }),
      "app.json": config({ target: "ES2022" }, { include: ["src"] }),
    },
    [true, false],
  ],
])("reads %s", (root, others, [useDefineForClassFields, experimentalDecorators]) => {
  expect(read(root, others)).toEqual({ useDefineForClassFields, experimentalDecorators });
});

it.each([
  ['{ "extends": "@a/absent" }', /builds on "@a\/absent", which is not there\. Install it/],
  ['{ "extends": "./tsconfig.json" }', /extends itself/],
  ['{ "compilerOptions": ', /tsconfig\.json is not valid JSON/],
])("refuses %s", (root, message) => {
  expect(() => read(root)).toThrow(message);
});

it("compiles students' code, provided modules and tests by the solution's tsconfig", async () => {
  const link = (field) => ({
    "link.ts": `export class Link { ${field}; @((owner, key) => void (owner.marked = key)) m() {} }`,
  });
  const cwd = scratchFolder({
    "hw/grader.ts": graderWith('given: suite("link.test.ts")', 'provided: ["base"],'),
    "hw/starter/base.ts": "export class Base { next?: Base; }",
    ...inside("hw/solution", {
      "tsconfig.json": config({ target: "ES2022", experimentalDecorators: true }),
      ...link("next = undefined"),
      "link.test.ts": `import { Base } from "./base"; import { Link } from "./link";
        class Own { next?: Own; }
        for (const Type of [Link, Base, Own])
          it(Type.name, () => expect(Object.keys(new Type())).toEqual(["next"]));
        it("is marked", () => expect(new Link().marked).toBe("m"));`,
    }),
    ...classOf({ declared: link("next?: Link") }),
  });
  const { students } = await gradeboxJson(["grade", "hw", "class"], { cwd });
  expect(students[0].score).toBe(4);
});
