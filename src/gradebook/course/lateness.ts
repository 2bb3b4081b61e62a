import { DateTime, type Duration } from "luxon";
import { Directory, soleOf, whyNotFound } from "../../intake/people/directory.js";
import { plural } from "../../text/plural.js";
import type { Deduction, LatePolicy, Rules } from "../rules.js";
import type { Attention, Lateness, Student } from "../types.js";
import type { Setting } from "./setting.js";
import { isDuration, readDuration, readMoment } from "./times.js";

export interface Deadlines {
  due: DateTime;
  grace: Duration | 0;
  unit: Lateness["unit"];
  extensions: { setting: Setting; due: DateTime }[];
}

export function readLatePolicy(setting: Setting): LatePolicy {
  const fields = setting.fields(["penalty", "per", "of", "atMost", "zeroAfter"]);
  const [penalty, atMost, zeroAfter] = [
    fields.get("penalty"),
    fields.get("atMost"),
    fields.get("zeroAfter"),
  ];
  if (!penalty && !zeroAfter) setting.fail('late needs a penalty, such as "penalty: 10%".');
  return {
    penalty: penalty ? readDeduction(penalty) : { amount: 0, unit: "points" },
    per: fields.get("per")?.oneOf(["day", "hour"]) ?? "day",
    of: fields.get("of")?.oneOf(["maximum", "earned"]) ?? "maximum",
    atMost: atMost && readDeduction(atMost),
    zeroAfterDays: zeroAfter && readCutOff(zeroAfter, fields.get("per")),
  };
}

function readCutOff(setting: Setting, per: Setting | undefined): number {
  const days = readDuration(setting).as("days");
  // Lateness is counted in whole periods, so a cut-off inside one could not be kept to.
  const hourly = per?.oneOf(["day", "hour"]) === "hour";
  if (Number.isInteger(hourly ? readDuration(setting).as("hours") : days)) return days;
  return setting.reject(hourly ? "a whole number of hours" : "a whole number of days");
}

function readDeduction(setting: Setting): Deduction {
  const wanted = 'a percentage up to 100% or a number of points, such as "10%" or "5 points"';
  const { amount, unit } = setting.quantity(wanted);
  if (/^(%|percent)$/.test(unit) && amount <= 100) return { amount, unit: "percent" };
  return /^(points?|pts?)$/.test(unit) ? { amount, unit: "points" } : setting.reject(wanted);
}

export function readExtensions(setting: Setting, due: DateTime): Deadlines["extensions"] {
  return setting.entries().map((entry) => {
    const own = isDuration(entry) ? due.plus(readDuration(entry)) : readMoment(entry, due.zone);
    if (!own.isValid || own < due) entry.reject("a length of time, or a time after the due date");
    return { setting: entry, due: own };
  });
}

/** How late a time is, in days by the calendar: one that a clock change makes 25 hours is one. */
function measure(submittedAt: string, due: DateTime, { grace, unit }: Deadlines): Lateness | null {
  const exact = DateTime.fromISO(submittedAt, { zone: due.zone });
  // Work due at 23:59 is on time until that minute ends.
  const handedIn = exact.startOf(due.second === 0 ? "minute" : "second");
  const limit = due.plus(grace);
  if (!(handedIn > limit)) return null;
  return { count: Math.ceil(handedIn.diff(limit, unit).as(unit)), unit };
}

export function judgeLateness(
  deadlines: Deadlines,
  students: readonly Student[],
): Pick<
  Rules,
  "deadline" | "lateness" | "isLateAt" | "lateAfter" | "onTimeAttempts" | "attention"
> {
  const directory = new Directory(students);
  const extended = new Map<string, Deadlines["extensions"][number]>();
  const unused: Attention["items"] = [];
  for (const extension of deadlines.extensions) {
    const { name, place } = extension.setting;
    const found = directory.lookUp(name, name);
    const id = soleOf(found)?.id;
    if (id === undefined) unused.push({ text: `${place}: ${whyNotFound(name, found)}.` });
    else if (!extended.has(id)) extended.set(id, extension);
    else
      extension.setting.fail(
        `${name} already has an extension, at ${extended.get(id)!.setting.place}.`,
      );
  }

  const dueOf = (id: string): DateTime => extended.get(id)?.due ?? deadlines.due;
  const lateness = new Map<string, Lateness>();
  const onTimeAttempts = new Map<string, number>();
  const times = new Map(students.map(({ id, submittedAt }) => [id, submittedAt]));
  const groups: Attention["items"] = [];
  for (const { id, submittedAt, group = [], attemptTimes = [] } of students) {
    const due = dueOf(id);
    const late = submittedAt === undefined ? null : measure(submittedAt, due, deadlines);
    if (!late) continue;
    lateness.set(id, late);
    const onTime = attemptTimes.findIndex((time) => time && !measure(time, due, deadlines));
    if (onTime >= 0) onTimeAttempts.set(id, onTime);
    const favoured = group.filter((member) => (extended.get(member)?.due ?? due) > due);
    if (favoured.length === 0) continue;
    const text = `${plural(late.count, late.unit)} late, but ${favoured.join(", ")} has an extension.`;
    groups.push({ id, text });
  }
  return {
    deadline: {
      due: deadlines.due.toISO()!,
      grace:
        deadlines.grace && deadlines.grace.toMillis() > 0
          ? deadlines.grace.reconfigure({ locale: "en-US" }).toHuman()
          : undefined,
      extensions: new Map([...extended].map(([id, { due }]) => [id, due.toISO()!])),
    },
    lateness,
    isLateAt: (id, time) => measure(time, dueOf(id), deadlines) !== null,
    lateAfter: (id, days) => measure(times.get(id)!, dueOf(id).plus({ days }), deadlines),
    onTimeAttempts,
    attention: [
      { title: "Late groups in which only some members have an extension", items: groups },
      { title: "Extensions that apply to nobody", items: unused },
    ],
  };
}
