import { sumPoints } from "../../base/text/points.js";
import type { Outline, RubricItem } from "../../grading/assignment/types.js";
import type { CourseGroup } from "../../intake/people/groups.js";
import { general } from "../attention/lists.js";
import type { CourseFile } from "../folder/remembered.js";
import { pointsOfPart } from "../marks/mark.js";
import { awardBonus, readBonus } from "./bonus.js";
import { applyDeadlines, readExtensions, type Enrolment } from "./deadlines.js";
import { readGroups } from "./groups.js";
import { readHandInRules } from "./hand-in-rules.js";
import { readLatePolicy } from "./late-policy.js";
import type { Rules } from "./rules.js";
import { looseKey, openSettings, type Setting } from "./setting.js";
import { readDuration, readMoment, readZone, timesIn } from "./times.js";

export const COURSE_FIELDS = [
  "due",
  "timeZone",
  "downloadTimeZone",
  "dueInMoodle",
  "grace",
  "late",
  "attempts",
  "opens",
  "closes",
  "attemptsPerDay",
  "ladder",
  "extensions",
  "weights",
  "rubric",
  "bonus",
  "groups",
] as const;

/** Reads and validates a course file, and returns what applies it to a class. */
export function readCourse(
  { path, standings, note }: CourseFile,
  outline: Outline,
): (enrolment: Enrolment) => Rules {
  const { file, notes } = openSettings(path, "course");
  const fields = file.fields(COURSE_FIELDS);
  const read = <Value>(
    name: (typeof COURSE_FIELDS)[number],
    reader: (setting: Setting) => Value,
  ): Value | undefined => (fields.has(name) ? reader(fields.get(name)!) : undefined);

  const zone = read("timeZone", readZone);
  const due = read("due", (setting) => readMoment(setting, zone));
  for (const name of due ? [] : (["grace", "late", "extensions"] as const)) {
    fields.get(name)?.fail(`${name} needs a due date, such as "due: 2026-10-31 20:00".`);
  }
  const late = read("late", readLatePolicy);
  const settings = due && {
    due,
    grace: read("grace", readDuration),
    downloadZone: read("downloadTimeZone", readZone),
    isUndatedInMoodle: read("dueInMoodle", (setting) => setting.oneOf(["none"])) !== undefined,
    unit: late?.per ?? "day",
    extensions: read("extensions", (setting) => readExtensions(setting, due)) ?? [],
  };
  const weights = read("weights", (setting) => readWeights(setting, outline)) ?? new Map();
  const rubric = read("rubric", (setting) => readRubric(setting, outline)) ?? outline.rubric;
  const bonus = read("bonus", (setting) => readBonus(setting, path, standings));
  const attempts: Rules["attempts"] =
    read("attempts", (setting) => setting.oneOf(["best", "latest"] as const)) ?? "best";
  const handInFor = readHandInRules(fields, due, zone);

  return (enrolment) => {
    const applied = settings && applyDeadlines(settings, enrolment);
    const awarded = bonus && awardBonus(bonus, enrolment.students);
    return {
      ...{ weights, rubric, late, attempts },
      deadlines: applied?.deadlines,
      handIn: handInFor(applied?.deadlines),
      showTime: timesIn(zone ?? due?.zone),
      bonus: awarded?.bonus ?? new Map(),
      standings: bonus && { path: bonus.path, exists: bonus.standings !== undefined },
      attention: [
        ...[applied, awarded].flatMap((one) => one?.attention ?? []),
        general("About the course file", note ? [note, ...notes] : notes),
      ],
    };
  };
}

/** The groups are read apart from the rules, since they settle who is in the class. */
export function readCourseGroups(path: string): CourseGroup[] {
  const setting = openSettings(path, "course").file.fields(COURSE_FIELDS).get("groups");
  return setting ? readGroups(setting) : [];
}

/** A weight is the points that a part is worth, or its percentage of all the checks' points. */
function readWeights(setting: Setting, outline: Outline): Map<string, number> {
  const total = sumPoints(outline.checks.map(({ points }) => points));
  const weights = new Map<string, number>();
  let hasPercentages = false;
  for (const [part, entry] of setting.fields(outline.parts)) {
    const { amount, unit } = entry.quantity("a number of points or a percentage");
    const weight = unit === "%" ? sumPoints([(amount * total) / 100]) : entry.points();
    if (weight > 0 && pointsOfPart(outline, part) === 0) {
      entry.fail(`${part} has no checks that are worth points, so it cannot be given weight.`);
    }
    hasPercentages ||= unit === "%";
    weights.set(part, weight);
  }
  const sum = sumPoints(
    outline.parts.map((part) => weights.get(part) ?? pointsOfPart(outline, part)),
  );
  if (hasPercentages && sum !== total) {
    const share = sumPoints([(100 * sum) / total]);
    setting.fail(`the weights of ${outline.parts.join(", ")} come to ${share}%, not 100%.`);
  }
  return weights;
}

/** Adds to the assignment's own items, replaces one of the same id, and drops one set to none. */
function readRubric(setting: Setting, outline: Outline): RubricItem[] {
  const isNone = (value: Setting): boolean => !value.isMap && /^none$/i.test(value.text());
  if (!setting.isMap)
    return isNone(setting) ? [] : setting.reject('"none" or lines like "style: 5"');
  const items = new Map(outline.rubric.map((item) => [looseKey(item.id), item]));
  for (const entry of setting.entries()) {
    const key = looseKey(entry.name);
    const known = items.get(key);
    if (isNone(entry)) {
      const ids = outline.rubric.map(({ id }) => id).join(", ") || "none";
      if (!items.delete(key))
        entry.fail(`there is no item "${entry.name}". The items are: ${ids}.`);
      continue;
    }
    const fields = entry.isMap ? entry.fields(["title", "points"]) : new Map([["points", entry]]);
    items.set(key, {
      id: known?.id ?? entry.name,
      title: fields.get("title")?.text() ?? known?.title ?? entry.name,
      points:
        fields.get("points")?.points() ??
        known?.points ??
        entry.fail(`${entry.name} needs points.`),
    });
  }
  return [...items.values()];
}
