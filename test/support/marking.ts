import { cpSync } from "node:fs";
import { hashOf } from "../../src/base/hash.js";
import { findClass, saveClass } from "../../src/gradebook/folder/class-file.js";
import { Records } from "../../src/gradebook/folder/records.js";
import { MarkingDesk } from "../../src/marking/desk.js";
import { sampleBook, sampleOutline } from "./book.js";
import { scratchFolder } from "./folders.js";

export const RUBRIC = [
  { id: "style", title: "Style", points: 10 },
  { id: "ideas", title: "Ideas", points: 5 },
];

export const STACK = `export class Stack {
  items = [];
  push(item) {
    this.items[this.items.length] = item;
    return this.items.length;
  }
  size() {
    return this.items.length;
  }
}
`;

export const STARTER = `export class Stack {
  push(item) {
    throw new Error("not written yet");
  }
  size() {
    throw new Error("not written yet");
  }
}
`;

/** A graded folder, made without running anybody's code. A student is an id, or as for sampleBook. */
export async function gradedFolder(students = ["amy", "ben", "cat"], rubric = RUBRIC) {
  const all = students.map((one) => ({
    files: { "Stack.ts": STACK },
    ...(typeof one === "string" ? { id: one } : one),
  }));
  const outline = { ...sampleOutline(undefined, rubric), files: ["Stack"] };
  const { folder, stored } = await sampleBook(all, { outline });
  saveClass(folder, { ...stored, starter: { "Stack.ts": STARTER } });
  for (const { id, files } of all) handIn(folder, id, files);
  return folder;
}

/** Leaves the folder as a regrade of new files does. */
export function handIn(folder, id, files) {
  const [stored, records] = [findClass(folder), new Records(folder)];
  const student = stored.students.find((one) => one.id === id);
  const { basis, graded } = records.get(student.records[0]);
  const [hash, key] = [hashOf(files), hashOf([id, files])];
  const sources = { files, entries: { Stack: Object.keys(files)[0] } };
  records.put(key, { basis: { ...basis, files: hash }, graded, sources });
  Object.assign(student, { files: hash, records: [key] });
  saveClass(folder, stored);
  records.keepOnly(new Set(stored.students.flatMap((one) => one.records)));
}

export function copyOf(folder) {
  const copy = scratchFolder({});
  cpSync(folder, copy, { recursive: true });
  return copy;
}

/** A desk with short ways to act and to look. */
export async function deskAt(folder, marker = "Ann") {
  const desk = await MarkingDesk.open(folder, marker);
  return Object.assign(desk, {
    act: (kind, fields = {}) => desk.perform({ kind, ...fields }),
    points: (id) => desk.entry(id).mark.rubric.map(({ points }) => points),
    comments: (id) => desk.entry(id).marking.comments,
  });
}

export const at = (from, to = from, file = "Stack.ts") => ({ file, from, to });
export const targets = (...ids) => ids.map((student) => ({ student, lines: at(4) }));
