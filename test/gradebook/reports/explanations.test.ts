import { describe, expect, it } from "vitest";
import { termsOf } from "../../../src/gradebook/marks/explanation.js";
import { classScores } from "../../../src/gradebook/reports/class/figures.js";
import { mistakeGroups } from "../../../src/gradebook/reports/class/mistake-groups.js";
import { renderFeedbackHtml } from "../../../src/gradebook/reports/student/feedback-html.js";
import { renderFeedbackText } from "../../../src/gradebook/reports/student/feedback-text.js";
import { panelsOf } from "../../../src/gradebook/reports/student/panels.js";
import { partFiles } from "../../../src/gradebook/reports/student/part-files.js";
import { describeHistory, remarksOn } from "../../../src/gradebook/wording.js";
import { sampleBook, sampleOutline } from "../../support/book.js";
import { sumCourse } from "../../support/course.js";
import { SUM } from "../../support/sum.js";

/** Expects the sentences in both the text and the page, and returns the two joined. */
function expectFeedback(book, index, sentences) {
  const entry = book.entries[index];
  const { result: student, mark } = entry;
  const feedback = { title: "", student, mark, terms: termsOf(book, entry) };
  const forms = [renderFeedbackText(feedback), renderFeedbackHtml(feedback)];
  const plain = forms.map((form) => form.replaceAll("&quot;", '"'));
  for (const form of plain) for (const sentence of sentences) expect(form).toContain(sentence);
  return plain.join("\n");
}

describe("a mark's reasons", () => {
  const course = `due: 2026-10-31 20:00
timeZone: America/New_York
grace: 15 minutes
late: {penalty: 10%, atMost: 30 points, zeroAfter: 7 days}
extensions: {b: 2 days}
weights: {Push: 30}`;
  const submittedAt = "2026-11-03T17:00:00Z";
  const students = ["a", "b", "c"].map((id) => ({ id, submittedAt, failed: ["c0"] }));
  const decisions = {
    b: { parts: [{ part: "Pop", value: 35, reason: "PRIVATE" }] },
    c: { excused: { reason: "PRIVATE" } },
  };

  it("give the deadline, the rule, an extension, weights and overrides, in the course's zone", async () => {
    const book = await sampleBook(students, { course, decisions });
    const first = expectFeedback(book, 0, [
      "3 days late",
      "Handed in 2026-11-03 12:00 EST. Due 2026-10-31 20:00 EDT, with 15 minutes of grace.",
      "Each day begun costs 10% of the maximum, up to 30 points. Work more than 7 days late earns nothing.",
      "The checks gave 30 / 60, which the course's weights make 15 / 30.",
    ]);
    expect(first).not.toContain("extension");
    const second = expectFeedback(book, 1, [
      "1 day late",
      "Due 2026-11-02 20:00 EST, by an extension from 2026-10-31 20:00 EDT",
      "The checks gave 40 / 40, and the instructor set 35 / 40 in its place.",
    ]);
    expect(second).not.toContain("PRIVATE");

    const decision = { kind: "mark", value: 5, at: "2026-07-01T02:00:00.000Z", replaces: [] };
    expect(describeHistory([decision], book.course.showTime)).toEqual([
      "Mark set to 5 on 2026-06-30 22:00 EDT",
    ]);
  });

  it("hold no lateness for somebody who is excused", async () => {
    const book = await sampleBook(students, { course, decisions });
    expect(expectFeedback(book, 2, ["Excused"])).not.toMatch(/days late|penalty/);
    expect(remarksOn(book.entries[2])).toEqual(["excused"]);
  });
});

describe("work that has no time", () => {
  const course = "due: 2026-10-31 20:00\ntimeZone: UTC\nlate: {penalty: 10%}";

  it.each([
    ["a mark that is withheld", {}, {}, "not known yet"],
    ["an override", {}, { a: { mark: { value: 50, reason: "" } } }, "Late, by an unknown time"],
    ["a score of 0", { failed: ["c0", "c1", "c2"] }, {}, "Late, by an unknown time"],
    ["no word of lateness", { markedLate: undefined }, {}, "not judged"],
  ])('never reads "no penalty", with %s', async (_, fields, decisions, words) => {
    const book = await sampleBook([{ id: "a", markedLate: true, ...fields }], {
      course,
      decisions,
    });
    expect(expectFeedback(book, 0, [words])).not.toContain("no penalty");
  });

  it("costs nothing where Canvas does not call it late", async () => {
    expectFeedback(await sampleBook([{ id: "a" }], { course, layout: "canvas" }), 0, [
      "no penalty",
    ]);
  });
});

it("explains a gradebook's scale, and calls feedback stale when only a deadline has moved", async () => {
  const rules = "due: 2026-10-31 20:00\ntimeZone: UTC\nlate: {penalty: 10%}\n";
  const { run, read, write } = sumCourse({
    "class/a/sum.ts": SUM["sum/solution/sum.ts"],
    "course.yml": rules,
    "roster.csv": "id,name,Submitted at\na,Al,2026-10-30 12:00\n",
    "export.csv": "Student,ID,Sum (1)\nPoints Possible,,7\nAl,a,\n",
  });
  await run("grade sum class --out out --course course.yml --roster roster.csv");
  await run("report out --gradebook export.csv");
  const isStale = () => read("out/report.html").includes("The feedback: run gradebox report");
  expect(read("out/filled-export.csv")).toContain("Al,a,7");
  expect(isStale()).toBe(false);

  write({ "course.yml": `${rules}extensions: {a: 2 days}` });
  const said = await run("grade sum class --out out");
  expect(said).toContain("The feedback: run gradebox report again.");
  expect(said).not.toContain("The filled-in gradebook");
  await run("report out");
  expect(isStale()).toBe(false);
  expect(read("out/feedback/a.txt")).toContain("Due 2026-11-02 20:00 UTC, by an extension");
  for (const form of ["txt", "html"])
    expect(read(`out/feedback/a.${form}`)).toMatch(/In the gradebook.*7 \/ 7/);
});

it("says what a hidden check waits for, by the title that a student may see", async () => {
  const book = await sampleBook([{ id: "a", failed: ["c0"] }]);
  const [failed, hidden] = book.entries[0].result.checks;
  Object.assign(hidden, { status: "skipped", waitsFor: failed.id, message: "SECRET" });
  expect(expectFeedback(book, 0, ['Not tried until "check 0" passes.'])).not.toContain("SECRET");
  Object.assign(failed, { hidden: true, sealedTitle: "test 1" });
  expect(expectFeedback(book, 0, ['Not tried until "test 1" passes.'])).not.toContain("check 0");
});

it("puts a part beside the file that the grader names, and never one that is merely named alike", () => {
  const outline = [
    { id: "a", part: "Push", file: "Stack" },
    { id: "b", part: "Pop" },
  ];
  const called = partFiles(outline, { checks: [] }, { entries: { Stack: "src/mine.js" } });
  const parts = [
    ["Push", []],
    ["Pop", []],
  ];
  const panels = panelsOf(parts, called, ["Pop.ts", "Push.ts", "src/mine.js"]);
  expect(panels.map(({ parts, paths }) => [parts.map(([name]) => name), paths])).toEqual([
    [["Push"], ["src/mine.js"]],
    [["Pop"], []],
    [[], ["Pop.ts", "Push.ts"]],
  ]);
});

it("gives the scores of the parts that were graded, after --only", async () => {
  const book = await sampleBook([{ id: "a", failed: ["c0"] }, { id: "b" }]);
  book.entries[0].result.checks.pop();
  expect(classScores(book)).toEqual({ scores: [100], maxScore: 100, partlyGraded: 1 });
  book.entries[1].result.checks.pop();
  expect(classScores(book)).toEqual({
    scores: [30, 60],
    maxScore: 60,
    only: ["Push"],
    partlyGraded: 0,
  });
});

it("groups mistakes without one student's measurement, and keeps unmet tiers apart", async () => {
  const outline = sampleOutline();
  outline.checks[2].slow = true;
  const student = (id, figure, failed) => ({
    ...{ id, failed },
    failures: {
      c0: { reason: `In ${figure},000 tries, 4 came too often.`, drawing: `${figure}%` },
      c2: { reason: "Not strong yet.", expected: "at least 70%", actual: `${figure}%` },
    },
  });
  const threw = { reason: "It threw.", calls: ["play()"] };
  const { entries } = await sampleBook(
    [
      student("a", 11, ["c0", "c2"]),
      student("b", 22, ["c0", "c2"]),
      student("c", 33, ["c2"]),
      { id: "d", failed: ["c2"], failure: threw },
    ],
    { outline },
  );
  const { mistakes, unmetTiers } = mistakeGroups(
    outline,
    entries.map(({ result }) => result),
  );
  expect(mistakes.map(({ failure }) => failure)).toEqual([
    { reason: "In … tries, 4 came too often." },
    threw,
  ]);
  expect(unmetTiers).toHaveLength(1);
  expect(unmetTiers[0].failure).toEqual({ reason: "Not strong yet.", expected: "at least 70%" });
  expect(unmetTiers[0].students.map(({ actual }) => actual)).toEqual(["11%", "22%", "33%"]);
});

it("shows the line of a group's mistake, or else each student's own", async () => {
  const at = (line) => ({ file: "Push.ts", line, source: "for (;;);" });
  const looped = (line) => ({ reason: "It never ends at this line.", location: at(line) });
  const outline = sampleOutline();
  const { entries } = await sampleBook([
    { id: "a", failed: ["c0", "c2"], failures: { c0: looped(3), c2: looped(9) } },
    { id: "b", failed: ["c0", "c2"], failures: { c0: looped(4), c2: looped(9) } },
  ]);
  const results = entries.map(({ result }) => result);
  const [apart, together] = mistakeGroups(outline, results).mistakes;
  expect(apart.failure.location).toBeUndefined();
  expect(apart.students.map(({ place }) => place)).toEqual(["Push.ts, line 3", "Push.ts, line 4"]);
  expect(together.failure.location).toEqual(at(9));
  expect(together.students).toEqual([{ id: "a" }, { id: "b" }]);
});
