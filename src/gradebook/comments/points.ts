import { sumPoints } from "../../base/text/points.js";
import type { RubricItem } from "../../grading/assignment/types.js";
import { standing, subjectOf } from "../decisions/history.js";
import { isSameMarker } from "../decisions/marking.js";
import type { Decision } from "../decisions/types.js";
import type { StoredStudent } from "../folder/stored-class.js";
import { hasAttempt } from "../marks/attempts.js";
import type { Decisions } from "../types.js";
import type { Comment, ItemMarking, CommentContent, Rival, SavedComment } from "./types.js";

/** What a rubric mark from the marking page has in the place of a sheet's name. */
export const PAGE = "gradebox mark";

type RubricDecision = Extract<Decision, { kind: "rubric" }>;

export function marksOn(history: readonly Decision[], item: string): RubricDecision[] {
  return standing(history, { kind: "rubric", item, value: null, file: PAGE }) as RubricDecision[];
}

/**
 * Works out each rubric item's points. A marker who pressed Done gave "the full points less what
 * comments take off", so 10 with comments of 1 and 2 gives 7. A marker may instead have typed a
 * figure. Each such result is an opinion, and an item with two different opinions has no mark.
 * This also sets each comment's `counts`.
 */
export function weighComments(
  rubric: readonly RubricItem[],
  history: readonly Decision[],
  comments: readonly Comment[],
  saved: ReadonlyMap<string, SavedComment>,
): { items: ItemMarking[]; opinions: Decisions["rubric"] } {
  const opinions: Decisions["rubric"] = [];
  const items = rubric.map(({ id: item, points: most }): ItemMarking => {
    const marks = marksOn(history, item).filter(({ value }) => value !== null);
    const following = marks.filter(({ lessComments }) => lessComments);
    const set = marks.filter(({ lessComments }) => !lessComments);
    const deducted = deductedBy(comments, item);
    const fromComments = less(most, deducted);

    const said = marks.map((mark) => {
      const { files } = mark;
      const outOf = mark.lessComments ? most : mark.outOf;
      const value = mark.lessComments ? most : mark.value!;
      const source = sourceOf(mark) + copyOf(mark, marks);
      const views = mark.lessComments
        ? possibleDeductions(mark, source, following, comments, saved)
        : [{ off: 0, source }];
      return views.map(({ off, ...view }) => {
        return { item, points: less(value, off), ...view, files, outOf };
      });
    });
    // The markers' own figures are listed before those that only follow from a disagreement.
    opinions.push(...said.map((views) => views[0]!), ...said.flatMap((views) => views.slice(1)));
    const addsUp = set.every(({ value }) => value === fromComments);
    if (addsUp) for (const comment of countedOnce(comments, item)) comment.counts = true;
    const hasNewerComments =
      !addsUp && set.every(({ overComments = 0 }) => overComments !== deducted);
    const setOn = set.some(({ file }) => file === PAGE) ? "set" : "sheet";
    const source = set.length > 0 ? setOn : following.length > 0 ? "comments" : null;
    return { item, deducted, fromComments, source, hasNewerComments };
  });
  return { items, opinions };
}

function sourceOf({ file, by, mergedFrom }: RubricDecision): string {
  if (file === PAGE) return `${by}'s marking`;
  return mergedFrom && by ? `${by}'s ${file}` : file;
}

/** Tells apart the copies of a folder that were marked on the page under one name. */
function copyOf(mark: RubricDecision, marks: readonly RubricDecision[]): string {
  const namesakes = marks.filter(
    ({ file, by = "" }) => file === PAGE && isSameMarker(by, mark.by ?? ""),
  );
  return mark.file === PAGE && namesakes.length > 1
    ? ` of copy ${namesakes.indexOf(mark) + 1}`
    : "";
}

/** What comments take off a mark, and whose view that is. */
interface Deduction {
  off: number;
  source: string;
  isOfVersion?: true;
}

/**
 * The mark's own marker comes first. There are further views where markers disagree, and the item
 * is then left without a mark.
 */
function possibleDeductions(
  mark: RubricDecision,
  source: string,
  following: readonly RubricDecision[],
  comments: readonly Comment[],
  saved: ReadonlyMap<string, SavedComment>,
): Deduction[] {
  const { item, by = "", sawComments = [] } = mark;
  // Two markers who could not see each other's comments may both have charged for one fault.
  const isAnothers = (comment: Comment): boolean =>
    following.some((other) =>
      isSameMarker(other.by ?? "", by)
        ? other.copy !== mark.copy &&
          (other.copy === comment.copy || other.sawComments?.includes(comment.id))
        : isSameMarker(other.by ?? "", comment.by),
    );
  const seen = comments.filter((one) => sawComments.includes(one.id) || !isAnothers(one));
  const views: Deduction[] = [{ off: deductedBy(seen, item), source }];
  const off = deductedBy(comments, item);
  if (off !== views[0]!.off) views.push({ off, source: "their comments together" });
  // Its text and points are in a file of marking/ that was not copied with the others.
  if (comments.some((one) => one.saved !== undefined && !saved.has(one.saved))) {
    views.push({ off: Infinity, source: "the worst case, as a saved comment is missing" });
  }

  function versions(rivals: Rival[], of: string, isMeant: (one: Comment) => boolean): Deduction[] {
    const all = rivals.map((rival): Deduction => {
      const rivalled = { item: rival.item, deduction: rival.deduction };
      const changed = comments.map((one) => (isMeant(one) ? { ...one, ...rivalled } : one));
      const source = `${rival.by}'s version of ${of}`;
      return { off: deductedBy(changed, item), source, isOfVersion: true };
    });
    return all.some((view) => view.off !== off) ? all : [];
  }
  const disputed = comments.flatMap((comment) => {
    const ofSaved = saved.get(comment.saved ?? "")?.rivals ?? [];
    return [
      ...versions(comment.rivals, "a comment", (one) => one === comment),
      ...versions(ofSaved, "a saved comment", (one) => one.saved === comment.saved),
    ];
  });
  // A figure that rests on one version is that version's, whoever pressed Done.
  return [...views.filter((view) => disputed.every((one) => one.off !== view.off)), ...disputed];
}

function countedOnce(comments: readonly Comment[], item: string): Comment[] {
  const used = new Set<string>();
  return comments.filter((comment) => {
    const key = comment.saved ?? comment.id;
    return costs(comment, item) && !used.has(key) && used.add(key);
  });
}

function costs({ item, deduction = 0 }: CommentContent, wanted: string): boolean {
  return item === wanted && deduction > 0;
}

function deductedBy(comments: readonly Comment[], item: string): number {
  return sumPoints(countedOnce(comments, item).map(({ deduction }) => deduction!));
}

function less(points: number, off: number): number {
  if (off >= points) return 0;
  return off === 0 ? points : sumPoints([points, -off]);
}

/**
 * A student's history, with the rubric marks that their partners were given before they joined the
 * group. Marks from the page are always the whole group's, but a sheet may give a member their own.
 */
export function withPartnersMarks(
  student: StoredStudent,
  own: Decision[],
  partners: readonly Decision[][],
): Decision[] {
  let history = own;
  for (const theirs of partners) {
    const shared = standing(theirs).filter((one) => {
      if (one.kind !== "rubric" && one.kind !== "comment") return false;
      if (!hasAttempt(student, one.files)) return false;
      const ours = history.filter((other) => subjectOf(other) === subjectOf(one));
      const isKnown = ours.some(({ by, at }) => by === one.by && at === one.at);
      return one.file === PAGE ? !isKnown : ours.length === 0;
    });
    history = [...history, ...shared];
  }
  return history;
}
