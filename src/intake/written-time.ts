import { DateTime, Info } from "luxon";
import { headingKey } from "../text/sheet.js";

const LANGUAGES = ["en", "de", "fr", "es", "pt", "it", "nl", "sv", "da", "nb", "fi"];
// File names cannot hold a colon, so "9:26 PM" may be "926 PM" or "9_26 PM".
const CLOCK =
  /(?:^|[\s,T])(\d{1,2})(?:[:_.]| ?h ?)?(\d\d)(?::(\d\d))?\s*(?:([ap])\.?\s?m\.?|uhr)?$/i;

let monthsByName: Map<string, number> | undefined;

function monthNamed(word: string): number | undefined {
  monthsByName ??= new Map(
    LANGUAGES.flatMap((locale) => [
      Info.monthsFormat("long", { locale }),
      Info.months("long", { locale }),
      Info.months("short", { locale }),
    ]).flatMap((names) => names.map((name, index) => [headingKey(name), index + 1] as const)),
  ).set("sept", 9);
  return monthsByName.get(headingKey(word));
}

/** Year, month and day. Undefined where day and month could be either way round. */
function readDate(text: string): number[] | undefined {
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const year = numbers.find((number) => number >= 1000);
  const [first, second, ...rest] = numbers.filter((number) => number !== year);
  if (year === undefined || first === undefined || rest.length > 0) return undefined;
  if (second === undefined) {
    // The last, since a weekday comes first and may look like a month: "mar., 6 oct. 2026".
    const month = (text.match(/\p{L}+/gu) ?? []).map(monthNamed).findLast(Boolean);
    return month ? [year, month, first] : undefined;
  }
  if (numbers[0] === year || second > 12 || first === second) return [year, first, second];
  return first > 12 ? [year, second, first] : undefined;
}

/** A date and time as a course system shows it, as ISO 8601 wall-clock time. It never guesses. */
export function readWrittenTime(written: string): string | undefined {
  const text = written.normalize("NFKC").trim();
  const clock = CLOCK.exec(text);
  const date = clock && readDate(text.slice(0, clock.index));
  if (!date) return undefined;
  const [year, month, day] = date;
  const half = clock[4]?.toLowerCase();
  const hour = half ? (Number(clock[1]) % 12) + (half === "p" ? 12 : 0) : Number(clock[1]);
  const parts = { year, month, day, hour, minute: Number(clock[2]), second: Number(clock[3] ?? 0) };
  const time = DateTime.fromObject(parts, { zone: "utc" });
  return time.toISO({ includeOffset: false, suppressMilliseconds: true }) ?? undefined;
}
