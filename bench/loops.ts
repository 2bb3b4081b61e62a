import { generateClass, writeClass, type Files } from "./classes.js";
import { gradeInto, partsOf } from "./grading.js";
import { scratchFolder, type Figure } from "./measure.js";

const CLASS_SIZE = 150;

/** The commonest endless loops: an index that stands still, with and without a list that grows. */
const LOOPING_HELPERS = ["seen++", "merged.push(values[index])"].map(
  (step) => `export function moveAndMergeEqual(values, merge) {
  const merged = [];
  let [index, seen] = [0, 0];
  while (index < values.length) {
    if (values[index] !== null) ${step};
  }
  return merged;
}`,
);

/** Every other part calls this helper, so the one loop is met in check after check. */
function withLoop(files: Files, student: number): Files {
  const others = Object.entries(files).filter(([path]) => !path.startsWith("Game2048Helper."));
  const helper = `${LOOPING_HELPERS[student % LOOPING_HELPERS.length]}\n// ${student}\n`;
  return { ...Object.fromEntries(others), "Game2048Helper.ts": helper };
}

export async function benchLoops(): Promise<Figure[]> {
  const parts = await partsOf("2048", false);
  const students = generateClass("2048", CLASS_SIZE);
  const looping = students.map((files, index) =>
    index % 3 === 0 ? withLoop(files, index) : files,
  );
  const clean = await gradeInto(scratchFolder(), "2048", writeClass(students), parts);
  const slowed = await gradeInto(scratchFolder(), "2048", writeClass(looping), parts);
  return [
    {
      name: "A class in which a third loop, against the same class without",
      value: slowed.seconds / clean.seconds,
      unit: "×",
      atMost: 3,
      detail: `${slowed.seconds.toFixed(1)} s against ${clean.seconds.toFixed(1)} s`,
    },
  ];
}
