import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { UserError } from "../../base/errors.js";
import { readStored, writeStored, type StoredFormat } from "../../base/storage/stored.js";
import { classFromVersion1 } from "../../migrations/class-1.js";
import { classFromVersion2 } from "../../migrations/class-2.js";
import { hashOfFile, Records } from "./records.js";
import { checked } from "./schemas.js";
import { classSchema, type StoredClass } from "./stored-class.js";

function classFormat(folder: string): StoredFormat<StoredClass> {
  const filesOf = (key: string): string | undefined => new Records(folder).find(key)?.basis.files;
  function parse(fields: unknown, version: number): StoredClass | undefined {
    const second = version === 1 ? classFromVersion1(fields) : fields;
    const copy = join(folder, "results", "course.yml");
    const courseText = version <= 2 && existsSync(copy) ? hashOfFile(copy) : undefined;
    return checked(
      classSchema,
      version <= 2 ? classFromVersion2(second, filesOf, courseText) : fields,
    );
  }
  return { version: 3, parse };
}

export function findClass(folder: string): StoredClass | undefined {
  return readStored(join(folder, "class.json"), classFormat(folder));
}

export function requireClass(folder: string): void {
  if (existsSync(join(folder, "class.json"))) return;
  throw new UserError(
    existsSync(join(folder, "results"))
      ? `The grading in ${folder} did not finish. Run the same gradebox grade command to resume it.`
      : `${folder} holds no results. Give the folder that gradebox grade wrote to.`,
  );
}

export function saveClass(folder: string, stored: StoredClass): void {
  writeStored(join(folder, "class.json"), classFormat(folder), stored, { durable: true });
}

/** A path as it is stored: from the output folder, so that both can move together. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}
