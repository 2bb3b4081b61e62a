import { DateTime, Duration, type Zone } from "luxon";
import { Directory, soleOf, whyNotFound } from "../../intake/people/directory.js";
import type { HandInTime, TimeSpan, Student } from "../../intake/types.js";
import { general } from "../attention/lists.js";
import type { Attention, Lateness } from "../types.js";
import type { Deadlines } from "./rules.js";
import type { Setting } from "./setting.js";
import { isDuration, readDuration, readMoment } from "./times.js";

/** Every time zone is a whole number of quarter hours from UTC, from -12 to +14 hours. */
const ZONE_OFFSETS = Array.from({ length: 26 * 4 + 1 }, (_, step) => 15 * step - 12 * 60);

export interface DeadlineSettings {
  due: DateTime;
  grace?: Duration;
  unit: Lateness["unit"];
  extensions: Extension[];
  /** The zone of the download's and the roster's times, where the course file names it. */
  downloadZone?: Zone;
  /** The course file says that the assignment has no due date in Moodle. */
  isUndatedInMoodle: boolean;
}

interface Extension {
  setting: Setting;
  due: DateTime;
}

/** What a course file's deadlines need to know of a class. */
export interface Enrolment {
  students: readonly Student[];
  departed?: readonly Student[];
  roster?: unknown;
  worksheetDue?: TimeSpan;
}

export function readExtensions(setting: Setting, due: DateTime): Extension[] {
  return setting.entries().map((entry) => {
    const own = isDuration(entry) ? due.plus(readDuration(entry)) : readMoment(entry, due.zone);
    if (!own.isValid || own < due) entry.reject("a length of time, or a time after the due date");
    return { setting: entry, due: own };
  });
}

export function applyDeadlines(
  settings: DeadlineSettings,
  enrolment: Enrolment,
): { deadlines: Deadlines; attention: Attention } {
  const { due, grace = Duration.fromMillis(0), unit, downloadZone } = settings;
  const { students } = enrolment;
  const worksheetDue = settings.isUndatedInMoodle ? undefined : enrolment.worksheetDue;
  const { extended, strays } = matchExtensions(settings.extensions, enrolment);
  const inSystem = new Map(students.map(({ id, dueInSystem }) => [id, dueInSystem]));
  const shifts = downloadZone ? [0] : possibleShifts(due, { students, worksheetDue });
  const [likeliest = 0] = shifts;

  function momentOf(time: string, shift: number): DateTime {
    const moment = DateTime.fromISO(time, { zone: downloadZone ?? due.zone });
    return moment.setZone(due.zone).minus({ minutes: shift });
  }

  /** Each deadline that the student may have, likeliest first. */
  function duesOf(id: string, shift: number): DateTime[] {
    const [granted, listed] = [extended.get(id)?.due, inSystem.get(id)];
    const { from, to } = worksheetDue ?? {};
    const own = granted ?? due;
    if (listed !== undefined) {
      // The course file may give the whole class more time than Moodle does.
      const isSingledOut = granted === undefined && (listed !== from || listed !== to);
      const moment = momentOf(listed, shift);
      return [isSingledOut ? moment : DateTime.max(moment, own)];
    }
    if (!from || momentOf(from, shift) <= own.plus({ minutes: 1 })) return [own];
    // Moodle gave the class longer. If it calls nobody late, it may instead have no due date.
    return to ? [momentOf(to, shift), momentOf(from, shift)] : [own, momentOf(from, shift)];
  }
  const dueOf = (id: string, shift: number): DateTime => duesOf(id, shift)[0]!;

  /** Days follow the calendar, so one that a clock change makes 25 hours long is still one. */
  function measure(moment: DateTime, deadline: DateTime): Lateness | null {
    // Work due at 23:59 is on time until that minute ends.
    const handedIn = moment.startOf(deadline.second === 0 ? "minute" : "second");
    const limit = deadline.plus(grace);
    if (!(handedIn > limit)) return null;
    return { count: Math.ceil(handedIn.diff(limit, unit).as(unit)), unit };
  }

  const limitOf = (deadline: DateTime): string => deadline.plus(grace).toISO()!;
  const daysFrom = (then: string, now: string): number =>
    momentOf(now, 0).diff(momentOf(then, 0), "days").days;

  const deadlines: Deadlines = {
    terms: {
      due: due.toISO()!,
      grace: grace.toMillis() > 0 ? grace.reconfigure({ locale: "en-US" }).toHuman() : undefined,
      extensions: new Map(
        students.flatMap(({ id }) => {
          const own = dueOf(id, likeliest);
          return +own === +due ? [] : [[id, own.toISO()!]];
        }),
      ),
      momentOf: (time) => momentOf(time, likeliest).toISO()!,
    },
    lateness: (id, time) =>
      shifts.flatMap((shift) =>
        endsOf(time).flatMap((end) => {
          const moment = momentOf(end, shift);
          return duesOf(id, shift).map(
            (own) => (days) => measure(moment, days === 0 ? own : own.plus({ days })),
          );
        }),
      ),
    mayBeLate: (id, time) =>
      endsOf(time).length === 0 ||
      shifts.some((shift) =>
        measure(momentOf(endsOf(time).at(-1)!, shift), DateTime.min(due, dueOf(id, shift))),
      ),
    limitsOf: (id) => ({ usual: limitOf(due), own: limitOf(dueOf(id, likeliest)) }),
    endOf: (id, days) =>
      limitOf(DateTime.max(...shifts.map((shift) => dueOf(id, shift)))!.plus({ days })),
    daysMovedSince(id, then) {
      const { usual, own } = deadlines.limitsOf(id);
      const moved = daysFrom(then?.own ?? usual, own);
      // Nothing says whether the extension came after the decision, or whether a new deadline for
      // the whole class gave more time or only corrected the course file.
      const isUnsure = then === undefined || (then !== null && daysFrom(then.usual, usual) !== 0);
      return [...new Set([Math.ceil(moved), Math.floor(moved), ...(isUnsure ? [0] : [])])];
    },
    trustsMoodle: !settings.isUndatedInMoodle,
    strayExtension: (id) =>
      extended.has(id) ? undefined : strays.find(({ mayBe }) => mayBe(id))?.text,
  };
  const unused = strays.map(({ text }) => text);
  return { deadlines, attention: general("Extensions that apply to nobody", unused) };
}

/** The earliest and the latest moment that a time can stand for. */
function endsOf({ submittedAt, submittedOn }: HandInTime): string[] {
  if (submittedAt) return [submittedAt];
  return submittedOn ? [`${submittedOn}T00:00:00`, `${submittedOn}T23:59:59`] : [];
}

/**
 * By how many minutes a Moodle worksheet's clock may be ahead of the course's, likeliest first.
 * Where its deadline is not the course's, either the zones differ or the deadlines really do.
 */
function possibleShifts(due: DateTime, { students, worksheetDue }: Enrolment): number[] {
  if (!worksheetDue) return [0];
  const minutesAhead = (time: string): number =>
    DateTime.fromISO(time, { zone: due.zone }).diff(due, "minutes").minutes;
  const { from, to } = worksheetDue;
  // The worksheet drops seconds, and 23:59 is as good as midnight.
  const fitting = ZONE_OFFSETS.map((offset) => offset - due.offset).filter(
    (shift) => (!from || shift >= minutesAhead(from) - 1) && (!to || shift <= minutesAhead(to) + 1),
  );
  const listed = new Set(students.flatMap(({ dueInSystem }) => dueInSystem ?? []));
  const agrees = from === to && [...listed].some((time) => minutesAhead(time) === 0);
  if (agrees || fitting.length === 0 || fitting.includes(0)) return [0];
  return fitting.length === 1 ? [fitting[0]!, 0] : [0, fitting[0]!, fitting.at(-1)!];
}

function matchExtensions(
  extensions: readonly Extension[],
  { students, departed = [], roster }: Enrolment,
): {
  extended: Map<string, Extension>;
  strays: { text: string; mayBe: (id: string) => boolean }[];
} {
  const [directory, gone] = [new Directory(students), new Directory(departed)];
  const extended = new Map<string, Extension>();
  const strays = extensions.flatMap((extension) => {
    const { name, place } = extension.setting;
    const found = directory.lookUp(name, name);
    const id = soleOf(found)?.id;
    if (id !== undefined) {
      const rival = extended.get(id)?.setting.place;
      if (rival) extension.setting.fail(`${name} already has an extension, at ${rival}.`);
      extended.set(id, extension);
      return [];
    }
    // Without a roster, a student who has yet to hand in is simply not in the class.
    const isSlip = roster !== undefined && !gone.lookUp(name, name);
    const mayBe = (other: string): boolean =>
      found?.people.some((one) => one.id === other) ?? isSlip;
    return { text: `${place}: ${whyNotFound(name, found)}.`, mayBe };
  });
  return { extended, strays };
}
