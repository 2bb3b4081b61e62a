import { join } from "node:path";
import { hashOf } from "../src/base/hash.js";
import { packageRoot } from "../src/base/installation.js";
import { findClass, saveClass } from "../src/gradebook/folder/class-file.js";
import { publish, withGradedFolder } from "../src/gradebook/folder/open.js";
import { Records } from "../src/gradebook/folder/records.js";
import type { StoredStudent } from "../src/gradebook/folder/stored-class.js";
import { madeDistinct, studentId } from "./classes.js";
import { measureGradebox, scratchFolder } from "./measure.js";

/**
 * An output folder of `size` students, with its class page. The sample class is graded on every
 * check, and each student then gets a sample's results and a copy of its files that is theirs alone.
 */
export async function gradedClass(id: string, size: number): Promise<string> {
  const out = scratchFolder();
  const samples = join(packageRoot, "submissions", id);
  await measureGradebox(["grade", id, samples, "--out", out, "--seed", "1"]);
  const stored = findClass(out)!;
  const records = new Records(out);
  const students = Array.from({ length: size }, (_, index): StoredStudent => {
    const sample = stored.students[index % stored.students.length]!;
    const { basis, graded, sources } = records.get(sample.records[0]!);
    const own = sources && { ...sources, files: madeDistinct(sources.files, index) };
    const key = hashOf([own, index]);
    records.put(key, { basis: { ...basis, files: key }, graded, sources: own });
    const student = studentId(index);
    return {
      ...{ id: student, name: `Sample Student ${index + 1}`, files: key, records: [key] },
      ids: [{ kind: "plain", value: student }],
      concerns: sample.concerns,
    };
  });
  saveClass(out, { ...stored, students });
  await withGradedFolder(out, {}, publish);
  return out;
}
