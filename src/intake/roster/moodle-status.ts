// The Status cell of a Moodle worksheet is a list, joined by " - ", in the teacher's language:
// "Submitted for grading - 2 hours 10 mins late - Extension granted until: Sunday, 13 December…".
import { DateTime } from "luxon";
import { countEach } from "../../base/count-each.js";
import { compareText } from "../file-names.js";
import type { TimeSpan } from "../types.js";

const STATES = {
  nothing:
    /^(no (submission|attempt|entrega)|keine abgabe|pas de travail|sin entrega|nessun|nenhum|geen|ingen)/i,
  submitted: /^(submitted|zur bewertung abgegeben|remis pour|enviado para|consegnato per)/i,
  reopened: /^(reopened|erneut geöffnet|rouvert|réouvert|reabiert|riapert|reabert|heropend)/i,
  // In most languages a draft alone has a remark in brackets: "Draft (not submitted)".
  draft: /^(draft|entwurf|brouillon|borrador|bozza|rascunho|concept|utkast)|^[^-]*[(（]/i,
};

/** Each unit of "1 day 22 hours", in minutes. */
const UNITS: [RegExp, number][] = [
  [/^(d[aií]|tag|jour|giorn)/i, 24 * 60],
  [/^(h|stund|or[ae]|uu?r|tim)/i, 60],
  [/^min/i, 1],
  [/^se[ckg]/i, 1 / 60],
];

export interface MoodleStatus {
  state?: keyof typeof STATES;
  /** Whether anything follows the state, if only a dash. */
  hasRemarks: boolean;
  /** The state is followed by dashes alone, where Moodle would say "overdue" or "Graded". */
  isBare: boolean;
  /** The part of the cell that holds the date of an extension. */
  extension?: string;
  /** The least and the most minutes that Moodle's words for the lateness can mean. */
  late?: [least: number, most: number];
}

export function readStatus(cell: string): MoodleStatus {
  const states = Object.keys(STATES) as (keyof typeof STATES)[];
  const remarks = cell.split(/\s-(?=\s|$)/).slice(1);
  const lateness = remarks.find((remark) => /\d/.test(remark) && !/\d{4}/.test(remark));
  return {
    state: states.find((state) => STATES[state].test(cell)),
    hasRemarks: remarks.length > 0,
    isBare: remarks.length > 0 && remarks.every((remark) => remark.trim() === ""),
    extension: remarks.find((remark) => /\d{4}/.test(remark))?.trim(),
    late: lateness === undefined ? undefined : readLateness(lateness),
  };
}

/** Moodle gives the two largest units, and drops the rest. */
function readLateness(text: string): [number, number] {
  const terms = [...text.matchAll(/(\d+)\s*(\p{L}+)/gu)].map(([, count, word]) => ({
    count: Number(count),
    unit: UNITS.findIndex(([spelling]) => spelling.test(word!)),
  }));
  if (terms.length === 0 || terms.some(({ unit }) => unit < 0)) return [0, Infinity];
  const least = terms.reduce((sum, { count, unit }) => sum + count * UNITS[unit]![1], 0);
  return [least, least + (UNITS[terms[0]!.unit + 1]?.[1] ?? 0)];
}

interface Row {
  submittedAt?: string;
  status?: MoodleStatus;
  /** The cell under "Due date", which a worksheet has only if somebody has an override. */
  listedDue?: string;
}

/**
 * Where the worksheet puts the usual deadline. A worksheet does not name its time zone, so the
 * course's deadline is compared with this to find out whether the zones may differ.
 */
export function usualDeadline(rows: readonly Row[]): TimeSpan | undefined {
  const counts = countEach(rows.flatMap(({ listedDue }) => listedDue || []));
  const [listed] = [...counts].sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]))[0] ?? [];
  if (listed) return { from: listed, to: listed };

  // Only where statuses carry remarks does the lack of one mean that the work was on time.
  if (!rows.some(({ status }) => status?.hasRemarks)) return undefined;
  const spans = rows.flatMap(({ submittedAt, status }): TimeSpan[] => {
    if (!submittedAt || !status || status.extension) return [];
    if (!status.late) return [{ from: submittedAt }];
    const [to, from] = status.late.map((minutes) => before(submittedAt, minutes));
    return [{ from, to }];
  });
  if (spans.length === 0) return undefined;
  const ends = (end: keyof TimeSpan): string[] => spans.flatMap((span) => span[end] ?? []).sort();
  return { from: ends("from").at(-1), to: ends("to")[0] };
}

function before(time: string, minutes: number): string | undefined {
  if (minutes === Infinity) return undefined;
  const earlier = DateTime.fromISO(time, { zone: "utc" }).minus({ minutes });
  return earlier.startOf("minute").toISO({ includeOffset: false, suppressMilliseconds: true })!;
}
