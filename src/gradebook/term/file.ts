import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { messageOf } from "../../base/errors.js";
import { holdsAssignment, packagedId } from "../../grading/assignment/locate.js";
import { openSettings, type Setting } from "../course/setting.js";
import { pathFrom, requireClass } from "../folder/class-file.js";

const FIELDS = ["title", "lateDays", "extraDays", "roster", "staff", "assignments"] as const;
const MOST_DAYS = 365;
const MOST_ASSIGNMENTS = 200;
const LIST = 'a list of the folders that grade wrote to, such as "[hw1, hw2]"';

export interface ListedAssignment {
  /** What the term calls it. No two have the same. */
  name: string;
  folder: string;
  /** The heading of its column in a gradebook. False keeps it out of the gradebook. */
  column?: string | false;
  /** The assignment's id or path. A site takes work only for those that have one. */
  assignment?: string;
  /** The course file that a site grades it with. */
  course?: string;
  setting: Setting;
}

export interface TermFile {
  path: string;
  title: string;
  lateDays: number;
  /** The setting's name says whose they are. */
  extraDays: { setting: Setting; days: number }[];
  roster?: string;
  /** The names of those who get a staff link to the site. */
  staff: string[];
  assignments: ListedAssignment[];
  notes: string[];
}

export function readTermFile(path: string): TermFile {
  const { file, notes } = openSettings(path, "term");
  const fields = file.fields(FIELDS);
  const list = fields.get("assignments") ?? file.fail(`a term needs assignments, ${LIST}.`);
  const [budget, roster] = [fields.get("lateDays"), fields.get("roster")];
  if (roster && !existsSync(beside(path, roster))) {
    roster.fail(`there is no file ${beside(path, roster)}.`);
  }
  const extra = fields.get("extraDays")?.entries() ?? [];
  const staff = fields.get("staff")?.items("a name", 'a list of names, such as "[ann, bo]"') ?? [];
  return {
    path,
    title: fields.get("title")?.text() ?? "Term",
    lateDays: budget ? readDays(budget) : 0,
    extraDays: extra.map((setting) => ({ setting, days: readDays(setting) })),
    roster: roster && beside(path, roster),
    staff: [...new Set(staff.map((setting) => setting.text("a name")))],
    assignments: readAssignments(list, path),
    notes,
  };
}

function readDays(setting: Setting): number {
  const wanted = `a whole number of days up to ${MOST_DAYS}, such as 3`;
  const { amount, unit } = setting.quantity(wanted);
  const isDays = /^(d(ays?)?)?$/.test(unit) && Number.isInteger(amount) && amount <= MOST_DAYS;
  return isDays ? amount : setting.reject(wanted);
}

/** A path in the term file starts from that file, and may have been typed on Windows. */
function beside(termPath: string, setting: Setting): string {
  const path = setting.text("a path").replaceAll("\\", "/");
  return isAbsolute(path) ? path : relative(".", join(dirname(termPath), path)) || ".";
}

function readAssignments(list: Setting, path: string): ListedAssignment[] {
  const items = list.items("an assignment", LIST);
  if (items.length === 0) list.reject(LIST);
  if (items.length > MOST_ASSIGNMENTS) {
    list.fail(`a term may have at most ${MOST_ASSIGNMENTS} assignments.`);
  }
  const listed = items.map((setting) => readAssignment(setting, path));
  refuseRepeats(
    listed,
    ({ folder }) => (existsSync(folder) ? realpathSync.native(folder) : resolve(folder)),
    ({ folder }) => `${folder} is listed already`,
  );

  const usualName = ({ name, folder }: Listed): string => name ?? basename(resolve(folder));
  const named = listed.map((one): ListedAssignment => {
    const isShared = listed.some((other) => other !== one && usualName(other) === usualName(one));
    const name = isShared ? pathFrom(dirname(path), one.folder) : usualName(one);
    return { ...one, name: one.name ?? name };
  });
  refuseRepeats(
    named,
    ({ name }) => name,
    ({ name }) => `the name "${name}" is in use already`,
  );
  return named;
}

type Listed = Omit<ListedAssignment, "name"> & { name?: string };

function readAssignment(setting: Setting, path: string): Listed {
  const fields = setting.isMap
    ? setting.fields(["folder", "name", "column", "assignment", "course"])
    : new Map([["folder", setting]]);
  const given =
    fields.get("folder") ?? setting.fail('an assignment needs a folder, such as "folder: hw1".');
  const folder = beside(path, given);
  const [assignment, course] = [fields.get("assignment"), fields.get("course")];
  if (course && !assignment)
    course.fail('course needs an assignment, such as "assignment: ./my-grader".');
  if (course && !existsSync(beside(path, course)))
    course.fail(`there is no file ${beside(path, course)}.`);
  try {
    // A site makes its own folders.
    if (!assignment) requireClass(folder);
  } catch (error) {
    const isThere = existsSync(folder);
    given.fail(
      isThere
        ? messageOf(error)
        : `there is no folder ${folder}. Give the --out of gradebox grade, as a path from this file.`,
    );
  }
  const column = fields.get("column")?.text();
  return {
    ...{ folder, setting, name: fields.get("name")?.text() },
    assignment: assignment && referenceTo(path, assignment),
    course: course && beside(path, course),
    column: column?.toLowerCase() === "none" ? false : column,
  };
}

/** A built-in assignment's id, or else a path from the term file. */
function referenceTo(termPath: string, setting: Setting): string {
  const path = beside(termPath, setting);
  return packagedId(setting.text()) && !holdsAssignment(path) ? setting.text() : resolve(path);
}

function refuseRepeats<Item extends Listed>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
  describe: (item: Item) => string,
): void {
  const seen = new Map<string, Item>();
  for (const item of items) {
    const earlier = seen.get(keyOf(item));
    if (earlier) item.setting.fail(`${describe(item)}, at ${earlier.setting.place}.`);
    seen.set(keyOf(item), item);
  }
}
