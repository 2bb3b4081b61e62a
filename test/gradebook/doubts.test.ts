import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { attemptOn, GRADER, look, quickCourse, RULES } from "../support/quick-course.js";
import { override } from "../../src/cli/commands/decide.js";
import { mergeCopies } from "../../src/cli/commands/merge.js";
import { report } from "../../src/cli/commands/report.js";
import { mergeRubricSheets } from "../../src/cli/commands/rubric.js";
import { settleTerm } from "../../src/cli/commands/settle-term.js";
import { at, deskAt } from "../support/marking.js";

const ROSTER = "Username\namy\nben\n";
const STYLE = "rubric: { style: 5 }\n";
const reason = "Appeal";
const canvas = (bits, late = "", upload = 1) => ({
  [`ashann_${late}48211_991700${upload}_sum.ts`]: String(bits),
});
const extension = (who, length) => ({ "course.yml": `${RULES}extensions: { ${who}: ${length} }` });

async function finish(course, student, deduction) {
  const desk = await deskAt(course.out);
  const lines = at(1, 1, "sum.ts");
  await desk.act("comment", { student, text: "Untidy.", item: "style", deduction, lines });
  await desk.act("done", { student, done: true });
  await desk.publish();
  return desk;
}

afterEach(() => vi.useRealTimers());

describe("a deadline that is still running", () => {
  it("gives no 0 until a download is read after it", async () => {
    const course = quickCourse({ ...extension("ben", "3 days"), "roster.csv": ROSTER });
    const download = { [attemptOn("amy", 5)]: "15" };
    vi.useFakeTimers({ toFake: ["Date"], now: new Date("2026-10-06") });
    const { marks, said } = await course.grade(download);
    expect(marks).toEqual({ amy: 15, ben: null });
    expect(said).toContain("ben They have until 2026-10-08 20:00 EDT.");
    vi.setSystemTime(new Date("2026-10-10"));
    expect((await look(course.out)).doubts.ben).toBe("not-due");
    expect((await course.grade(download)).marks.ben).toBe(0);
  });

  it("includes the student's late days", async () => {
    const course = quickCourse({ "course.yml": RULES, "roster.csv": ROSTER });
    vi.useFakeTimers({ toFake: ["Date"], now: new Date("2026-10-07") });
    expect((await course.grade({ [attemptOn("amy", 5)]: "15" })).marks.ben).toBe(0);
    course.write({ "term.yml": "lateDays: 3\nassignments: [out]" });
    const { results } = await settleTerm({ file: course.at("term.yml") });
    expect(results.students[1].marks.out).toMatchObject({
      final: null,
      doubts: [{ kind: "not-due" }],
    });
  });
});

describe("work that Canvas flags as late", () => {
  it("has the same doubt in every view until its days are given", async () => {
    const course = quickCourse({ "course.yml": RULES, "term.yml": "assignments: [out]" });
    await course.grade(canvas(15, "LATE_"));
    course.write({ "book.csv": "Student,ID,SIS Login ID,Sum (1)\nAnn Ash,48211,aash,\n" });
    const gradebook = course.at("book.csv");
    const { results, filled } = await report(course.out, { gradebook, allowUnmarked: true });
    const term = await settleTerm({ file: course.at("term.yml"), gradebook });
    const [doubt] = results.students[0].doubts;
    expect(doubt).toMatchObject({ kind: "time", cure: expect.stringContaining("--days-late") });
    expect(term.results.students[0].marks.out.doubts).toEqual([doubt]);
    for (const { bytes } of [filled, term.filled]) expect(String(bytes)).toMatch(/aash,\n$/);
    for (const file of ["grades.csv", "report.html"]) {
      expect(readFileSync(join(course.out, file), "utf8")).toContain(doubt.cure);
    }
    expect(readFileSync(join(course.out, "feedback/48211.txt"), "utf8")).toMatch(
      /No mark yet[^]*Lateness +not known yet/,
    );
    await override(course.out, "48211", { daysLate: 3, reason });
    expect((await look(course.out)).marks).toEqual({ 48211: 12 });
  });

  it("has a final mark where no lateness could change it", async () => {
    const noPenalty = quickCourse({ "course.yml": "due: 2026-10-05 20:00Z" });
    expect((await noPenalty.grade(canvas(15, "LATE_"))).marks).toEqual({ 48211: 15 });
    const course = quickCourse({ "course.yml": RULES });
    expect((await course.grade(canvas(0, "LATE_"))).marks).toEqual({ 48211: 0 });
  });

  it("has an extension taken off the days that were given before it, and only those", async () => {
    const course = quickCourse({ "course.yml": RULES });
    await course.grade(canvas(15, "LATE_"));
    await override(course.out, "48211", { daysLate: 3, reason });
    const markWith = async (length) => (await course.change(extension(48211, length))).marks[48211];
    expect([await markWith("2 days"), await markWith("1 week")]).toEqual([14, 15]);
    expect(await markWith("36 hours")).toBeNull();
    await override(course.out, "48211", { daysLate: 2, reason });
    expect((await look(course.out)).marks[48211]).toBe(13);
    expect((await course.grade(canvas(14, "LATE_", 2))).doubts[48211]).toBe("time");
  });
});

it("withholds the marks that a misspelt extension may be meant for", async () => {
  const course = quickCourse({ ...extension("bne", "3 days"), "roster.csv": ROSTER });
  const download = { [attemptOn("amy", 5)]: "15", [attemptOn("ben", 7)]: "15" };
  expect((await course.grade(download)).marks).toEqual({ amy: 15, ben: null });
  expect((await course.change(extension("ben", "3 days"))).marks).toEqual({ amy: 15, ben: 15 });
});

it("waits for the tournament that a bonus comes from, and keeps its standings in a copy", async () => {
  const course = quickCourse({ "course.yml": "bonus: { standings: s.json, ranks: { 1: 2 } }" });
  expect((await course.grade({ "amy/sum.ts": "15" })).doubts).toEqual({ amy: "no-standings" });
  course.write({ "s.json": '{"formatVersion":1,"standings":[{"id":"amy","rank":1}]}' });
  await report(course.out, {});
  cpSync(course.out, course.at("laptop/out"), { recursive: true });
  expect((await look(course.at("laptop/out"))).marks).toEqual({ amy: 17 });
});

describe("an override", () => {
  const download = { "amy/sum.ts": "0" };

  it("of a part keeps its share when the part's weight changes", async () => {
    const course = quickCourse({ "course.yml": "weights: { Pop: 100 }" });
    await course.grade(download);
    await override(course.out, "amy", { points: 90, part: "Pop", reason });
    expect((await course.change({ "course.yml": "weights: { Pop: 20 }" })).marks.amy).toBe(18);
  });

  it("of a part that is renamed withholds the mark until it is taken back", async () => {
    const course = quickCourse();
    await course.grade(download);
    await override(course.out, "amy", { points: 9, part: "Pop", reason });
    const { marks, said } = await course.grade(download, { ...GRADER, parts: ["Push", "Peek"] });
    expect(marks.amy).toBeNull();
    expect(said).toContain("Pop was set to 9, and is no longer a part.");
    await override(course.out, "amy", { part: "pop", clear: true });
    expect((await look(course.out)).marks.amy).toBe(0);
  });

  it.each([undefined, "Pop"])(
    "of %s outlasts a resubmission, unless that earns more",
    async (part) => {
      const course = quickCourse();
      await course.grade(download);
      await override(course.out, "amy", { points: 6, part, reason });
      expect((await course.grade({ "amy/sum.ts": "4" })).marks.amy).toBe(6);
      expect((await course.grade({ "amy/sum.ts": "8" })).doubts.amy).toBe("outdated-override");
    },
  );

  it("of the mark is withheld when the maximum changes, as a rubric mark is", async () => {
    const course = quickCourse({ "course.yml": STYLE, "sheet.csv": "id,style\nben,4" });
    await course.grade({ ...download, "ben/sum.ts": "1" });
    await override(course.out, "amy", { points: 9, reason });
    await mergeRubricSheets(course.out, [course.at("sheet.csv")], {});
    const { marks, said } = await course.change({ "course.yml": "rubric: { style: 10 }" });
    expect(marks).toEqual({ amy: null, ben: null });
    expect(said).toMatch(/set to 9 \/ 20, and is now out of 25[^]*is 4 \/ 5 in/);
    await mergeRubricSheets(course.out, [course.at("sheet.csv")], {});
    expect((await look(course.out)).marks.ben).toBe(5);
  });
});

describe("of several attempts", () => {
  const attempts = (...rows) =>
    Object.fromEntries(rows.map(([day, bits]) => [attemptOn("amy", day), `${bits} // ${day}`]));

  it.each([
    [
      "the on-time one counts if the late one earns less",
      [
        [5, 14],
        [7, 15],
      ],
      14,
      5,
    ],
    [
      "the on-time one counts in a tie",
      [
        [5, 13],
        [7, 15],
      ],
      13,
      5,
    ],
    [
      "the late one counts if it earns more",
      [
        [5, 12],
        [7, 15],
      ],
      13,
      7,
    ],
    [
      "the best of the late ones counts",
      [
        [5, 1],
        [6, 15],
        [9, 15],
      ],
      14,
      6,
    ],
    [
      "the latest counts up to the deadline",
      [
        [4, 15],
        [5, 3],
        [9, 1],
      ],
      3,
      5,
    ],
  ])("%s", async (_, rows, mark, day) => {
    const { book } = await quickCourse({ "course.yml": RULES }).grade(attempts(...rows));
    expect(book.entries[0].mark.final).toBe(mark);
    expect(book.entries[0].student.submittedAt).toContain(`10-0${day}`);
  });

  it("the latest counts where the course says so, or an extension covers it", async () => {
    const course = quickCourse({ "course.yml": RULES });
    await course.grade(attempts([5, 15], [7, 8]));
    expect((await course.change({ "course.yml": `${RULES}attempts: latest` })).marks.amy).toBe(6);
    expect((await course.change(extension("amy", "2 days"))).marks.amy).toBe(8);
  });

  it("none counts until all that may have been graded", async () => {
    const course = quickCourse({ "course.yml": STYLE });
    await course.grade(attempts([5, 15], [7, 8]));
    expect((await course.change({ "course.yml": RULES })).doubts.amy).toBe("ungraded-attempt");
    expect((await course.grade(attempts([5, 15], [7, 8]))).marks.amy).toBe(15);
  });

  it("the one that a marker finished stays, until it is reopened", async () => {
    const course = quickCourse({ "course.yml": RULES + STYLE });
    await course.grade(attempts([5, 3]));
    const desk = await finish(course, "amy", 1);
    const { marks, said } = await course.grade(attempts([5, 3], [6, 15]));
    expect(marks.amy).toBe(7);
    expect(said).toContain("2026-10-06 19:00 EDT would earn more");
    await desk.act("done", { student: "amy", done: false });
    expect(desk.sourcesOf("amy").files["sum.ts"]).toBe("15 // 6");
  });

  it("one that only an earlier download had still counts, also under a new grader", async () => {
    const course = quickCourse({ "course.yml": RULES });
    await course.grade(canvas(12));
    expect((await course.grade(canvas(3, "LATE_", 2))).marks).toEqual({ 48211: 12 });
    const doubled = { ...GRADER, scale: 2 };
    expect((await course.grade(canvas(3, "LATE_", 2), doubled)).marks).toEqual({ 48211: 24 });
    expect((await course.grade(canvas(15, "LATE_", 3))).doubts).toEqual({ 48211: "time" });
  });

  it("each keeps the days that it was given, where Canvas gives no times", async () => {
    const course = quickCourse({ "course.yml": RULES });
    async function markAfter(download, daysLate) {
      await course.grade(download);
      await override(course.out, "48211", { daysLate, reason });
      return (await look(course.out)).marks[48211];
    }
    await course.grade(canvas(9));
    expect(await markAfter(canvas(15, "LATE_", 2), 7)).toBe(9);
    expect(await markAfter(canvas(15, "LATE_", 2), 1)).toBe(14);
    expect((await course.grade(canvas(4, "LATE_", 3))).marks[48211]).toBe(14);
    expect(await markAfter(canvas(4, "LATE_", 3), 3)).toBe(14);
  });

  it("waiving the late one's penalty never lowers the mark", async () => {
    const course = quickCourse({ "course.yml": RULES });
    await course.grade(attempts([5, 15], [7, 4]));
    await override(course.out, "amy", { daysLate: 0, reason });
    expect((await look(course.out)).marks.amy).toBe(15);
  });

  it("a partner's late one does not displace the group's work", async () => {
    const course = quickCourse({ "course.yml": `${RULES}groups: [[amy, ben]]` });
    const { marks } = await course.grade({
      [attemptOn("amy", 5)]: "15",
      [attemptOn("ben", 7)]: "3",
    });
    expect(marks).toEqual({ amy: 15, ben: 15 });
  });
});

describe("marks from people", () => {
  it("go to a partner who is listed later, and leave with one who is taken out", async () => {
    const course = quickCourse({ "course.yml": STYLE, "roster.csv": ROSTER });
    await course.grade({ "amy/sum.ts": "15" });
    const desk = await finish(course, "amy", 2);
    const paired = await course.change({ "course.yml": `${STYLE}groups: [[amy, ben]]` });
    expect(paired.marks).toEqual({ amy: 18, ben: 18 });
    await desk.act("done", { student: "ben", done: true });
    expect((await course.change({ "course.yml": STYLE })).marks).toEqual({ amy: 18, ben: 0 });
  });

  it("stay with the work when a partner moves to another group", async () => {
    const groups = (pair) => ({ "course.yml": `${STYLE}groups: [[${pair}, cat]]` });
    const course = quickCourse({ ...groups("amy"), "roster.csv": `${ROSTER}cat` });
    await course.grade({ "amy/sum.ts": "15", "ben/sum.ts": "3" });
    await finish(course, "amy", 2);
    await finish(course, "ben", 1);
    const { marks, book } = await course.change(groups("ben"));
    expect(marks).toEqual({ amy: 18, ben: 7, cat: 7 });
    expect(book.entries.map(({ marking }) => marking.comments.length)).toEqual([1, 1, 1]);
  });

  it("are kept for a student who has left, and do not block the sheet", async () => {
    const course = quickCourse({ "course.yml": STYLE, "sheet.csv": "id,style\namy,4\nben,3" });
    const both = { "amy/sum.ts": "15", "ben/sum.ts": "3" };
    await course.grade(both);
    await course.grade({ "amy/sum.ts": "15" });
    const { sheets } = await mergeRubricSheets(course.out, [course.at("sheet.csv")], {});
    expect(sheets[0].notes).toEqual([expect.stringContaining("ben has left the class")]);
    expect((await course.grade(both)).marks).toEqual({ amy: 19, ben: 6 });
  });

  it("wait for another look when the files that they were for are replaced", async () => {
    const course = quickCourse({ "course.yml": STYLE, "sheet.csv": "id,style\namy,4" });
    await course.grade({ "amy/sum.ts": "3" });
    await mergeRubricSheets(course.out, [course.at("sheet.csv")], {});
    expect((await course.grade({ "amy/sum.ts": "15" })).doubts.amy).toBe("another-look");
    await mergeRubricSheets(course.out, [course.at("sheet.csv")], { replace: true });
    expect((await look(course.out)).marks.amy).toBe(19);
  });
});

describe("a file of marking/", () => {
  async function marked() {
    const course = quickCourse({ "course.yml": STYLE });
    await course.grade({ "amy/sum.ts": "15", "ben/sum.ts": "15" });
    await finish(course, "amy", 4);
    const folder = join(course.out, "marking");
    const [first] = readdirSync(folder);
    await override(course.out, "amy", { points: 3, reason });
    return {
      course,
      log: join(
        folder,
        readdirSync(folder).find((name) => name !== first),
      ),
    };
  }

  it("that is empty stops the command, and a merge from its copy", async () => {
    const { course, log } = await marked();
    cpSync(course.out, course.at("whole"), { recursive: true });
    writeFileSync(log, "");
    await expect(look(course.out)).rejects.toThrow(`${log} is empty`);
    await expect(mergeCopies(course.at("whole"), [course.out])).rejects.toThrow("is empty");
  });

  it("that is gone or cut short withholds every mark, until it is back or given up", async () => {
    const { course, log } = await marked();
    const whole = readFileSync(log, "utf8");
    writeFileSync(log, whole.slice(0, -20));
    await report(course.out, {});
    expect((await look(course.out)).doubts.amy).toBe("lost-decisions");
    writeFileSync(log, whole);
    expect((await look(course.out)).marks.amy).toBe(3);
    cpSync(course.out, course.at("whole"), { recursive: true });
    cpSync(course.out, course.at("merged"), { recursive: true });
    rmSync(log.replace(course.out, course.at("merged")));
    await mergeCopies(course.at("merged"), [course.at("whole")]);
    expect((await look(course.at("merged"))).marks.amy).toBe(3);
    rmSync(log);
    expect((await look(course.out)).said).toContain(log);
    await report(course.out, { acceptLoss: true });
    expect((await look(course.out)).marks.amy).toBe(16);
  });
});

describe("a copied folder", () => {
  const OWN = { "course.yml": "weights: { Pop: 47 }", "roster.csv": ROSTER };
  const download = { "amy/sum.ts": "15" };

  it("keeps its own rules beside another course file, or none", async () => {
    const course = quickCourse({ ...OWN, "other/course.yml": "weights: { Pop: 2 }" });
    await course.grade(download);
    for (const place of ["other/out", "bare/out"]) {
      cpSync(course.out, course.at(place), { recursive: true });
      await report(course.at(place), {});
      const { marks, said } = await look(course.at(place));
      expect(marks.amy).toBe(50);
      expect(said).toContain("own copy of the rules");
    }
    await report(course.at("other/out"), { course: course.at("other/course.yml") });
    expect((await look(course.at("other/out"))).marks.amy).toBe(5);
  });

  it("follows edits to a course file that moved with it", async () => {
    const course = quickCourse(OWN);
    await course.grade(download);
    course.write({ "moved/roster.csv": ROSTER });
    for (const name of ["out", "course.yml"])
      renameSync(course.at(name), course.at(`moved/${name}`));
    await report(course.at("moved/out"), {});
    course.write({ "moved/course.yml": "weights: { Pop: 7 }" });
    expect((await look(course.at("moved/out"))).marks.amy).toBe(10);
  });
});
