import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { classTableText } from "../../../src/cli/print/class.js";
import { groupMistakes } from "../../../src/gradebook/attention/mistakes.js";
import { assembleBook, marksHash } from "../../../src/gradebook/book.js";
import { fillGradebook } from "../../../src/gradebook/fill/fill.js";
import { renderGradesCsv } from "../../../src/gradebook/reports/grades-csv.js";
import { writeFeedback } from "../../../src/gradebook/reports/student/feedback-files.js";
import { Reviewer } from "../../../src/grading/reviewer.js";
import { attentionOf, sampleBook, sampleOutline } from "../../support/book.js";

async function feedbackOf(book, reveal = false) {
  const reviewer = new Reviewer(book.stored.outline);
  await writeFeedback(book, book.sources.records, reveal, reviewer).finally(() => reviewer.close());
  const folder = join(book.folder, "feedback");
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );
}

const gradesOf = (book) => parse(renderGradesCsv(book), { bom: true, columns: true });

describe("points", () => {
  it("adds ten checks worth 0.1 to exactly 1", async () => {
    const book = await sampleBook([{ id: "a" }], { outline: sampleOutline(Array(10).fill(0.1)) });
    expect(book.entries[0].result.score).toBe(1);
    expect(book.entries[0].mark).toMatchObject({ final: 1, outOf: 1 });
  });

  it("never shows full marks where one tiny check failed", async () => {
    const outline = sampleOutline([0.001, 49.999, 50]);
    const book = await sampleBook([{ id: "a", failed: ["c0"] }], { outline });
    expect(gradesOf(book)[0]).toMatchObject({ score: "99.99", mark: "99.99", Push: "49.99" });
    expect(classTableText(book)).toMatch(/^a +49.99 +50 +99.99 +99.99$/m);
    expect((await feedbackOf(book))["a.txt"]).toContain("99.99 / 100");
  });

  it("has no NaN anywhere when every check is worth 0", async () => {
    const course = "due: 2026-01-01\ntimeZone: UTC\nlate: {penalty: 10%}";
    const students = [
      { id: "a", submittedAt: "2026-02-01T00:00" },
      { id: "b", failed: ["c0"] },
    ];
    const beside = { "export.csv": "Student,ID,HW (1)\nPoints Possible,,10\nA,a,\n" };
    const book = await sampleBook(students, { outline: sampleOutline([0, 0, 0]), course, beside });
    const outputs = [
      renderGradesCsv(book),
      classTableText(book),
      (await fillGradebook(join(book.folder, "export.csv"), book, {})).bytes.toString(),
      ...Object.values(await feedbackOf(book)),
    ];
    for (const output of outputs) expect(output).not.toMatch(/NaN|Infinity/);
    expect(gradesOf(book).map(({ mark }) => mark)).toEqual(["0", "0"]);
  });
});

describe("feedback", () => {
  const location = { file: "Push.ts", line: 1, source: "SECRET" };
  const failure = {
    reason: "SECRET",
    calls: ["SECRET"],
    printed: "SECRET",
    hint: "SECRET",
    location,
  };

  it("holds nothing of a hidden check's failure unless it is revealed", async () => {
    const book = await sampleBook([
      { id: "a", failed: ["c1"], failure, files: { "Push.ts": "x" } },
    ]);
    book.entries[0].result.checks[1].message = "SECRET";
    for (const text of Object.values(await feedbackOf(book)))
      expect(text).not.toMatch(/SECRET|line marked bad/);
    const revealed = await feedbackOf(book, true);
    for (const text of Object.values(revealed)) expect(text).toContain("SECRET");
    expect(revealed["a.html"]).toContain("line marked bad");
  });

  it("holds nothing of another student, nor the reason for an override", async () => {
    const group = ["first", "second"];
    const decisions = { first: { mark: { value: 50, reason: "copied from second" } } };
    const students = group.map((id) => ({ id, group, files: { "Push.ts": `// by ${id}` } }));
    const files = await feedbackOf(await sampleBook(students, { decisions }));
    expect(files["first.html"]).toContain("// by first");
    expect(files["first.txt"]).toMatch(/Mark set by the instructor +50 \/ 100/);
    expect(files["first.html"] + files["first.txt"]).not.toContain("second");
  });

  it("gives each student a file of their own, whatever their id", async () => {
    const ids = ["../up", "Ann", "ann", "a/b", "a:b", "CON", "é".repeat(300)];
    const names = Object.keys(await feedbackOf(await sampleBook(ids.map((id) => ({ id })))));
    expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(2 * ids.length);
    for (const name of names) expect(name).not.toMatch(/[/:]|^\.|^con\./i);
  });
});

describe("what needs attention", () => {
  it("tells who handed in nothing from whose files were not found", async () => {
    const book = await sampleBook([
      { id: "a", status: "missing", absent: true },
      { id: "b", status: "missing" },
    ]);
    expect(attentionOf(book)).toMatch(/^No graded file was found.*: b \nHanded in nothing: a $/);
  });

  it("names a gradebook that is older than the feedback", async () => {
    const { entries, sources } = await sampleBook([{ id: "a" }]);
    sources.stored.written = { feedback: marksHash(entries), gradebook: "older", files: [] };
    expect(attentionOf(assembleBook(sources))).toMatch(/^Now out of date.*filled-in gradebook.*$/);
  });
});

describe("groupMistakes", () => {
  it("groups the same symptom under its smallest example, the largest group first", async () => {
    const threw = (...calls) => ({ reason: `Call ${calls.length} threw.`, calls });
    const wrong = (...calls) => ({ reason: "Wrong.", calls, expected: "1", actual: "2" });
    const { entries } = await sampleBook([
      { id: "a", failed: ["c0"], failure: wrong("pop()") },
      { id: "b", failed: ["c0", "c1"], failure: threw("push(1)", "pop()") },
      { id: "c", failed: ["c0", "c1"], failure: threw("pop()") },
      { id: "e", failed: ["c0"], failure: wrong("peek()") },
      { id: "d", status: "missing" },
    ]);
    const groups = groupMistakes(entries.map(({ result }) => result));
    expect(
      groups.map(({ ids, example, also }) => [ids, example.failure.calls, also.length]),
    ).toEqual([
      [["b", "c"], ["pop()"], 1],
      [["a"], ["pop()"], 0],
      [["e"], ["peek()"], 0],
    ]);
  });
});
