// What a student reads about their tests. It says what the solution did, and never shows its code.
import type { Failure } from "../../../base/failure.js";
import { plural } from "../../../base/text/plural.js";
import { shorten } from "../../../base/text/shorten.js";
import type { TestResult } from "../types.js";
import type { Catch, Hunt, SetAside } from "./hunt.js";
import { explainNeed, needOf } from "./needs.js";

const MOST_NAMED = 10;
const LONGEST_PIECE = 200;

function brief(text: string): string {
  return shorten(text.replace(/\s+/g, " ").trim(), LONGEST_PIECE);
}

export function nameOfTest({ titles }: TestResult): string {
  return `"${brief(titles.join(" > "))}"`;
}

function explainSetAside({ test, failure, isFlaky }: SetAside, path: string): string {
  const place = test.line === undefined ? path : `${path}:${test.line}`;
  const { reason, expected, actual } = failure;
  const need = explainNeed(failure);
  if (needOf(failure))
    return `Your test ${nameOfTest(test)} (${place}) cannot be run, so it was set aside. ${need} ${brief(reason)}`;
  const why =
    expected !== undefined && actual !== undefined
      ? `It expects ${brief(expected)}, and gets ${brief(actual)}.`
      : brief(reason);
  const fails = isFlaky ? "sometimes fails" : "fails";
  return `Your test ${nameOfTest(test)} (${place}) ${fails} on a right solution, so it was set aside. ${why}${need ? ` ${need}` : ""}`;
}

export function notesOn({ setAside, path }: Hunt): string[] {
  const notes = setAside.slice(0, MOST_NAMED).map((each) => explainSetAside(each, path));
  const more = setAside.length - notes.length;
  return more > 0 ? [...notes, `${plural(more, "more test")} met the same end.`] : notes;
}

export function explainMiss(hunt: Hunt, { onlySometimes }: Catch): Failure {
  const { loadFailure, setAside, sound, path } = hunt;
  if (loadFailure) {
    const { reason, location } = loadFailure;
    const what = needOf(loadFailure) ? "cannot be run." : "does not load with a right solution.";
    const sentences = [`${path} ${what}`, explainNeed(loadFailure), reason];
    return { reason: sentences.filter(Boolean).join(" "), location };
  }
  if (onlySometimes) {
    return {
      reason: `${nameOfTest(onlySometimes)} catches this fault only by chance. Test it with inputs that always show it.`,
    };
  }
  if (sound.length === 0 && setAside.length === 0)
    return { reason: `${path} has no test that runs.` };
  if (sound.length === 0 && setAside.every(({ failure }) => needOf(failure)))
    return { reason: "None of your tests can be run in the sandbox that grades them." };
  if (sound.length === 0) return { reason: "None of your tests passes on a right solution." };
  const others = setAside.length > 0 ? ", apart from any that were set aside" : "";
  return { reason: `A solution with this fault passes all your tests${others}.` };
}
