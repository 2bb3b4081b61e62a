// Every command as users call it, on a small input and a large one.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../src/base/installation.js";
import {
  generateClass,
  readFiles,
  studentId,
  writeClass,
  writeFiles,
  type Files,
} from "./classes.js";
import { measureGradebox, scratchFolder, type Figure } from "./measure.js";

const CLASS_SIZES = [10, 300];

/** A first lab on loops. Many of its mutants never end. */
const LAB: Record<string, [code: string, ...tests: [args: string, result: string][]]> = {
  digitSum: [
    "(n) { let sum = 0; while (n > 0) { sum += n % 10; n = Math.floor(n / 10); } return sum; }",
    ["0", "0"],
    ["409", "13"],
  ],
  collatz: [
    "(n) { let steps = 0; while (n !== 1) { n = n % 2 === 0 ? n / 2 : 3 * n + 1; steps++; } return steps; }",
    ["1", "0"],
    ["27", "111"],
  ],
  range: [
    "(from, to) { const all = []; for (let n = from; n <= to; n++) all.push(n); return all; }",
    ["2, 1", "[]"],
    ["1, 3", "[1, 2, 3]"],
  ],
  find: [
    "(all, wanted) { let low = 0, high = all.length - 1; while (low <= high) { const middle = (low + high) >> 1; if (all[middle] === wanted) return middle; if (all[middle] < wanted) low = middle + 1; else high = middle - 1; } return -1; }",
    ["[1, 3, 5, 7], 7", "3"],
    ["[1, 3, 5, 7], 2", "-1"],
  ],
  isPrime: [
    "(n) { for (let by = 2; by * by <= n; by++) if (n % by === 0) return false; return n > 1; }",
    ["49", "false"],
    ["97", "true"],
  ],
  backwards: [
    '(text) { let back = ""; for (let at = text.length - 1; at >= 0; at--) back += text[at]; return back; }',
    ['""', '""'],
    ['"abc"', '"cba"'],
  ],
  fibonacci: [
    "(n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }",
    ["1", "1"],
    ["20", "6765"],
  ],
};

function labProject(): Files {
  const exercises = Object.entries(LAB);
  const names = Object.keys(LAB).join(", ");
  const tests = exercises.flatMap(([name, [, ...calls]]) =>
    calls.map(
      ([args, result], at) =>
        `test("${name} ${at}", () => expect(${name}(${args})).toEqual(${result}));\n`,
    ),
  );
  return {
    "package.json": JSON.stringify({ scripts: { test: "jest" }, devDependencies: { jest: "*" } }),
    "lab.js": `${exercises.map(([name, [code]]) => `function ${name}${code}\n`).join("")}module.exports = { ${names} };\n`,
    "lab.test.js": `const { ${names} } = require("./lab");\n${tests.join("")}`,
  };
}

export async function benchCommands(): Promise<Figure[]> {
  const cwd = scratchFolder();
  symlinkSync(join(packageRoot, "node_modules"), join(cwd, "node_modules"), "junction");
  const figures: Figure[] = [];
  async function time(name: string, line: string, ...paths: string[]): Promise<void> {
    const { seconds } = await measureGradebox([...line.split(" "), ...paths], {
      cwd,
      codes: [0, 1],
    });
    figures.push({ name, value: seconds, unit: "s" });
  }

  await time("list", "list");
  await time("init", "init critters kit");
  await time("check, a starter", "check critters kit");
  for (const id of ["critters", "2048", "battleship"]) {
    const solution = join(packageRoot, "graders", id, "solution");
    await time(`check, ${id}'s solution`, `check ${id}`, solution);
    await time(`simulate ${id}`, `simulate ${id}`, solution);
  }
  writeFiles(cwd, { "hello.ts": 'console.log("hello");\n' });
  await time("run", "run hello.ts");

  for (const size of CLASS_SIZES) {
    const source = writeClass(generateClass("critters", size));
    const [out, arena] = [`graded-${size}`, `arena-${size}`];
    const each = (name: string, line: string, ...paths: string[]): Promise<void> =>
      time(`${name}, ${size} students`, line, ...paths);
    await each("grade with strength", `grade --seed 1 --out ${out} critters`, source);
    await each("grade again", `grade --out ${out} critters`, source);
    await each("override", `override ${out} ${studentId(0)} 50 --reason test`);
    await each("excuse", `excuse ${out} ${studentId(1)} --reason test`);
    await each("history", `history ${out}`);
    await each("rubric", `rubric ${out}`);
    await each("report", `report ${out}`);
    writeFiles(join(cwd, "copy", "marking"), readFiles(join(cwd, out, "marking")));
    await each("merge", `merge ${out} copy`);
    writeFiles(cwd, { "term.yml": `assignments: [${out}]\n` });
    await each("term", "term term.yml");
    await each("similarity", "similarity critters", source);
    await each("tournament", `tournament --seed 1 --out ${arena} critters`, source);
    await each("replay", `replay 1 ${arena}`);
  }

  await time("new", "new fresh");
  await time("verify, that assignment", "verify fresh --seed 1");
  const example = (name: string): Files =>
    readFiles(join(packageRoot, "docs", "examples", name, "project"));
  for (const [id, files] of Object.entries({
    lab: labProject(),
    library: example("library"),
    express: example("express"),
  })) {
    writeFiles(join(cwd, `${id}-project`), files);
    await time(`new --from, ${id}`, `new ${id} --from ${id}-project`);
    await time(`check, ${id}`, `check ${id} ${id}-project`);
    await time(`verify, ${id}`, `verify ${id} --seed 1`);
    await time(`export, ${id}`, `export ${id}`);
  }
  return figures;
}
