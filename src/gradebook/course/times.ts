import { DateTime, Duration, Info, type Zone } from "luxon";
import { timeAsWritten, type ShowTime } from "../../base/text/time.js";
import type { Setting } from "./setting.js";

const UNITS = {
  minutes: /^m(in(ute)?s?)?$/,
  hours: /^h((ou)?rs?)?$/,
  days: /^d(ays?)?$/,
  weeks: /^w(eeks?)?$/,
};
const DATE_FORMATS = ["yyyy M d", "d M yyyy", "M d yyyy"].flatMap((format) =>
  ["M", "MMM", "MMMM"].map((month) => format.replace("M", month)),
);
const TIME_FORMATS = ["H:mm", "H:mm:ss", "h:mma", "h:mm:ssa", "ha"];
const TIME_AT_END = /(?:T|\s)(\d{1,2}(?::\d\d){1,2}\s*(?:[ap]m)?|\d{1,2}\s*[ap]m)$/i;

export function readZone(setting: Setting): Zone {
  const wanted = "a time zone's name, such as America/New_York or UTC";
  const name = setting.text(wanted);
  const zone = Info.normalizeZone(name);
  // "EST" is valid but ignores summer time, which is never what a course means.
  const isAbbreviation = !/\/|^(UTC|GMT)/i.test(name);
  return zone.isValid && !isAbbreviation ? zone : setting.reject(wanted);
}

export function timesIn(zone: Zone | undefined): ShowTime {
  if (!zone) return timeAsWritten;
  // Naming a zone is slow, and a class asks for the same deadline once for each student.
  const names = new Map<number, string>();
  return (iso) => {
    const time = DateTime.fromISO(iso, { zone, locale: "en-US" });
    if (!time.isValid) return timeAsWritten(iso);
    if (!names.has(time.offset)) names.set(time.offset, time.offsetNameShort ?? zone.name);
    return `${time.toFormat("yyyy-LL-dd HH:mm")} ${names.get(time.offset)}`;
  };
}

export function isDuration(setting: Setting): boolean {
  return /^\+?[\d.,]+\s*[a-z]*$/i.test(setting.text()) && !/\..*\./.test(setting.text());
}

export function readDuration(setting: Setting): Duration {
  const wanted = "a length of time, such as 15 minutes, 12 hours or 2 days";
  const { amount, unit } = setting.quantity(wanted);
  if (amount === 0) return Duration.fromMillis(0);
  const [name] = Object.entries(UNITS).find(([, spelling]) => spelling.test(unit)) ?? [];
  return name ? Duration.fromObject({ [name]: amount }) : setting.reject(wanted);
}

/** A moment as a person types it. A date alone means 23:59 on that day. */
export function readMoment(setting: Setting, zone: Zone | undefined): DateTime {
  const wanted = "a date and time, such as 2026-10-31 20:00";
  const text = setting.text(wanted);
  if (/\d:\d\d(\.\d+)?\s*(Z|[+-]\d\d(:?\d\d)?)$/.test(text)) {
    const iso = text.replace(/\s+(?=\d)/, "T").replace(/\s/g, "");
    const moment = DateTime.fromISO(iso, { zone, setZone: !zone });
    return moment.isValid ? moment : setting.reject(wanted);
  }
  if (!zone)
    setting.fail(`${setting.name} needs a time zone. Add "timeZone: America/New_York" or yours.`);

  const typedTime = TIME_AT_END.exec(text);
  const dateText = text
    .slice(0, typedTime?.index)
    .replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|\bat$|(?<=\d)(st|nd|rd|th)\b/gi, "")
    .replace(/[\s,./-]+/g, " ")
    .trim();
  const [time] = readings(typedTime?.[1]?.replace(/\s/g, "") ?? "23:59", TIME_FORMATS);
  // Nobody who writes a date with dots puts the month first.
  const [date, ...others] = readings(
    dateText,
    /^\d\d?\.\d/.test(text) ? ["d M yyyy"] : DATE_FORMATS,
  );
  if (!date || !time) setting.reject(wanted);
  const other = others.find((reading) => !reading.equals(date));
  if (other) {
    const choices = `${date.toISODate()} or ${other.toISODate()}`;
    setting.fail(`"${text}" could mean ${choices}. Write the year first, as in those.`);
  }
  const { hour, minute, second } = time;
  return date.set({ hour, minute, second }).setZone(zone, { keepLocalTime: true });
}

function readings(text: string, formats: readonly string[]): DateTime[] {
  return formats
    .map((format) => DateTime.fromFormat(text, format, { zone: "utc", locale: "en-US" }))
    .filter(({ isValid }) => isValid);
}
