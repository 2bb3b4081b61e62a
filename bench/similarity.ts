import { join } from "node:path";
import { packageRoot } from "../src/base/installation.js";
import { seededRandom } from "../src/sandbox/values/random.js";
import { readFiles, studentId, writeClass } from "./classes.js";
import { measureGradebox, scratchFolder, type Figure } from "./measure.js";

const STUDENTS = 1000;
const COPIES = 5;
const METHODS = 12;

/** About 120 lines from a small grammar, so that every pair shares many idioms, as in a real class. */
function randomWolf(seed: number, prefix: string): string {
  const random = seededRandom(seed);
  const pick = (...choices: string[]): string => choices[Math.floor(random() * choices.length)]!;
  const field = (): string => `this.${prefix}${pick("A", "B", "C")}`;
  const way = (): string => pick("NORTH", "SOUTH", "EAST", "WEST");
  const term = (): string =>
    pick(field(), pick("1", "2", "4", "10"), "info.getX()", "info.getY()", "Math.random()");
  const sum = (): string =>
    pick(term(), `${term()} ${pick("+", "-", "*", "%")} ${term()}`, `Math.abs(${term()})`);
  const condition = (): string =>
    pick(`${sum()} < ${sum()}`, `info.getNeighbor(${way()}) === "${pick(".", "B", "L", "S")}"`);
  const statement = (): string =>
    pick(
      `if (${condition()}) return ${way()};`,
      `${field()} = ${sum()};`,
      `if (${condition()} && ${condition()}) ${field()}++;`,
    );
  const methods = Array.from({ length: METHODS }, (_, index) => {
    const body = Array.from({ length: 7 }, statement).join("\n    ");
    return `  ${prefix}Plan${index}(info) {\n    ${body}\n    return ${way()};\n  }\n`;
  });
  return `import { NORTH, SOUTH, EAST, WEST } from "./critter";\nexport class Wolf {\n${methods.join("")}}\n`;
}

export async function benchSimilarity(): Promise<Figure[]> {
  const solution = readFiles(join(packageRoot, "graders", "critters", "solution"));
  // The last few students hand in the first few's Wolves under other names.
  const originals = STUDENTS - COPIES;
  const students = Array.from({ length: STUDENTS }, (_, index) => ({
    ...solution,
    "Wolf.ts": randomWolf(index % originals, `own${index}`),
  }));
  const args = ["similarity", "critters", writeClass(students), "--out", scratchFolder(), "--json"];
  const { seconds, peakMb, stdout } = await measureGradebox(args, { memory: true });
  const { pairs } = JSON.parse(stdout) as { pairs: { a: string; b: string }[] };
  const planted = Array.from(
    { length: COPIES },
    (_, index) => `${studentId(index)} ${studentId(originals + index)}`,
  );
  const found = pairs.slice(0, COPIES).filter(({ a, b }) => planted.includes(`${a} ${b}`));
  return [
    {
      name: "Similarity of 1,000 students",
      value: seconds,
      unit: "s",
      atMost: 60,
      detail: `${Math.round(peakMb)} MB at most`,
    },
    {
      name: "Planted copies in the top five",
      value: found.length,
      unit: "pairs",
      atLeast: COPIES,
      detail: `${pairs.length} listed`,
    },
  ];
}
