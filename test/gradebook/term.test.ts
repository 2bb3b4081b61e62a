import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { excuse, override } from "../../src/cli/commands/decide.js";
import { report } from "../../src/cli/commands/report.js";
import { termText } from "../../src/cli/print/term.js";
import { chargeLateness, timingOf } from "../../src/gradebook/marks/penalty.js";
import { projectRoot } from "../support/cli.js";
import { attempts, dueOn, quickTerm } from "../support/term.js";

const TERM = "lateDays: 3\nassignments: [hw2, hw1]\n";

/** Each row is `[login, day, score]` in the first assignment. All are two days late in the second. */
async function twoAssignments(rows, course = dueOn("05")) {
  const own = quickTerm();
  await own.grade("hw1", attempts(...rows), { course });
  const logins = [...new Set(rows.map(([login]) => login))];
  await own.grade("hw2", attempts(...logins.map((login) => [login, "22"])), {
    course: dueOn("20"),
  });
  return own;
}

describe("late days", () => {
  it("go in the order of the deadlines, and never where they buy nothing", async () => {
    const rows = [
      ["late", "07"],
      ["prompt", "05"],
      ["saved", "11"],
      ["lost", "15"],
      ["zero", "07", 0],
      ["excused", "07"],
      ["set", "07"],
      ["extended", "08"],
      ["extra", "08"],
      ["after", "25"],
    ];
    const extensions = "extensions:\n  extended: 2 days\n  after: 2026-10-23 20:00\n";
    const own = await twoAssignments(rows, dueOn("05", "  zeroAfter: 4 days\n", extensions));
    await excuse(own.at("hw1"), "excused", { reason: "ill" });
    await override(own.at("hw1"), "set", { points: 40, reason: "agreed" });
    const text = `${TERM}extraDays:\n  extra: 2\n  nobody: 1\n`;
    const first = await own.term(text);
    expect(first.rows).toEqual({
      late: [50, 49, 0],
      prompt: [50, 50, 1],
      saved: [47, 48, 0],
      lost: [0, 50, 1],
      zero: [0, 50, 1],
      excused: [null, 50, 1],
      set: [40, 50, 1],
      extended: [50, 50, 0],
      extra: [50, 50, 0],
      after: [49, 50, 0],
    });
    expect(first.said).toMatch(/line 5: no student has the id or name "nobody"/);
    expect(first.students.find(({ id }) => id === "excused")).toMatchObject({
      total: 50,
      outOf: 63,
    });

    const files = ["hw1/grades.csv", "hw2/late-days.json", "gradebox-out/term/term.html"];
    const written = files.map(own.read);
    expect((await own.term(text)).results).toEqual(first.results);
    expect(files.map(own.read)).toEqual(written);
  });

  it("count after the grace, and cover an hourly penalty by the calendar", async () => {
    const own = quickTerm();
    const download = {
      "HW_graced_attempt_2026-10-31-20-10-00_sum.ts": "50",
      "HW_hours_attempt_2026-10-31-23-00-00_sum.ts": "50",
      // The clocks go back that night, so this is 25 hours late and still within one day.
      "HW_shift_attempt_2026-11-01-20-00-00_sum.ts": "50",
      "HW_beyond_attempt_2026-11-01-22-00-00_sum.ts": "50",
    };
    await own.grade("hw1", download, { course: dueOn("31", "  per: hour\n", "grace: 15 min\n") });
    await own.grade("free", attempts(["hours", "01"]));
    const { rows, said } = await own.term("lateDays: 1\nassignments: [free, hw1]");
    expect(rows).toEqual({
      graced: [50, null, 1],
      hours: [50, 50, 0],
      shift: [50, null, 0],
      beyond: [48, null, 0],
    });
    expect(said).toMatch(/Not in the assignment, so given no mark.*free: beyond, graced, shift/);
    expect(own.read("gradebox-out/term/term.csv")).toContain(
      "beyond,beyond,48,,,126,1,0,final,1,2,unlisted,0,\n",
    );
  });

  it("are held for work whose mark is not known, which is never 0", async () => {
    const own = quickTerm();
    const download = { "HW_aash_attempt_2026-10-07-19-00-00_work.zip": "damaged" };
    await own.grade("hw1", download, { course: dueOn("05"), roster: "Username\naash\nbbirch" });
    const { students } = await own.term("lateDays: 3\nassignments: [hw1]");
    expect(students).toMatchObject([
      { total: null, marks: { hw1: { status: "incomplete", final: null, lateDaysUsed: 2 } } },
      { total: 0, lateDaysLeft: 3 },
    ]);
  });

  it("come from each member's own budget, and go on no later attempt that earns the same", async () => {
    const own = quickTerm();
    await own.grade("hw1", attempts(["aash", "08"], ["bo", "05"], ["cy", "05"], ["cy", "06"]), {
      course: dueOn("05"),
    });
    await own.grade("hw2", attempts(["aash", "22"], ["cy", "20"]), {
      course: dueOn("20", "", "groups: [[aash, bo]]"),
    });
    const { rows } = await own.term(TERM);
    expect(rows).toEqual({ aash: [50, 48, 0], bo: [50, 50, 1], cy: [50, 50, 3] });
  });

  it("go on a later attempt that earns more with them", async () => {
    const own = await twoAssignments([
      ["aash", "05", 49],
      ["aash", "07", 50],
    ]);
    expect((await own.open("hw1")).marks).toEqual({ aash: 49 });
    expect((await own.term(TERM)).students[0].marks.hw1).toMatchObject({
      final: 50,
      lateDaysUsed: 2,
    });
  });

  it("are not spent on later work while it is not known how late earlier work was", async () => {
    const own = quickTerm();
    const roster = "Student,ID,SIS Login ID\nAnn Ash,48211,aash";
    await own.grade(
      "hw1",
      { "ashann_LATE_48211_9917001_sum.ts": "50" },
      { course: dueOn("05"), roster },
    );
    await own.grade("hw2", attempts(["aash", "22"]), { course: dueOn("20") });
    expect((await own.term(TERM)).rows).toEqual({ aash: [null, null, 1] });
    expect((await own.open("hw2")).said).toContain("not known how many they need for hw1");
    await override(own.at("hw1"), "aash", { daysLate: 2, reason: "Monday" });
    expect((await own.term(TERM)).rows).toEqual({ aash: [50, 49, 0] });
  });

  it("are the fewest that give the smallest penalty", () => {
    const small = fc.nat(12);
    fc.assert(
      fc.property(small, small, small, small, small, (days, available, cap, cutOff, earned) => {
        const late = {
          ...{ penalty: { amount: 1, unit: "points" }, atMost: { amount: cap, unit: "points" } },
          ...{ per: "day", of: "maximum", zeroAfterDays: cutOff },
        };
        const charge = (value, allowance) => {
          const timing = timingOf("a", {}, { value }, {}, false);
          const worth = { earned, atBest: earned, outOf: 12 };
          return chargeLateness(timing, worth, late, allowance).charge;
        };
        const costs = Array.from({ length: available + 1 }, (_, used) => {
          return charge(days - used).latePenalty;
        });
        const { lateDays, latePenalty } = charge(days, { available });
        expect(latePenalty).toBe(Math.min(...costs));
        expect(lateDays?.used ?? 0).toBe(costs.indexOf(latePenalty));
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe("an assignment in a term", () => {
  it("honours the budget in its feedback and gradebook, and says when the term is behind", async () => {
    const own = await twoAssignments([["aash", "07"]]);
    await report(own.at("hw1"), {});
    expect((await own.term(TERM)).said).toMatch(/The feedback in .*hw1: run gradebox report/);
    own.write({ "book.csv": "Username,Sum [Total Pts: 63] |1\naash,\n" });
    const { filled } = await report(own.at("hw1"), { gradebook: own.at("book.csv") });
    expect(filled.bytes.toString()).toContain("aash,50");
    expect(own.read("hw1/feedback/aash.txt")).toMatch(/2 days late, 2 late days used.*no penalty/);
    expect((await own.open("hw2")).said).toBe("");

    const regraded = await own.grade("hw1", attempts(["aash", "07", 60]), { course: dueOn("05") });
    expect(regraded.marks).toEqual({ aash: 60 });
    expect(regraded.said).toMatch(/have older marks: +Run gradebox term/);
    expect((await own.open("hw2")).said).toBe("");

    await excuse(own.at("hw1"), "aash", { reason: "ill" });
    expect((await own.open("hw1")).said).toMatch(/The late days needed here have changed/);
    const behind = await own.open("hw2");
    expect(behind.marks).toEqual({ aash: null });
    expect(behind.said).toMatch(/The late days needed in .*hw1 have changed/);
    await own.term(TERM);
    expect(await own.open("hw2")).toMatchObject({ marks: { aash: 50 }, said: "" });

    own.write({ "hw1/course.yml": dueOn("06") });
    expect((await own.open("hw2")).said).toMatch(/course.yml has changed/);
    rmSync(own.at("term.yml"));
    expect(await own.open("hw2")).toMatchObject({
      marks: { aash: 50 },
      said: expect.stringMatching(/term file is gone/),
    });
  });

  it("has the faults of its course file listed, and its extensions remarked on", async () => {
    const own = await twoAssignments([["aash", "07"]]);
    const slips = "extensions: { aahs: 1 day, aash: 1 day }\ngroups: [[aash, x y]]";
    own.write({ "hw2/course.yml": dueOn("20", "", slips) });
    const { said, students } = await own.term(TERM);
    expect(said).toMatch(/Extensions that apply to nobody: hw2: .*line 5: .*"aahs"/);
    expect(said).toMatch(/Known only from the course file's groups.*: hw2: x y/);
    expect(students[0].marks.hw2.remarks).toEqual(["1 day late, 1 late day used", "extension"]);
  });

  it("remarks on work that may be late, but has no time", async () => {
    const own = quickTerm();
    const download = { "ashann_LATE_501_91_sum.ts": "9", "birchbo_502_92_sum.ts": "9" };
    await own.grade("hw1", download, { course: dueOn("05") });
    const { students } = await own.term("assignments: [hw1]");
    expect(students.map(({ marks }) => marks.hw1.remarks)).toEqual([["time unknown"], []]);
  });

  it("gives its late days back when it leaves", async () => {
    const own = await twoAssignments([["aash", "07"]]);
    await own.term(TERM);
    const { rows, said } = await own.term("lateDays: 3\nassignments: [hw2]");
    expect(rows).toEqual({ aash: [50, 1] });
    expect(said).toMatch(/marked without late days: .*hw1/);
    expect(own.read("hw1/grades.csv")).toContain("aash,aash,graded,50,63,48,");
    expect(existsSync(own.at("hw1/late-days.json"))).toBe(false);
  });

  it("goes by its path where two folders have one name", async () => {
    const own = quickTerm();
    for (const name of ["a/out", "b/out", "c/hw3"]) await own.grade(name, attempts(["aash", "05"]));
    const { students } = await own.term("assignments: [a/out, ./b/out/, c\\hw3]");
    expect(Object.keys(students[0].marks)).toEqual(["a/out", "b/out", "hw3"]);
  });
});

describe("one person through a term", () => {
  it("is found by the login in a folder's name, in results that release 1 wrote", async () => {
    const own = quickTerm();
    cpSync(join(projectRoot, "test/fixtures/release-1/clones"), own.at("."), { recursive: true });
    await own.grade("hw2", attempts(["aash", "22"], ["bbirch", "22"]), { course: dueOn("20") });
    const { rows } = await own.term("lateDays: 3\nassignments: [hw2, out]");
    expect(rows).toEqual({ aash: [10, 49, 0], bbirch: [10, 50, 1] });
    expect((await own.open("out")).marks).toEqual({ "hw1-aash": 10, "hw1-bbirch": 10 });
  });

  const moodle = (...rows) =>
    Object.fromEntries(
      rows.map(([name, number, score]) => [
        `${name}_${number}_assignsubmission_file/sum.ts`,
        score,
      ]),
    );
  const worksheet = (...rows) =>
    ["Identifier,Full name,Email address,Status,Grade,Maximum grade"]
      .concat(
        rows.map(([name, id, mail]) => `Participant ${id},${name},${mail}@example.edu,,,63.00`),
      )
      .join("\n");
  const BOTH = "assignments: [hw1, hw2]\n";

  it("is never found by a Moodle participant number", async () => {
    const own = quickTerm();
    await own.grade("hw1", moodle(["Jo Doe", 1, "11"], ["Jo Doe", 2, "21"]), {
      roster: worksheet(["Jo Doe", 1, "jo1"], ["Jo Doe", 2, "jo2"]),
    });
    await own.grade("hw2", moodle(["Jo Doe", 2, "12"], ["Jo Doe", 1, "22"]), {
      roster: worksheet(["Jo Doe", 2, "jo1"], ["Jo Doe", 1, "jo2"]),
    });
    expect((await own.term(BOTH)).rows).toEqual({
      "jo1@example.edu": [11, 12, 0],
      "jo2@example.edu": [21, 22, 0],
    });
  });

  it("is found by a name only where nobody shares it", async () => {
    const own = quickTerm();
    await own.grade("hw1", moodle(["Ann Ash", 1, "11"], ["Jo Doe", 2, "21"], ["Jo Doe", 3, "31"]));
    await own.grade("hw2", moodle(["Jo Doe", 1, "22"], ["Ann Ash", 2, "12"]));
    await own.grade("hw3", moodle(["Participant", 1, "13"], ["Participant", 2, "23"]));
    const { rows, said } = await own.term("assignments: [hw1, hw2, hw3]");
    expect(rows).toEqual({
      1: [11, 12, null, 0],
      2: [21, null, null, 0],
      3: [31, null, null, 0],
      "hw2/1": [null, 22, null, 0],
      "hw3/1": [null, null, 13, 0],
      "hw3/2": [null, null, 23, 0],
    });
    expect(said).toMatch(/Jo Doe \(1\) in hw2 may be Jo Doe \(2\) in hw1 or Jo Doe \(3\) in hw1/);
    expect(said).toMatch(/by name alone: Ann Ash/);
  });

  it("is not found by a list's own numbers against the names", async () => {
    const own = quickTerm();
    await own.grade(
      "hw1",
      { "1/sum.ts": "11", "2/sum.ts": "21" },
      { roster: "ID,Name\n1,Ann Ash\n2,Bo Ash" },
    );
    await own.grade(
      "hw2",
      { "1/sum.ts": "22", "2/sum.ts": "12" },
      { roster: "ID,Name\n1,Bo Ash\n2,Ann Ash" },
    );
    const { rows, said } = await own.term(BOTH);
    expect(rows).toEqual({
      1: [11, null, 0],
      2: [21, null, 0],
      "hw2/1": [null, 22, 0],
      "hw2/2": [null, 12, 0],
    });
    expect(said).toMatch(/Kept apart.*Bo Ash \(1\) in hw2 may be/);
  });

  it("is followed across systems by the term's roster, and across clones by their login", async () => {
    const own = quickTerm();
    await own.grade("hw1", { "ashann_501_9001_sum.ts": "11", "birchbo_502_9002_sum.ts": "21" });
    await own.grade("hw2", attempts(["a-a", "05", 12], ["bb", "05", 22]));
    await own.grade("hw3", { "hw-3-a-a/sum.ts": "13", "hw-3-bb/sum.ts": "23" });
    own.write({ "all.csv": 'Student,ID,SIS Login ID\n"Ash, Ann",501,a-a\n"Birch, Bo",502,bb' });
    const { rows, students } = await own.term("roster: all.csv\nassignments: [hw1, hw2, hw3]");
    expect(rows).toEqual({ "a-a": [11, 12, 13, 0], bb: [21, 22, 23, 0] });
    expect(students[0].name).toBe("Ash, Ann");
  });
});

describe("a term's gradebook", () => {
  it("cannot be one assignment's Moodle worksheet", async () => {
    const own = await twoAssignments([["aash", "07"]]);
    own.write({
      "book.csv": "Identifier,Full name,Status,Grade,Maximum grade\nParticipant 7,Ann Ash,,,63.00",
    });
    await expect(own.term(TERM, { gradebook: own.at("book.csv") })).rejects.toThrow(
      /grading worksheet.*Export the whole gradebook/,
    );
  });

  it.each([
    [
      "Canvas",
      "Student,ID,SIS Login ID,HW 2 (72),Quiz (9),HW 1 (71)\nPoints Possible,,,126.00,5,63.00\nAnn Ash,501,aash,",
      ",4,",
      "98,4,50",
    ],
    [
      "Blackboard",
      "Username,HW 1 [Total Pts: 63] |1,HW2: Lists [Total Pts: 63] |2\naash,",
      "Needs Grading,",
      "50,49",
    ],
    [
      "Brightspace",
      "Username,HW 1 Points Grade,HW 2 Points Grade,End-of-Line Indicator\n#aash,",
      ",,#",
      "50,49,#",
    ],
    [
      "Moodle",
      "Surname;Email address;Assignment: HW 1 (Real);Assignment: HW 2 (Real)\nAsh;aash@example.edu;",
      "-;-",
      "50;49",
    ],
  ])("gets a column for each assignment: %s", async (_, start, empty, full) => {
    const own = await twoAssignments([["aash", "07"]]);
    own.write({ "book.csv": start + empty });
    await own.term(TERM, { gradebook: own.at("book.csv") });
    expect(own.read("gradebox-out/term/filled-book.csv")).toBe(start + full);
  });

  it("is called out of date once a mark in it has changed, until it is filled again", async () => {
    const own = await twoAssignments([["aash", "07"]]);
    own.write({ "book.csv": "Username,HW 1 |1,HW 2 |2\naash,," });
    const options = { gradebook: own.at("book.csv") };
    const stale = /not to be uploaded: .*filled-book.csv: run gradebox term with --gradebook/;
    const richer = TERM.replace("3", "4");
    await own.term(TERM, options);
    expect((await own.term(TERM)).said).not.toMatch(stale);
    expect((await own.term(richer)).said).toMatch(stale);
    expect((await own.term(richer)).said).toMatch(stale);
    expect((await own.term(richer, options)).said).not.toMatch(stale);
    rmSync(own.at("gradebox-out/term/filled-book.csv"));
    expect((await own.term(TERM)).said).not.toMatch(stale);
  });

  it("says once what holds for several columns, under students in their natural order", async () => {
    const own = await twoAssignments([
      ["u10", "05"],
      ["u9", "05"],
    ]);
    own.write({ "book.csv": "Username,HW 1 |1,HW 2 |2\nu9,7," });
    const settled = await own.term(TERM, { gradebook: own.at("book.csv") });
    const blocks = termText(settled.results, settled, { table: true });
    expect(blocks[0]).toMatch(/u9[^]*u10/);
    expect(blocks).toContain("Students with no row in the gradebook:\n  hw1, hw2: u10");
    expect(blocks).toContain("Replaced in the gradebook:\n  hw1: u9: 7 → 50");
  });

  it("is refused, with nothing written, until each column is certain", async () => {
    const own = await twoAssignments([["aash", "07"]]);
    own.write({ "book.csv": "Username,Sum |1,Lists |2\naash,," });
    const options = { gradebook: own.at("book.csv") };
    await expect(own.term(TERM, options)).rejects.toThrow(
      /line 2: hw1 and hw2 would both fill "Sum \|1"/,
    );
    expect(existsSync(own.at("hw1/late-days.json"))).toBe(false);
    const listing = (column) => `assignments:\n  - hw1\n  - { folder: hw2, column: ${column} }`;
    await expect(own.term(listing("Trees"), options)).rejects.toThrow(
      /line 3: .*"Trees".*"Lists \|2"/,
    );
    expect((await own.term(listing("Lists"), options)).filled.bytes.toString()).toMatch(
      /aash,48,48$/,
    );
    expect((await own.term(listing("none"), options)).filled.bytes.toString()).toMatch(/aash,48,$/);
  });
});

it("refuses a faulty term file, with its line", async () => {
  const own = quickTerm();
  await own.grade("hw1", attempts(["aash", "05"]));
  own.write({ "empty/note.txt": "" });
  const faults = {
    "": /line 1: a term needs assignments/,
    "assignments: []": /line 1: assignments must be a list/,
    "assignments: [hw1]\nlateDay: 3": /line 2: "lateDay" is not known.*lateDays/,
    "assignments: [hw1]\nlateDays: -1": /line 2: lateDays must be a whole number.*not "-1"/,
    "assignments: [hw1]\nlateDays: 1.5": /line 2: lateDays must be a whole number/,
    "assignments: [hw1]\nlateDays: 48 hours": /line 2: lateDays must be a whole number/,
    "assignments:\n  - hw1\n  - hw9": /line 3: there is no folder .*hw9/,
    "assignments:\n  - empty": /line 2: .*empty holds no results/,
    "assignments:\n  - hw1\n  - ./hw1/": /line 3: .*listed already, at .*line 2/,
    "assignments: [hw1]\nroster: gone.csv": /line 2: there is no file/,
    "assignments: [hw1]\nextraDays:\n  aash: 1\n  AASH: 2": /line 4: aash has extra days already/,
  };
  for (const [text, message] of Object.entries(faults)) {
    await expect(own.term(text)).rejects.toThrow(message);
  }
});
