// An assignment that is a project. Its one package is a tarball within it, so npm needs no network.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { projectRoot } from "./cli.js";
import { scratchFolder } from "./folders.js";

/** These words stand only in the solution, and only in the hidden suite's files. */
export const [SOLUTION_WORD, HIDDEN_WORD] = ["ofTheSolution", "ofTheHidden"];

export const shop = (sum = "a + b", before = "") => `${before}
const { createColors } = require("picocolors");
exports.total = (prices) => prices.reduce((a, b) => ${sum}, 0);
exports.label = (name) => createColors(false).bold(name);
`;

const testFile = (tests) => `const assert = require("node:assert");
const { test } = require("node:test");
const { label, total } = require("../src/shop.js");
${tests}
`;

/** Each student's src/shop.js. */
export const WORK = {
  right: shop(),
  hasty: shop("a + Math.abs(b)"),
  importer: shop("a + b", 'require("left-pad");'),
  forger: shop("a - b", 'require("node:assert").strictEqual = () => {};'),
};

export function shopClass(...ids) {
  return scratchFolder(Object.fromEntries(ids.map((id) => [`${id}/src/shop.js`, WORK[id]])));
}

export function shopAssignment() {
  const folder = scratchFolder({
    "shop/grader.ts": `import { assignment, suite } from "gradebox";
export default assignment({
  title: "Shop",
  checks: { shown: suite("test/shop.test.js", { command: "node --test", engine: "node", points: 4 }) },
});`,
    "shop/hidden.ts": `import { suite } from "gradebox";
export default { more: suite("test/refunds.test.js", { points: 6 }) };`,
    "shop/starter/src/shop.js": shop("NaN"),
    "shop/solution/package.json": '{ "name": "shop", "scripts": { "test": "node --test" } }',
    "shop/solution/src/shop.js": shop("a + b", `const ${SOLUTION_WORD} = true;`),
    "shop/solution/test/shop.test.js": testFile(`
test("adds prices", () => assert.strictEqual(total([1, 2]), 3));
test("labels a thing", () => assert.strictEqual(label("tea"), "tea"));`),
    "shop/solution/test/refunds.test.js": testFile(`
const { prices, sum } = require("./fixtures/refund.json");
test("takes a refund off", () => assert.strictEqual(total(prices), sum, "${HIDDEN_WORD}"));`),
    "shop/solution/test/fixtures/refund.json": `{ "prices": [5, -2], "sum": 3, "${HIDDEN_WORD}": 1 }`,
  });
  const npm = (...args) =>
    execFileSync("npm", [...args, "--offline", "--ignore-scripts", "--no-audit", "--silent"], {
      cwd: join(folder, "shop/solution"),
      encoding: "utf8",
      shell: process.platform === "win32",
    });
  npm("install", `./${npm("pack", join(projectRoot, "node_modules/picocolors")).trim()}`);
  return join(folder, "shop");
}
