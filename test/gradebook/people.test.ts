import { describe, expect, it } from "vitest";
import { decideExcuse, decideOverride } from "../../src/gradebook/decisions/override.js";
import { describeChange } from "../../src/gradebook/wording.js";
import { quickClass } from "../support/course.js";

const SIGNED = { by: "marker", at: "2026-10-06T09:00:00.000Z" };
const TIME = '"Monday, 5 October 2026, 9:26 PM"';
const COURSE = "due: 2026-10-05 20:00\ntimeZone: UTC\nlate:\n  penalty: 10 points\n";

const canvas = (title, ...rows) =>
  [`Student,ID,SIS User ID,SIS Login ID,${title} (7001)`]
    .concat(rows.map(([name, id, cell = ""]) => `"${name}",${id},S${id},u${id},${cell}`))
    .join("\n");
const moodle = (...rows) =>
  ["Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (submission)"]
    .concat(
      rows.map(
        ([id, name, team = "", status = "Submitted for grading", time = TIME]) =>
          `Participant ${id},${name},${status},${team},,63.00,${time}`,
      ),
    )
    .join("\n");
const entryOf = (book, id) => book.entries.find(({ student }) => student.id === id);
const attempt = (day, file) => `HW_aash_attempt_2026-10-${day}-19-00-00_${file}`;

describe("Moodle", () => {
  it("never takes a team's number for a participant's, even when the team was renamed", async () => {
    const book = await quickClass(
      {
        "Old name_41_assignsubmission_file/sum.ts": "9",
        "Red_7_assignsubmission_file/sum.ts": "5",
      },
      { roster: moodle([41, "Bo Birch", "New name"], [42, "Cy Cedar", "Red"], [43, "Di", "Red"]) },
    );
    expect(book.marks).toEqual({ 41: null, 42: 5, 43: 5, "Old name_41": 9 });
    expect(entryOf(book, "42").student).toMatchObject({ group: ["42", "43"] });
    expect((await book.fill()).cells).toEqual(["", "5", "5"]);
  });

  it("reads a name that starts with a dot, and points out a draft", async () => {
    const book = await quickClass(
      { ". Wulan_1_assignsubmission_file/sum.ts": "9", "._Ann_2_assignsubmission_file": "" },
      { roster: moodle([1, ". Wulan", "", "Draft (not submitted) - overdue"]) },
    );
    expect(book.marks).toEqual({ 1: 9 });
    expect(book.said).toMatch(/^A draft that was never submitted.*: 1/m);
  });

  it.each([
    [
      "Identyfikator",
      "Uczestnik ",
      "Wersja robocza (nie przesłane)",
      "środa, 7 października 2026, 09:05",
    ],
    ["Идентификатор", "Участник", "Черновик (не отправлено)", "среда, 7 октября 2026, 09:05"],
    ["識別子", "参加者", "下書き（未提出）", "2026年 10月 7日(水曜日) 09:05"],
  ])("reads a worksheet headed %s by the order of its columns", async (id, word, draft, time) => {
    const roster = `${id},α,β,γ,δ,ε,ζ,η,θ\n${word}1,Ann Ash,a@example.edu,${draft},,"63,00",y,"${time}",-\n${word}2,Bo Birch,b@example.edu,x,,"63,00",y,-,-`;
    const download = { "Ann Ash_1_assignsubmission_file/sum.ts": "50" };
    const book = await quickClass(download, { roster, course: COURSE });
    expect(book.entries.map(({ student }) => [student.name, student.draft])).toEqual([
      ["Ann Ash", true],
      ["Bo Birch", undefined],
    ]);
    expect((await book.fill()).cells).toEqual(["30", "0"]);
  });

  it("matches anonymous marking by number, in any language", async () => {
    const download = Object.fromEntries(
      [1, 2].map((n) => [`Osallistuja_${n}_assignsubmission_file/sum.ts`, `${n}`]),
    );
    const book = await quickClass(download, { roster: moodle([2, "Bo Birch"], [1, "Ann Ash"]) });
    expect((await book.fill()).cells).toEqual(["2", "1"]);
  });

  it("still matches a list of one's own that looks like a worksheet", async () => {
    const roster = "ID,Name,Grade,Maximum grade\nstudent7,Ann Ash,,63\nstudent8,Bo Birch,,63";
    const book = await quickClass({ "student7/sum.ts": "9" }, { roster });
    expect(book.marks).toEqual({ student7: 9, student8: 0 });
  });

  it("refuses another assignment's worksheet, whose numbers differ", async () => {
    const book = await quickClass({ "Ann Ash_1_assignsubmission_file/sum.ts": "9" });
    await expect(book.fill(moodle([7, "Ann Ash"]))).rejects.toThrow("No row of");
  });
});

describe("a zero needs evidence", () => {
  const roster = canvas("Sum", ["Ash, Ann", 11], ["Birch, Bo", 12]);
  const ann = { "ashann_11_9917001_sum.ts": "9" };

  it.each([
    [{ "README.md": "" }, "0", /Handed in nothing: 12/],
    [{ "birchbo_12_9917002_essay.pdf": "" }, "0", /No graded file was found.*: 12/],
    [{ "birchbo_12_link.html": "" }, "", /12 The download shows a submission/],
    [{ "bo-sum.ts": "5" }, "", /may be theirs: bo-sum.ts/],
    [{ "by email/sum.ts": "5" }, "", /may be theirs: by email/],
    [{ "anon_aB3xQ_9917002_sum.ts": "5" }, "", /may be theirs: Anonymous aB3xQ/],
  ])("beside %j, Bo gets %j", async (more, cell, said) => {
    const book = await quickClass({ ...ann, ...more }, { roster });
    expect((await book.fill()).cells).toEqual(["9", cell]);
    expect(book.said).toMatch(said);
  });

  it("gives the zeros once the unmatched work is excused", async () => {
    const download = { ...ann, "dropped_99_9917002_sum.ts": "5" };
    const history = decideExcuse(
      entryOf(await quickClass(download, { roster }), "99"),
      { reason: "Left" },
      SIGNED,
    );
    expect((await quickClass(download, { roster, history })).marks[12]).toBe(0);
  });

  it("leaves the other members of a Canvas group", async () => {
    const book = await quickClass({ "ashandbirch_11_9917001_sum.ts": "9" }, { roster });
    expect(book.marks).toEqual({ 11: 9, 12: null });
    expect(book.said).toContain("Canvas names only one member: ashandbirch");
  });

  it("leaves a student whose work only the worksheet shows", async () => {
    const download = { "Ann Ash_1_assignsubmission_file/sum.ts": "9" };
    const nothing = [3, "Cy Cedar", "", "No submission", "-"];
    const later = moodle([1, "Ann Ash"], [2, "Bo Birch"], nothing);
    expect((await quickClass(download, { roster: later })).marks).toEqual({ 1: 9, 2: null, 3: 0 });
    const earlier = moodle([1, "Ann Ash"], [2, "Bo Birch", "", "No submission", "-"], nothing);
    const { cells, said } = await (await quickClass(download, { roster: earlier })).fill(later);
    expect(cells).toEqual(["9", "", "0"]);
    expect(said).toContain("the gradebook shows a submission: Bo Birch (2)");
  });

  it("gives no mark while a student's work is there twice", async () => {
    const book = await quickClass({ ...ann, "u11/sum.ts": "5" }, { roster });
    expect((await book.fill()).cells).toEqual(["", ""]);
    expect(book.said).toContain("Work arrived under 11 and under u11");
  });

  it("keeps the work that a partial download lacks, also for a roster that comes later", async () => {
    let before = await quickClass({ ...ann, "birchbo_12_9917002_sum.ts": "5" });
    before = await quickClass(ann, { before });
    expect(before.marks).toEqual({ 11: 9 });
    for (let run = 0; run < 2; run++) {
      before = await quickClass(ann, { roster, before });
      expect(before.marks).toEqual({ 11: 9, 12: 5 });
      expect(before.said).toContain("their earlier work stands: 12");
    }
  });

  it("tells namesakes apart by a column of the download's ids", async () => {
    const download = Object.fromEntries(
      [7, 8].map((n) => [`${n}-88 - Wei Li - Oct 5, 2026 926 PM/sum.ts`, `${n}`]),
    );
    const book = await quickClass(download, {
      roster: "ID,Username,Name\n8,wli,Wei Li\n7,wli2,Wei Li",
    });
    expect((await book.fill("Username,Sum Points Grade\n#wli,\n#wli2,")).cells).toEqual(["8", "7"]);
  });

  it("matches a login to a list that has it under another heading", async () => {
    const download = { [attempt("05", "sum.ts")]: "9" };
    const book = await quickClass(download, { roster: "Student ID,Name\naash,Ann Ash\nbb,Bo" });
    expect(book.marks).toEqual({ aash: 9, bb: 0 });
  });

  it("reads a folder's name as the kind of id that the others are", async () => {
    const book = await quickClass(
      { "5/sum.ts": "5", "6/sum.ts": "6" },
      { roster: "Username,Student ID,Name\n6,9,Ann Ash\nx,6,Bo Birch\ny,5,Cy Cedar" },
    );
    expect(entryOf(book, "6").student.name).toBe("Bo Birch");
  });
});

describe("filling", () => {
  const download = { "ashann_11_9917001_sum.ts": "9", "birchbo_12_9917002_sum.ts": "5" };

  it("lists what it replaces, and keeps exemptions and marks entered by hand", async () => {
    const rows = [
      ["Ash, Ann", 11, "7.00"],
      ["Birch, Bo", 12, "EX"],
      ["Cedar, Cy", 13, "8.50"],
    ];
    const { cells, said } = await (
      await quickClass(download, { roster: canvas("Sum", ...rows) })
    ).fill();
    expect(cells).toEqual(["9", "EX", "8.50"]);
    expect(said).toMatch(
      /Replaced.*: Ash, Ann \(11\): 7.00 → 9\n.*Bo \(12\): EX\n.*Cy \(13\): 8.50/,
    );
  });

  it("needs --column for another title's marks, unless it filled that column before", async () => {
    const book = await quickClass(download, { roster: canvas("HW 1", ["Ash, Ann", 11, "7.00"]) });
    await expect(book.fill()).rejects.toThrow('add --column "HW 1 (7001)"');
    expect((await book.fill(undefined, { column: "HW 1 (7001)" })).cells).toEqual(["9"]);
    book.stored.written = { columns: ["HW 1 (7001)"] };
    expect((await book.fill()).cells).toEqual(["9"]);
  });
});

describe("attempts", () => {
  it.each(["reflection.txt", "sum.pdf", "unused.ts"])(
    "a late %s leaves code on time",
    async (file) => {
      const download = { [attempt("05", "sum.ts")]: "50", [attempt("09", file)]: "x" };
      const before = await quickClass(download, { course: COURSE });
      const again = await quickClass(download, { course: COURSE, before });
      expect([before.marks, again.marks]).toEqual([{ aash: 50 }, { aash: 50 }]);
    },
  );

  it("counts a late helper that the code imports as late", async () => {
    const download = { [attempt("05", "sum.ts")]: 'import "./a";', [attempt("06", "a.ts")]: "x" };
    const { entries } = await quickClass(download, { course: `${COURSE}\nattempts: latest` });
    expect(entries[0].mark.late.count).toBe(1);
  });

  it("gives the mark's change when a late attempt earns more", async () => {
    const onTime = { [attempt("05", "sum.ts")]: "50" };
    const before = await quickClass(onTime, { course: COURSE });
    const late = (day) => ({ ...onTime, [attempt(day, "sum.ts")]: "63" });
    const book = await quickClass(late("06"), { course: COURSE, before });
    expect(describeChange(book.changes[0])).toMatch(
      /^50 → 53\..*from 50 to 63.*Lateness then cost 10 \(1 day late\)/,
    );
  });
});

describe("attention", () => {
  it("names another language, and a guessed file, also from stored results", async () => {
    const download = { "a/sum.java": "", "b/x/sum.ts": "1", "b/y/sum.ts": "2", "c/sum.ts": "63" };
    const { said } = await quickClass(download, { before: await quickClass(download) });
    expect(said).toMatch(/another language.*: a sum.java is a Java file/);
    expect(said).toMatch(/was a guess: b Used x\/sum.ts and not y\/sum.ts/);
  });

  it("names one cause that fails most of the class, and not one that fails half", async () => {
    const of = (...scores) =>
      quickClass(Object.fromEntries(scores.map((n, at) => [`s${at}/sum.ts`, n])));
    expect((await of("62", "62", "62", "63")).said).toContain("check 0, fails alike for 3 of 4");
    expect((await of("62", "62", "62", "63", "63", "63")).said).toBe("");
  });
});

describe("decisions follow the person", () => {
  it("when their work arrives under another id", async () => {
    const roster = "ID,Username,Name\ns1,aash,Ann Ash\ns2,bbirch,Bo Birch\n";
    const before = await quickClass({ "s1/sum.ts": "9", "s9/sum.ts": "9" }, { roster });
    const history = decideExcuse(entryOf(before, "s2"), { reason: "Ill" }, SIGNED);
    const download = { "s1/sum.ts": "9", "bbirch/sum.ts": "5" };
    const book = await quickClass(download, { roster, history, before });
    expect(entryOf(book, "bbirch").mark.status).toBe("excused");
  });

  it("from a team to its members, and not to the participant with its number", async () => {
    const download = {
      "Red_41_assignsubmission_file/sum.ts": "9",
      "Blue_7_assignsubmission_file/sum.ts": "5",
    };
    const appeal = (book, id, points) =>
      decideOverride(entryOf(book, id), { points, reason: "Appeal" }, SIGNED, book);
    const history = appeal(await quickClass(download), "41", 20);
    const roster = moodle(
      [40, "Ann Ash", "Red"],
      [41, "Bo Birch", "Blue"],
      [42, "Cy Cedar", "Red"],
    );
    history.push(...appeal(await quickClass(download, { roster, history }), "42", 30));
    expect((await quickClass(download, { roster, history })).marks).toEqual({
      40: 20,
      41: 5,
      42: 30,
    });
  });

  it("and never a namesake", async () => {
    const book = (id, history) =>
      quickClass(
        { "a/sum.ts": "1", [`${id}/sum.ts`]: "9" },
        { roster: `ID,Name\na,Al\n${id},Wei Li`, history },
      );
    const after = await book(
      "s2",
      decideExcuse(entryOf(await book("s1"), "s1"), { reason: "Ill" }, SIGNED),
    );
    expect(after.marks.s2).toBe(9);
    expect(after.said).toMatch(/not in the class.*Wei Li \(s1\): Excused/);
  });
});

describe("sheets that were made at different times", () => {
  const work = (score) => ({
    "Ann Ash_1_assignsubmission_file/sum.ts": score,
    "Bo Birch_2_assignsubmission_file/sum.ts": "7",
  });
  const EARLY = '"Monday, 5 October 2026, 7:00 PM"';
  const sheet = (time) =>
    moodle([1, "Ann Ash", "", "Submitted", time], [2, "Bo Birch", "", "Submitted", EARLY]);

  it("leaves a cell whose worksheet shows later work than the roster did", async () => {
    const options = { roster: sheet(EARLY), course: COURSE };
    const before = await quickClass(work("20"), options);
    const book = await quickClass(work("50"), { ...options, before });
    expect(book.changes[0].why).toContain("the worksheet may be an old one");
    const { cells, said } = await book.fill(sheet(TIME));
    expect(cells).toEqual(["", "7"]);
    expect(said).toMatch(/no final mark: Ann Ash \(1\), time unknown$/);
    expect((await before.fill(sheet(TIME))).said).toMatch(/shows later work.*: Ann Ash \(1\)$/);
    const fresh = await quickClass(work("50"), { roster: sheet(TIME), course: COURSE, before });
    expect((await fresh.fill()).cells).toEqual(["40", "7"]);
  });

  it("leaves late work whose time only the gradebook has, unless nothing is due", async () => {
    const book = await quickClass(work("50"), { course: COURSE });
    expect(book.said).toContain("grading worksheet as --roster");
    const { cells, said } = await book.fill(sheet(TIME));
    expect(cells).toEqual(["", "7"]);
    expect(said).toMatch(/was late.*: Ann Ash \(1\)$/);
    const undated = await quickClass(work("50"));
    expect((await undated.fill(sheet(TIME))).cells).toEqual(["50", "7"]);
  });

  it("withholds the mark of who has no time where others have one", async () => {
    const book = await quickClass(work("50"), { roster: sheet("-"), course: COURSE });
    expect(book.marks).toEqual({ 1: null, 2: 7 });
    expect(book.said).toContain("how late the work is: 1 It has no time.");
  });

  it("tells a change of roster from a change of download", async () => {
    const download = { "s1/sum.ts": "1", "s2/sum.ts": "2" };
    const before = await quickClass(download, { roster: "ID\ns1\ns2\ns3" });
    const { changes } = await quickClass(download, { roster: "ID\ns1\ns2\ns4", before });
    expect(changes.map(({ why }) => why.split(".")[0])).toEqual([
      "New on the roster",
      "No longer on the roster",
    ]);
  });
});

describe("a cell that may not be ours to fill", () => {
  it("goes by the names where a list's numbers are other students' in the gradebook", async () => {
    const book = await quickClass(
      { "1/sum.ts": "9", "2/sum.ts": "5", "3/sum.ts": "7" },
      { roster: "ID,Name\n1,Ann Ash\n2,Bo Birch\n3,Cy Cedar" },
    );
    const { cells, said } = await book.fill(
      "OrgDefinedId,Name,Sum Points Grade\n#2,Ann Ash,\n#1,Bo Birch,\n#3,Cyril Cedar,",
    );
    expect(cells).toEqual(["9", "5", "7"]);
    expect(said).toContain("by name alone: line 2: Ann Ash (2) is Ann Ash (1)");
    expect(said).toContain("names differ: line 4: Cyril Cedar (3) is Cy Cedar (3)");
  });

  it("keeps a mark given by hand to work in another language", async () => {
    const book = await quickClass({ "ashann_1_91_sum.py": "x", "birchbo_2_92_sum.py": "x" });
    const { cells } = await book.fill(canvas("Sum", ["Ash, Ann", 1, "8"], ["Birch, Bo", 2]));
    expect(cells).toEqual(["8", "0"]);
  });

  it("lists an earlier attempt's mark that it replaces in Blackboard", async () => {
    const book = await quickClass({ [attempt("05", "sum.ts")]: "9" });
    const { said } = await book.fill("Username,Sum [Total Pts: 63] |1\naash,Needs Grading(7.00)");
    expect(said).toContain("Needs Grading(7.00) → 9");
  });

  it("lists a grade that Moodle will not let change", async () => {
    const roster = `Identifier,Status,Grade,Maximum grade,Grade can be changed
Participant 1,Submitted,,63.00,No
Participant 2,Submitted,,63.00,Yes`;
    const download = Object.fromEntries(
      [1, 2].map((id) => [`Participant_${id}_assignsubmission_file/sum.ts`, "9"]),
    );
    const { said } = await (await quickClass(download, { roster })).fill();
    expect(said).toMatch(/Moodle will skip.*: Participant 1 \(1\)$/);
  });
});

describe("what a download alone would get wrong", () => {
  it("counts the on-time attempt behind a damaged zip only if the zip could earn no more", async () => {
    const on = (day) => ({
      [attempt("05", "sum.ts")]: "50",
      [attempt(day, "work.zip")]: "damaged",
    });
    expect((await quickClass(on("06"), { course: COURSE })).marks).toEqual({ aash: null });
    expect((await quickClass(on("07"), { course: COURSE })).marks).toEqual({ aash: 50 });
  });

  it("gives no 0 to an absent student whose work Blackboard says needs grading", async () => {
    const roster =
      "Username,Quiz |1,HW [Total Pts: 63] |2\naash,,\nbo,,Needs Grading\ncy,Needs Grading,";
    const { marks } = await quickClass({ [attempt("05", "sum.ts")]: "50" }, { roster });
    expect(marks).toEqual({ aash: 50, bo: null, cy: 0 });
  });

  it("tells Li Na from Na Li, unless the roster turns other names round", async () => {
    const download = Object.fromEntries(
      ["Li Na", "Na Li", "Jo Doe"].map((name, at) => [
        `${at + 1}-9 - ${name} - Oct 5, 2026 926 PM/sum.ts`,
        "9",
      ]),
    );
    const loginsBy = async (roster) =>
      (await quickClass(download, { roster })).entries.flatMap(({ student }) =>
        student.absent ? [] : (student.ids[1]?.value ?? null),
      );
    const plain = 'Username,Name\nnali,"Li, Na"\nlina,"Na, Li"\njo,"Doe, Jo"';
    expect(await loginsBy(plain)).toEqual(["lina", "nali", "jo"]);
    const turned = "Username,Name\nnali,Li Na\nlina,Na Li\njo,Doe Jo";
    expect(await loginsBy(turned)).toEqual([null, null, "jo"]);
  });
});
