import { DateTime, Info } from "luxon";
import { headingKey } from "../base/sheets/sheet.js";

const LANGUAGES = ["en", "de", "fr", "es", "pt", "it", "nl", "sv", "da", "nb", "fi"];
// File names cannot hold a colon, so "9:26 PM" may be "926 PM" or "9_26 PM".
const CLOCK = /(?:^|[\s,T])(\d{1,2})(?:[:_.]| ?h ?)?(\d\d)(?::(\d\d))?\s*(?:uhr)?$/i;
// Korean, Chinese and Turkish put the half of the day before the clock.
const MORNING = /(?<!\p{L})(a\.?\s?m|π\.?μ|öö|ص)(?!\p{L})\.?|오전|上午|早上|凌晨|午前/iu;
const AFTERNOON = /(?<!\p{L})(p\.?\s?m|μ\.?μ|ös|م)(?!\p{L})\.?|오후|下午|晚上|午後/iu;

// Looked at only when none of those fits, since each takes a moment to load.
const MORE_LANGUAGES = [
  ...["pl", "cs", "sk", "hu", "ro", "sl", "hr", "sr", "sr-Latn", "bg", "ru", "uk", "el", "tr"],
  ...["lt", "lv", "et", "ca", "gl", "eu", "is", "ga", "cy", "id", "ms", "he", "ar", "hi"],
];

const monthTables = new Map<string[], Map<string, number | undefined>>();

/** A word that is a different month in two languages, as "listopada" is, names none. */
function monthsIn(languages: string[]): Map<string, number | undefined> {
  const known = monthTables.get(languages);
  if (known) return known;
  const months = new Map<string, number | undefined>([["sept", 9]]);
  for (const locale of languages) {
    const lists = (["long", "short"] as const).flatMap((length) => [
      Info.monthsFormat(length, { locale }),
      Info.months(length, { locale }),
    ]);
    for (const [index, name] of lists.flatMap((names) => [...names.entries()])) {
      // Catalan gives "d’octubre", and Hebrew joins "in" to the month.
      const key = headingKey(name.split(/[\s’]/).findLast(Boolean)!);
      for (const form of locale === "he" ? [key, `ב${key}`] : [key]) {
        months.set(
          form,
          months.has(form) && months.get(form) !== index + 1 ? undefined : index + 1,
        );
      }
    }
  }
  monthTables.set(languages, months);
  return months;
}

/** The last, since a weekday comes first and may look like a month: "mar., 6 oct. 2026". */
function monthAmong(words: string[]): number | undefined {
  const last = (languages: string[]): number | undefined =>
    words.map((word) => monthsIn(languages).get(headingKey(word))).findLast(Boolean);
  return last(LANGUAGES) ?? last(MORE_LANGUAGES);
}

export type DayOrder = "day first" | "month first";

/** The order that a date in figures shows, if it does. With dots, the day is always first. */
export function dayOrderIn(written: string): DayOrder | undefined {
  const [, first, mark, second] = /(?<!\d)(\d\d?)([/.-])(\d\d?)\2\d{4}/.exec(written) ?? [];
  if (Number(second) > 12) return "month first";
  return Number(first) > 12 || mark === "." ? "day first" : undefined;
}

/** Year, month and day. Undefined where day and month could be either way round. */
function readDate(text: string, order: DayOrder | undefined): number[] | undefined {
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const year = numbers.find((number) => number >= 1000);
  const [first, second, ...rest] = numbers.filter((number) => number !== year);
  if (year === undefined || first === undefined || rest.length > 0) return undefined;
  if (second === undefined) {
    const month = monthAmong(text.match(/[\p{L}\p{M}]+/gu) ?? []);
    return month ? [year, month, first] : undefined;
  }
  if (numbers[0] === year || second > 12 || first === second) return [year, first, second];
  if (first > 12 || order === "day first") return [year, second, first];
  return order && [year, first, second];
}

/** A date and time as a course system shows it, as ISO 8601 wall-clock time. It never guesses. */
export function readWrittenTime(written: string, order?: DayOrder): string | undefined {
  const whole = written.normalize("NFKC");
  // In German "am" means "on", and comes before the date.
  const fromYear = whole.slice(Math.max(whole.search(/\d{4}/), 0));
  const half = [AFTERNOON, MORNING].find((pattern) => pattern.test(fromYear));
  const text = (half ? whole.replace(half, " ") : whole).trim();
  const clock = CLOCK.exec(text);
  const date = clock && readDate(text.slice(0, clock.index), order);
  if (!date) return undefined;
  const [year, month, day] = date;
  const hour = half ? (Number(clock[1]) % 12) + (half === AFTERNOON ? 12 : 0) : Number(clock[1]);
  const parts = { year, month, day, hour, minute: Number(clock[2]), second: Number(clock[3] ?? 0) };
  const time = DateTime.fromObject(parts, { zone: "utc" });
  return time.toISO({ includeOffset: false, suppressMilliseconds: true }) ?? undefined;
}
