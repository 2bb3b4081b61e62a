import { DateTime } from "luxon";
import type { HandInTime } from "../types.js";
import { dayOrderIn, readWrittenTime, type DayOrder } from "../written-time.js";

// After a clock: "Z", "UTC", "GMT-4", "+02:00" or "-0400". "EST" is left unread, as it is often
// written all year, and "CST" and "IST" each name several zones.
const OFFSET =
  /(?<=\d:\d\d(?:\s*[ap]m)?)\s*(?:Z|UTC|GMT|(?:UTC|GMT)?\s*([+-])(\d\d?)(?::?(\d\d))?)$/i;

// A spreadsheet's own count of days, from 2009 to 2064, with the time as its fraction.
const SERIAL = /^[45]\d{4}[.,]\d{2,}$/;

function fromSerial(days: number): string | undefined {
  const time = DateTime.utc(1899, 12, 30).plus({ seconds: Math.round(days * 86_400) });
  return time.toISO({ includeOffset: false, suppressMilliseconds: true }) ?? undefined;
}

/** Puts a cell into the form that `readWrittenTime` takes, apart from its offset. */
function tidy(cell: string): string {
  return (
    cell
      .normalize("NFKC")
      .replace(/(?<=:\d\d:\d\d)[.,]\d+/, "")
      // Git puts the year after the clock, and a spreadsheet may shorten it.
      .replace(/ (\d\d:\d\d:\d\d) (\d{4})\b/, " $2 $1")
      .replace(/(?<=^\d\d?[/.]\d\d?[/.])\d\d\b/, "20$&")
  );
}

function readTime(cell: string, order: DayOrder | undefined): string | undefined {
  if (SERIAL.test(cell)) return fromSerial(Number(cell.replace(",", ".")));
  const text = tidy(cell);
  const offset = OFFSET.exec(text);
  const time = readWrittenTime(text.slice(0, offset?.index), order);
  if (!time || !offset) return time;
  const [, sign, hours = 0, minutes = 0] = offset;
  const ahead = (sign === "-" ? -1 : 1) * (60 * Number(hours) + Number(minutes));
  const moment = DateTime.fromISO(time, { zone: "utc" }).minus({ minutes: ahead });
  return moment.toISO({ suppressMilliseconds: true }) ?? undefined;
}

/**
 * What reads the times in one column, as ISO 8601: in UTC where they have an offset, and otherwise
 * as wall-clock times. One date such as 10/13/2026 settles the order of day and month for all.
 */
export function timeReader(column: readonly string[]): (cell: string) => HandInTime {
  const [first, rival] = new Set(column.flatMap((cell) => dayOrderIn(tidy(cell)) ?? []));
  const order = rival ? undefined : first;
  return (cell) => {
    if (!/\d\d/.test(cell)) return {};
    const submittedAt = readTime(cell, order);
    if (submittedAt) return { submittedAt };
    const submittedOn = readTime(`${cell} 0:00`, order)?.slice(0, 10);
    if (submittedOn) return { submittedOn };
    return { timeProblem: `The roster's "${cell}" is not a clear time, such as 2026-10-31 20:00.` };
  };
}

/** Every field is there, so that spreading the result over another time replaces all of it. */
export function handInTime(time: HandInTime): HandInTime {
  const { submittedAt, submittedOn, timeProblem, markedLate } = time;
  return { submittedAt, submittedOn, timeProblem, markedLate };
}

/** False where one is a wall-clock time and the other is not, as only a time zone could tell. */
export function isLater(time: string, other: string): boolean {
  return time.endsWith("Z") === other.endsWith("Z") && time > other;
}
