import { expect, it } from "vitest";
import { packPackages } from "../../../src/source/bundle/packages.js";
import { run, surprises } from "../../checks/suites/project.js";
import { scratchFolder } from "../../support/folders.js";

const HELPER = `export const calls = []
export const note = (...args) => calls.push(String(args[0]))
export default note`;
const IMPORT = `import whole, { calls, note } from './helper.js'\n`;

it.each([
  ["a call of an import", `${IMPORT}const a = 'x'\nnote(a)\nwhole(a)\nexport default calls.length`],
  ["a tagged template", `${IMPORT}note(1)\nnote\`b\`\nexport default calls.length`],
  ["an import amid code", `let a = 1\n${IMPORT}[1].forEach(() => a++)\nexport default a`],
  ["a list of exports", `let a = 1\nexport { a as default }\n(() => a++)()`],
  ["a passed-on module", `let a = 1\nexport * from './helper.js'\n++a\nexport default a`],
  ["a default before a call", `${IMPORT}export default 2\nnote(1)`],
  ["a bare return", `${IMPORT}(() => { return\nnote(1) })()\nexport default calls.length + 2`],
  [
    "branches without braces",
    `${IMPORT}if (calls) note(1)\nelse note(0)\ndo note(2)\nwhile (!calls)\nexport default calls.length`,
  ],
  [
    "a class's fields",
    `${IMPORT}class A { a = note(1)\nb = note(2)\nc }\nexport default new A().b`,
  ],
  ["a default over two lines", `export /* the */\n  default 2`],
])("runs a package without semicolons that has %s", async (_, text) => {
  const folder = scratchFolder({
    "node_modules/bare/package.json": '{ "version": "1.0.0", "type": "module" }',
    "node_modules/bare/index.js": text,
    "node_modules/bare/helper.js": HELPER,
  });
  const around = await packPackages(["bare"], folder);
  const tests = `import two from "bare"; it("is two", () => expect(two).toBe(2));`;
  expect(surprises(await run("vitest", tests, {}, { around }))).toEqual([]);
});
