import { join } from "node:path";
import { writeAtomically } from "../src/base/storage/atomic.js";
import { zipOf } from "../src/base/storage/zip.js";
import { inFolder } from "../src/publishing/export/runtime.js";
import { generateClass, studentId, type Files } from "./classes.js";
import { gradeInto, partsOf } from "./grading.js";
import { scratchFolder, type Figure } from "./measure.js";

const ID = "critters";

async function zipClass(students: Files[]): Promise<string> {
  const file = join(scratchFolder(), "class.zip");
  const entries = students.flatMap((files, index) =>
    Object.entries(inFolder(studentId(index), files)),
  );
  writeAtomically(file, await zipOf(Object.fromEntries(entries)));
  return file;
}

export async function benchScale(): Promise<Figure[]> {
  const quick = await partsOf(ID, false);
  const students = generateClass(ID, 3_000);
  const small = await gradeInto(scratchFolder(), ID, await zipClass(students.slice(0, 300)), quick);
  const large = await gradeInto(scratchFolder(), ID, await zipClass(students), quick);
  return [
    {
      name: "A zip of 3,000, against one of 300",
      value: large.seconds / small.seconds,
      unit: "×",
      atMost: 11,
      detail: `${large.seconds.toFixed(0)} s against ${small.seconds.toFixed(1)} s`,
    },
    { name: "Memory of all processes for 3,000", value: large.peakMb, unit: "MB", atMost: 800 },
  ];
}
