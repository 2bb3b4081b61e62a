// A mistake is a pattern of symptoms: which checks fail, and by which cause.
import type { Failure } from "../../base/failure.js";
import { groupBy } from "../../base/group-by.js";
import { hasWork } from "../../base/has-work.js";
import type { CheckResult, StudentResult } from "../../base/results.js";
import { symptomReader, type Symptom } from "./symptoms.js";

export interface Mistake {
  /** The smallest example among these students'. */
  example: CheckResult;
  ids: string[];
  /** Each of these students' own failure, in the same order. */
  failures: Failure[];
  /** Other checks that all these students fail by this mistake. */
  also: CheckResult[];
  /** The rule of TypeScript's or ESLint's. Each failure then has only that rule's findings. */
  rule?: string;
}

/** One student's symptoms, in the order of the checks. */
type Pattern = Symptom[];

/** Two students who give the same wrong answer to this many checks have the same bug. */
const ENOUGH_SAME_VALUES = 3;

/** Groups students who made the same mistake, the largest group first. */
export function groupMistakes(results: readonly StudentResult[]): Mistake[] {
  const symptomsOf = symptomReader();
  const symptoms = results
    .filter(hasWork)
    .flatMap(({ id, checks }) =>
      checks.flatMap((check) => (check.status === "failed" ? symptomsOf(id, check) : [])),
    );
  const order = new Map(symptoms.map((symptom, index) => [symptom, index]));
  const inOrder = (a: Pattern, b: Pattern): number => order.get(a[0]!)! - order.get(b[0]!)!;
  const mistakes = split(symptoms, ({ scope }) => scope)
    .flatMap((inScope) => separateBugs(split(inScope, ({ student }) => student)))
    .map((patterns) => patterns.sort(inOrder))
    .sort((a, b) => inOrder(a[0]!, b[0]!))
    .map(mistakeOf);
  const byPart = joined(mistakes, ({ example }) => example.part);
  const byFunction = joined(byPart, ({ example, failures: [first] }) =>
    first!.called ? [first!.called.file, first!.called.line] : example.part,
  );
  return byFunction.sort((a, b) => b.ids.length - a.ids.length);
}

/** What exactly the same students share in one place, by one kind of cause, is one thing to explain. */
function joined(mistakes: Mistake[], placeOf: (mistake: Mistake) => unknown): Mistake[] {
  return split(mistakes, (one) =>
    JSON.stringify([one.ids, placeOf(one), one.failures[0]!.cause?.kind, one.rule]),
  ).map(([first, ...rest]) => ({
    ...first!,
    also: [...first!.also, ...rest.flatMap(({ example, also }) => [example, ...also])],
  }));
}

function split<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  return [...groupBy(items, keyOf).values()];
}

function keyOf(pattern: Pattern): string {
  return [...new Set(pattern.map(({ key }) => key))].join("\n");
}

/**
 * Takes each student's pattern, and gives for each bug its students' patterns. Small patterns come
 * first, so that a student with two bugs can be counted with those who have either one.
 */
function separateBugs(patterns: Pattern[]): Pattern[][] {
  const bugs = new Map<string, Pattern[]>();
  for (const alike of split(patterns, keyOf).sort((a, b) => a[0]!.length - b[0]!.length)) {
    const known = [...bugs.values()];
    const pieces = alike.flatMap((pattern) => piecesOf(pattern, known, alike.length > 1));
    for (const [key, same] of groupBy(pieces, keyOf))
      bugs.set(key, [...(bugs.get(key) ?? []), ...same]);
  }
  return [...bugs.values()];
}

/**
 * A pattern is several bugs if known bugs account for all of it. Otherwise it is a bug of its own
 * if several students share it. One student's own mixture is taken apart topic by topic.
 */
function piecesOf(pattern: Pattern, known: Pattern[][], isShared: boolean): Pattern[] {
  const byKey = new Map(pattern.map((symptom) => [symptom.key, symptom]));
  const within = known.flatMap((bug) => {
    if (!bug[0]!.every(({ key }) => byKey.has(key))) return [];
    const piece = bug[0]!.map(({ key }) => byKey.get(key)!);
    const topics = new Set(piece.map(({ topic }) => topic));
    const fillsTopics = pattern.every((one) => !topics.has(one.topic) || piece.includes(one));
    // An unwritten function fails the tests of all its bugs, but seldom with the same values.
    const isSame = ({ key, failure }: Symptom): boolean =>
      answerIn(failure) === answerIn(byKey.get(key)!.failure);
    const sameValues = Math.max(...bug.map((other) => other.filter(isSame).length));
    if (!fillsTopics && 2 * sameValues <= piece.length) return [];
    return { piece, isSure: fillsTopics || sameValues >= ENOUGH_SAME_VALUES };
  });
  const largest = within.filter(({ piece }) =>
    within.every(
      (other) => other.piece === piece || piece.some((one) => !other.piece.includes(one)),
    ),
  );
  const besides = (pieces: Pattern[]): Pattern =>
    pattern.filter((symptom) => !pieces.some((piece) => piece.includes(symptom)));

  const all = largest.map(({ piece }) => piece);
  if (besides(all).length === 0) return all;
  if (isShared) return [pattern];
  const sure = largest.filter(({ isSure }) => isSure).map(({ piece }) => piece);
  return [...sure, ...split(besides(sure), ({ topic }) => topic)];
}

/** Where no one answer was expected, the answer given may be a matter of chance. */
function answerIn({ expected, actual, diff }: Failure): string | undefined {
  return expected === undefined ? diff : actual;
}

function mistakeOf(patterns: Pattern[]): Mistake {
  const firsts = patterns.map(([first]) => first!);
  const { check, failure } = firsts.reduce((a, b) => (sizeOf(b) < sizeOf(a) ? b : a));
  const isFailedByAll = ({ check: { id } }: Symptom): boolean =>
    id !== check.id && patterns.every((pattern) => pattern.some((one) => one.check.id === id));
  return {
    example: { ...check, failure },
    ids: firsts.map(({ student }) => student),
    failures: firsts.map((first) => first.failure),
    also: patterns[0]!.filter(isFailedByAll).map((symptom) => symptom.check),
    rule: failure.findings?.[0]?.rule,
  };
}

function sizeOf({ failure, check }: Symptom): number {
  return failure.calls?.join("").length ?? check.message.length;
}

const WORD = /(?:-(?=\d))?[\p{L}\p{N}_$]+(?:[,.]\d+)*/gu;

/** With more of its words gone than this, a reason no longer reads as a sentence. */
const MOST_ELIDED = 1 / 3;

/** What is true of all of a mistake's students: a reason, with an ellipsis where theirs differ. */
export function sharedReason({ failures }: Mistake): string {
  const reasons = failures.map(({ reason, findings }) => findings?.[0]?.message ?? reason);
  const shortest = reasons.reduce((best, each) => (each.length < best.length ? each : best));
  const words = reasons.map((reason) => new Set(reason.match(WORD)));
  const isShared = (word: string): boolean => words.every((own) => own.has(word));
  const all = shortest.match(WORD) ?? [];
  if (all.filter((word) => !isShared(word)).length > MOST_ELIDED * all.length)
    return `The words differ from student to student. One failure reads: ${shortest}`;
  return shortest
    .replace(WORD, (word) => (isShared(word) ? word : "…"))
    .replace(/…(?:[\s,.]+…)+/g, "…");
}
