// A mocha suite of several small files, against mocha itself, which runs them all in one process.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../src/base/installation.js";
import type { ClassResults } from "../src/base/results.js";
import { mapInFlight } from "../src/grading/workers/in-flight.js";
import { madeDistinct, studentId, writeClass, writeFiles, type Files } from "./classes.js";
import { measureGradebox, measureNode, scratchFolder, type Figure } from "./measure.js";

const CLASS_SIZE = Number(process.env.GRADEBOX_BENCH_STUDENTS ?? 300);
const TIMED_STUDENTS = Math.min(CLASS_SIZE, 60);
const JOBS = 2;
const PACKAGES = join(packageRoot, "node_modules");

/** Each exercise's code, with the calls and results of its tests. */
const EXERCISES: Record<string, [code: string, ...tests: [args: string, result: string][]]> = {
  sum: ["(all) => all.reduce((a, b) => a + b, 0)", ["[]", "0"], ["[4]", "4"], ["[1, 2, 3]", "6"]],
  reverse: [
    '(text) => [...text].reverse().join("")',
    ['""', '""'],
    ['"ab"', '"ba"'],
    ['"noon"', '"noon"'],
  ],
  isLeap: [
    "(year) => year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0)",
    ["1996", "true"],
    ["1900", "false"],
    ["2000", "true"],
  ],
  unique: ["(all) => [...new Set(all)]", ["[]", "[]"], ["[1, 1]", "[1]"], ["[2, 1, 2]", "[2, 1]"]],
  words: [
    "(text) => text.split(/\\s+/).filter(Boolean)",
    ['""', "[]"],
    ['"a"', '["a"]'],
    ['" a  b"', '["a", "b"]'],
  ],
  tally: [
    "(all) => { const counts = {}; for (const one of all) counts[one] = (counts[one] ?? 0) + 1; return counts; }",
    ["[]", "{}"],
    ['["a"]', "{ a: 1 }"],
    ['["a", "b", "a"]', "{ a: 2, b: 1 }"],
  ],
  gcd: [
    "(a, b) => { while (b !== 0) [a, b] = [b, a % b]; return a; }",
    ["4, 0", "4"],
    ["12, 18", "6"],
    ["7, 5", "1"],
  ],
  chunk: [
    "(all, size) => { const rows = []; for (let at = 0; at < all.length; at += size) rows.push(all.slice(at, at + size)); return rows; }",
    ["[], 2", "[]"],
    ["[1], 2", "[[1]]"],
    ["[1, 2, 3], 2", "[[1, 2], [3]]"],
  ],
};

function filesOf(
  write: (name: string, exercise: (typeof EXERCISES)[string]) => [string, string],
): Files {
  return Object.fromEntries(Object.entries(EXERCISES).map(([name, each]) => write(name, each)));
}

export async function benchMocha(): Promise<Figure[]> {
  const code = filesOf((name, [text]) => [`src/${name}.js`, `export const ${name} = ${text};\n`]);
  const tests = filesOf((name, [, ...calls]) => [
    `test/${name}.js`,
    `import { expect } from "chai";\nimport { ${name} } from "../src/${name}.js";\ndescribe("${name}", () => {\n` +
      calls
        .map(
          ([args, result], at) =>
            `  it("case ${at}", () => { expect(${name}(${args})).to.deep.equal(${result}); });\n`,
        )
        .join("") +
      "});\n",
  ]);
  const manifest = {
    type: "module",
    scripts: { test: "mocha" },
    devDependencies: { chai: "*", mocha: "*" },
  };
  const project = { ...code, ...tests, "package.json": JSON.stringify(manifest) };
  const students = Array.from({ length: CLASS_SIZE }, (_, student) => {
    const slip = student % 3 === 0 && { "src/sum.js": code["src/sum.js"]!.replace(", 0)", ", 1)") };
    return madeDistinct({ ...code, ...slip }, student);
  });
  const course = scratchFolder();
  symlinkSync(PACKAGES, join(course, "node_modules"), "junction");
  writeFiles(join(course, "project"), project);
  await measureGradebox(["new", "hw", "--from", "project"], { cwd: course });

  const folders = students.slice(0, TIMED_STUDENTS).map((files, at) => {
    writeFiles(join(course, studentId(at)), { ...project, ...files });
    return join(course, studentId(at));
  });
  const started = performance.now();
  const passed = await mapInFlight(folders, JOBS, async (cwd) => {
    const args = [join(PACKAGES, "mocha/bin/mocha.js"), "--reporter=json"];
    const { stdout } = await measureNode(args, { cwd, codes: [0, 3] });
    return (JSON.parse(stdout) as { stats: { passes: number } }).stats.passes;
  });
  const mocha = ((performance.now() - started) / 1000) * (CLASS_SIZE / TIMED_STUDENTS);

  const args = ["grade", "hw", writeClass(students), "--jobs", `${JOBS}`, "--json"];
  const { seconds, stdout } = await measureGradebox(args, { cwd: course });
  const graded = (JSON.parse(stdout) as ClassResults).students;
  if (passed.some((count, at) => graded[at]!.score !== count))
    throw new Error("A generated student's score is not mocha's.");
  return [
    {
      name: `${CLASS_SIZE} graded on 8 files, against mocha for each, ${JOBS} at a time`,
      value: mocha / seconds,
      unit: "× faster",
      atLeast: 4,
      detail: `${seconds.toFixed(1)} s against ${mocha.toFixed(1)} s`,
    },
  ];
}
