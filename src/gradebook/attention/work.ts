import { plural } from "../../base/text/plural.js";
import type { ShowTime } from "../../base/text/time.js";
import type { Concern } from "../../intake/types.js";
import type { BookEntry } from "../book-types.js";
import type { Attempt, StoredClass } from "../folder/stored-class.js";
import type { Attention } from "../types.js";
import { about, general } from "./lists.js";
import { groupMistakes, sharedReason } from "./mistakes.js";

/** A mistake that fewer students than this share may well be chance. */
const LEAST_SHARING = 3;

const CONCERNS: [kind: Concern["kind"], title: string, cure?: string][] = [
  ["language", "Work in another language, which earns nothing"],
  [
    "absent",
    "A graded file is missing, so its parts score 0",
    "If it is only misnamed, rename it in an unpacked copy of the download, and grade that copy.",
  ],
  ["left-out", "A file could not be used"],
  ["guess", "The file to grade was a guess"],
];

/** What in the work itself may make a mark wrong. `open` leaves out the excused and overridden. */
export function workAttention(
  stored: StoredClass,
  open: readonly BookEntry[],
  showTime: ShowTime,
): Attention[] {
  const named = ({ submittedAt, markedLate }: Attempt): string =>
    submittedAt
      ? `The attempt of ${showTime(submittedAt)}`
      : `${markedLate ? "A late" : "The on-time"} attempt`;
  return [
    general(
      "One cause fails most of the class, so look at the grader and the handout",
      sharedCauses(stored, open),
    ),
    ...CONCERNS.map(([kind, title, cure]) => ({
      cure,
      ...about(title, open, ({ student }) => {
        const texts = (student.concerns ?? []).flatMap((one) =>
          one.kind === kind ? one.text : [],
        );
        return texts.length > 0 && texts.join(" ");
      }),
    })),
    about(
      "Ran out of time or memory five times, so later checks had a twentieth of the time",
      open,
      shortenedChecks,
    ),
    about(
      "Matches one of the assignment's own players, and is marked as it is",
      open,
      copiedPlayer,
    ),
    about(
      "A draft that was never submitted, graded as it is",
      open,
      ({ student }) => student.draft,
    ),
    about(
      "Not in this download, so their earlier work stands",
      open,
      ({ student }) => student.kept,
    ),
    about("An earlier attempt counts, as the late one earns no more", open, (entry) => {
      const { student, latest, betterAttempt } = entry;
      return student !== latest && !betterAttempt && `${named(student)} counts.`;
    }),
    {
      ...about(
        "Another attempt would earn more, but the one that was marked stays",
        open,
        ({ betterAttempt }) => betterAttempt && `${named(betterAttempt)} would earn more.`,
      ),
      cure: 'To count it, reopen the student in gradebox mark, or merge a sheet that says "unmarked".',
    },
  ];
}

function shortenedChecks({ result }: BookEntry): string | false {
  const { length } = result.checks.filter(
    ({ failure }) => failure?.cause?.kind === "overran" && failure.cause.isShortened,
  );
  return length > 0 && `${plural(length, "check")} then ran out of time.`;
}

function copiedPlayer({ student: { copiedPlayer: copy } }: BookEntry): string | false {
  return !!copy && `It has ${Math.round(100 * copy.share)}% of the code of "${copy.player}".`;
}

function sharedCauses({ outline }: StoredClass, entries: readonly BookEntry[]): string[] {
  const results = entries.filter(({ student }) => !student.absent).map(({ result }) => result);
  const isMost = (count: number): boolean => count >= LEAST_SHARING && count > results.length / 2;
  const share = (count: number): string => `${count} of ${plural(results.length, "student")}`;
  const missing = results.filter(({ status }) => status === "missing").length;
  if (isMost(missing)) return [`No graded file was found for ${share(missing)}.`];
  // Most of a class is meant to fall short of the top tier of strength.
  const games = new Set(outline.checks.filter(({ slow }) => slow).map(({ id }) => id));
  return groupMistakes(results)
    .filter(({ ids, example }) => isMost(ids.length) && !games.has(example.id))
    .map((mistake) => {
      const { ids, example, rule = example.title } = mistake;
      const [reason] = sharedReason(mistake).split("\n");
      return `${example.part}, ${rule}, fails alike for ${share(ids.length)}: ${reason}`;
    });
}
