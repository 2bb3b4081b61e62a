import { join } from "node:path";
import { openClass } from "../../src/intake/class.js";
import { scratchFolder } from "../support/folders.js";

export const wanted = { files: ["Bear", "Lion"], provided: ["critter"] };

/** Opens a class, given its files or its zip, and reads every student. `code` is text by module. */
export async function open(download, roster) {
  const source = Buffer.isBuffer(download)
    ? join(scratchFolder({ "download.zip": download }), "download.zip")
    : scratchFolder(download);
  const options = roster
    ? { roster: join(scratchFolder({ "roster.csv": roster }), "roster.csv") }
    : {};
  const intake = await openClass(source, wanted, options);
  const students = [];
  for (const submission of intake.submissions) {
    const reading = await submission.read();
    const { entries = {}, files } = reading.sources ?? {};
    const code = Object.fromEntries(
      Object.entries(entries).map(([module, path]) => [module, files[path]]),
    );
    students.push({ ...submission, ...reading, code });
  }
  await intake.close();
  return { ...intake, students, ids: students.map(({ id }) => id) };
}
