// What Moodle, Classroom 50 and GitHub Classroom say of their students. All names are samples.
import { stringify } from "csv-stringify/sync";
import { describe, expect, it } from "vitest";
import { quickCourse } from "../support/quick-course.js";
import { quickClass } from "../support/course.js";

const COURSE = "due: 2026-12-10 20:00\ntimeZone: America/New_York\nlate: { penalty: 1 point }\n";
const DUE = "Thursday, 10 December 2026, 8:00 PM";
const on = (day, clock) => `Someday, ${day} December 2026, ${clock}`;
const SUBMITTED = "Submitted for grading";

/** A worksheet as Moodle 4.5 writes it. A row with a `due` gives it the three columns of dates. */
function worksheet(rows, { maximum = ["Maximum grade", "63.00"], comments = "See me." } = {}) {
  const dated = (...cells) => (rows.some(({ due }) => due) ? cells : []);
  const teamed = (cell) => (rows.some(({ team }) => team) ? [cell] : []);
  const head = [
    ...["Identifier", "Full name", "Status"],
    ...dated("Allow submissions from", "Due date", "Cut-off date"),
    ...[...teamed("Group"), "Grade", maximum[0], "Grade can be changed"],
    ...["Last modified (submission)", "Last modified (grade)", "Feedback comments"],
  ];
  const body = rows.map(({ status = SUBMITTED, at = "-", due = DUE, team }, n) => [
    ...[`Participant ${n + 1}`, `Sample ${"ABCDEF"[n]}`, `${status} -  - `],
    ...[...dated("", due, ""), ...teamed(team), "", maximum[1], "Yes", at, "-", comments],
  ]);
  return stringify([head, ...body]);
}

const work = (count) =>
  Object.fromEntries(
    [..."ABCDEF".slice(0, count)].map((letter, n) => [
      `Sample ${letter}_${n + 1}_assignsubmission_file/sum.ts`,
      "50",
    ]),
  );

async function marksOf(rows, { course = COURSE, handedIn = rows.length, roster } = {}) {
  const book = await quickClass(work(handedIn), { roster: roster ?? worksheet(rows), course });
  return Object.values(book.marks);
}

describe("a Moodle worksheet", () => {
  const extended = (until) => `Extension granted until: ${until}`;

  it("gives its extensions and its due dates, unless the course file gives more", async () => {
    const at = on(12, "6:00 PM");
    const rows = [
      { at, status: `${SUBMITTED} - ${extended(on(13, "8:00 PM"))}` },
      { at, status: `${SUBMITTED} - 22 hours late - ${extended(on(11, "8:00 PM"))}` },
      { at, due: on(14, "8:00 PM") },
      { at, status: `${SUBMITTED} - 1 day 22 hours late` },
      { at, status: `${SUBMITTED} - 1 day 22 hours late` },
      { at, status: `${SUBMITTED} - 3 days 22 hours late`, due: on(8, "8:00 PM") },
    ];
    expect(await marksOf(rows)).toEqual([50, 49, 50, 48, 48, 46]);
    const course = `${COURSE}extensions: { Sample B: 2 days, Sample D: 1 day }`;
    expect(await marksOf(rows, { course })).toEqual([50, 50, 50, 49, 48, 46]);
  });

  it("is read in another language by the order of its columns", async () => {
    const roster = `ID,Vollständiger Name,Zustand,Beginn,Fällig,Ende,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet,Kommentar
Teilnehmer/in1,Sample A,"Zur Bewertung abgegeben - Verlängert bis: Sonntag, 13. Dezember 2026, 20:00 -  - ",,"10. Dezember 2026, 20:00",,,"63,00",Ja,"12. Dezember 2026, 18:00",-,Gut
Teilnehmer/in2,Sample B,Zur Bewertung abgegeben -  - ,,"14. Dezember 2026, 20:00",,,"63,00",Ja,"12. Dezember 2026, 18:00",-,
Teilnehmer/in3,Sample C,Zur Bewertung abgegeben - 1 Tag 22 Stunden später -  - ,,"10. Dezember 2026, 20:00",,,"63,00",Ja,"12. Dezember 2026, 18:00",-,`;
    const book = await quickClass(work(3), { roster, course: COURSE });
    expect(Object.values(book.marks)).toEqual([50, 50, 48]);
    expect((await book.fill()).text).not.toMatch(/Kommentar|Gut/);
  });

  it("gives no 0 while its extension runs, even without a course file", async () => {
    const rows = [
      { at: on(9, "1:00 PM") },
      { status: `No submission - ${extended("1 May 2099, 8:00 PM")}` },
    ];
    for (const course of [COURSE, ""]) {
      expect(await marksOf(rows, { course, handedIn: 1 })).toEqual([50, null]);
    }
  });

  it.each([
    ["Europe/Berlin", [on(11, "1:30 AM"), on(11, "4:10 AM")], [50, 49]],
    ["America/Los_Angeles", [on(10, "4:30 PM"), on(10, "7:10 PM")], [50, null]],
    ["America/New_York", [on(10, "7:30 PM"), on(10, "10:10 PM")], [50, 49]],
  ])("from a teacher in %s gives no wrong penalty", async (zone, [early, late], unsaid) => {
    const rows = [{ at: early }, { at: late, status: `${SUBMITTED} - 2 hours 10 mins late` }];
    expect(await marksOf(rows)).toEqual(unsaid);
    expect(await marksOf(rows, { course: `${COURSE}downloadTimeZone: ${zone}` })).toEqual([50, 49]);
  });

  it("that calls nobody late or overdue withholds those whom the course file would", async () => {
    const rows = [{ at: on(11, "1:30 AM") }, { at: on(9, "1:00 PM") }, { status: "No submission" }];
    const marksWith = (line) => marksOf(rows, { course: COURSE + line, handedIn: 2 });
    expect(await marksWith("")).toEqual([null, 50, null]);
    expect(await marksWith("downloadTimeZone: Europe/Berlin")).toEqual([50, 50, null]);
    expect(await marksWith("dueInMoodle: none")).toEqual([49, 50, 0]);
  });

  it("gives the whole class longer where its deadline has been moved", async () => {
    const rows = [
      { at: on(12, "6:00 PM") },
      { at: on(13, "11:00 AM"), status: `${SUBMITTED} - 15 hours late` },
      { status: "No submission - Assignment is overdue by: 3 days 2 hours" },
    ];
    expect(await marksOf(rows, { handedIn: 2 })).toEqual([50, 49, 0]);
  });

  it("yields to a course file that gives the whole class longer", async () => {
    const rows = [{ at: on(11, "1:00 PM"), status: `${SUBMITTED} - 17 hours late` }];
    expect(await marksOf(rows, { course: COURSE.replace("12-10", "12-12") })).toEqual([50]);
  });

  it("does not take a reopening for late work, or for no work", async () => {
    const first = { at: on(9, "1:00 PM") };
    const reopened = worksheet([
      first,
      { at: on(31, "4:00 AM"), status: "Reopened - 20 days 8 hours late" },
    ]);
    const fresh = await quickClass(work(1), { roster: reopened, course: COURSE });
    expect(fresh.marks[2]).toBeNull();
    expect(fresh.said).toContain("Moodle reopened their attempt");
    const before = await quickClass(work(2), { roster: worksheet([first, first]), course: COURSE });
    for (const count of [1, 2]) {
      const again = await quickClass(work(count), { roster: reopened, course: COURSE, before });
      expect((await again.fill()).cells).toEqual(["50", "50"]);
    }
  });

  it("gives no 0 to who could not hand in, and finds a team whose folder lost characters", async () => {
    const roster = worksheet([
      { at: on(9, "1:00 PM"), team: "Équipe_d'Or & Co" },
      {
        status: "No submission",
        team: "Member of more than one group, so unable to make submissions.",
      },
      { status: "No submission", team: "Blue" },
    ]);
    const download = { "Équipe dOr amp; Co_2_assignsubmission_file/sum.ts": "50" };
    expect((await quickClass(download, { roster })).marks).toEqual({ 1: 50, 2: null, 3: 0 });
  });

  it("is filled without its comments, whatever they hold", async () => {
    const rows = [{ at: on(9, "1:00 PM") }];
    const book = await quickClass(work(1), { roster: worksheet(rows, { comments: 'a, "b"\nc' }) });
    const expected = worksheet(rows).replace(",Feedback comments", "").replace(",See me.", "");
    expect((await book.fill()).text).toBe(expected.replace(",,63.00", ",50,63.00"));
  });

  it("is not filled where it shows an extension that the mark was made without", async () => {
    const late = { at: on(12, "6:00 PM"), status: `${SUBMITTED} - 1 day 22 hours late` };
    const book = await quickClass(work(1), { roster: worksheet([late]), course: COURSE });
    const newer = worksheet([{ ...late, status: `${SUBMITTED} - ${extended(on(13, "8:00 PM"))}` }]);
    expect(await book.fill(newer)).toMatchObject({
      cells: [""],
      said: expect.stringContaining("another deadline"),
    });
  });

  it.each(["Scale", "Skala"])(
    "with a %s serves as a roster, and is not filled",
    async (heading) => {
      const maximum = [heading, "Fail   Pass   Merit"];
      const book = await quickClass(work(1), { roster: worksheet([{ at: DUE }], { maximum }) });
      expect(book.marks).toEqual({ 1: 50 });
      await expect(book.fill()).rejects.toThrow("graded on a scale");
    },
  );
});

describe("Classroom 50", () => {
  const link = (repository) => `https://example.edu/org/cs1-hw1-${repository}/compare/a...b`;
  const clones = { "cs1-hw1-amy/sum.ts": "15", "cs1-hw1-group-1/sum.ts": "12" };
  const [EARLY, LATE] = ["2026-12-10T10:00:00Z", "2026-12-12T10:00:00Z"];

  it("has its scores.csv found in the download, with times, attempts and groups", async () => {
    const scores = `username,first_name,last_name,email,score,datetime,submitted_by,review_url,late
amy,Amy,Ash,a@example.edu,1,${LATE},amy,${link("amy")},true
amy,Amy,Ash,a@example.edu,1,${EARLY},amy,${link("amy")},false
ben,Ben,Birch,b@example.edu,1,${EARLY},cat,${link("group-1")},false
cat,Cat,Cedar,c@example.edu,1,${EARLY},cat,${link("group-1")},false
dan,Dan,Dogwood,d@example.edu,,,,,`;
    const { marks, said } = await quickCourse({ "course.yml": COURSE }).grade({
      ...clones,
      "scores.csv": scores,
    });
    expect(marks).toEqual({ amy: 13, ben: 12, cat: 12, dan: 0 });
    expect(said).not.toContain("belong to nobody");
  });

  it("has its web export read, with one row for a group", async () => {
    const roster = `name,first_name,last_name,usernames,score,submitted_at,late,commit
Amy Ash,Amy,Ash,amy,1,${LATE},yes,${link("amy")}
Ben Birch,Ben,Birch,"ben, cat",1,${EARLY},no,${link("group-1")}
Dan Dogwood,Dan,Dogwood,dan,0,,,`;
    const { marks } = await quickClass(clones, { roster, course: COURSE });
    expect(marks).toEqual({ amy: 13, ben: 12, cat: 12, dan: 0 });
  });
});

it("takes a GitHub Classroom roster's identifier for a name or an id, and never the nickname", async () => {
  const roster = `identifier,github_username,github_id,name
"Ash, Ann",sample-a,9000001,Bo Birch
S00417,sample-b,9000002,Ann Ash`;
  const book = await quickClass(
    { "hw1-sample-a/sum.ts": "9", "hw1-sample-b/sum.ts": "5" },
    { roster },
  );
  const gradebook = 'Student,ID,SIS User ID,Sum (1)\n"Ash, Ann",1,S1,\n"Birch, Bo",2,S00417,\n';
  expect((await book.fill(gradebook)).cells).toEqual(["9", "5"]);
});
