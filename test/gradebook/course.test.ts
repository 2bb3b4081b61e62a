import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { attentionOf, finalMarks, sampleBook, sampleOutline } from "../support/book.js";

const DUE = "due: 2026-10-31 20:00\ntimeZone: America/New_York\n";
const TEN_A_DAY = `${DUE}late:\n  penalty: 10%\n`;

async function markAt(submittedAt, course, more = {}) {
  return (await sampleBook([{ id: "00417", submittedAt, ...more }], { course })).entries[0].mark;
}

describe("lateness", () => {
  it.each([
    ["2026-10-31T20:00:59", 100],
    ["2026-10-31T20:01:00", 90],
    ["2026-11-01T19:30:00", 90], // 24.5 hours, because the clocks went back
    ["2026-11-02T00:30:00Z", 90],
    ["2026-11-01T20:01:00", 80],
    ["2027-01-01T00:00:00", 0],
  ])("marks work handed in at %s as %d", async (time, final) => {
    expect((await markAt(time, TEN_A_DAY)).final).toBe(final);
  });

  it.each([
    ["grace: 15 minutes\nlate: {penalty: 10%}", "2026-10-31T20:15:30", 60],
    ["grace: 15 minutes\nlate: {penalty: 10%}", "2026-10-31T20:16:00", 50],
    ["late: {penalty: 10%, of: earned}", "2026-11-01T12:00:00", 54],
    ["late: {penalty: 2 points, per: hour}", "2026-10-31T22:01:00", 54],
    ["late: {penalty: 10%, atMost: 25%}", "2026-11-09T12:00:00", 35],
    ["late: {penalty: 1%, zeroAfter: 3 days}", "2026-11-03T20:00:00", 57],
    ["late: {penalty: 1%, zeroAfter: 3 days}", "2026-11-03T20:01:00", 0],
    ["late: {penalty: 10%}\nextensions: {00417: 2 days}", "2026-11-02T20:00:00", 60],
    ["late:\u00a0{penalty: 10%}\rextensions: {417: 02.11.2026}", "2026-11-03T00:00:00", 50],
    ["late: {penalty: 10%}\nextensions: {417: 2026-11-02}", "2026-11-03T00:00:00", 50],
  ])("follows %j at %s", async (rules, time, final) => {
    expect((await markAt(time, DUE + rules, { failed: ["c2"] })).final).toBe(final);
  });

  it.each([
    "2026-10-31T20:00",
    "2026-10-31 8:00 PM",
    "2026/10/31 20:00:00",
    "31.10.2026 20:00",
    "10/31/2026 8pm",
    "Saturday, October 31st, 2026 at 8 pm",
    "31 Oct 2026 20:00",
    "2026-11-01T00:00:00Z",
    "2026-10-31 20:00 -04:00",
  ])("reads the due date %s", async (due) => {
    const course = `Due: ${due}\ntime zone: America/New_York\nlate: {penalty: 10%}`;
    expect((await markAt("2026-10-31T20:00:00", course)).final).toBe(100);
    expect((await markAt("2026-10-31T20:01:00", course)).final).toBe(90);
  });

  it("never gives later work a higher mark, nor any work less than nothing", async () => {
    const minutes = fc.sample(fc.integer({ min: -3000, max: 20_000 }), { seed: 1, numRuns: 150 });
    const students = minutes
      .sort((a, b) => a - b)
      .map((after, id) => ({
        id: `s${id}`,
        submittedAt: new Date(Date.UTC(2026, 10, 1) + after * 60_000).toISOString(),
      }));
    const marks = Object.values(finalMarks(await sampleBook(students, { course: TEN_A_DAY })));
    expect(marks).toEqual(marks.toSorted((a, b) => b - a));
    expect([marks[0], marks.at(-1)]).toEqual([100, 0]);
  });

  it("says so, and guesses nothing, where the download has no times", async () => {
    const book = await sampleBook([{ id: "a", markedLate: true }, { id: "b" }], {
      course: TEN_A_DAY,
    });
    expect(finalMarks(book)).toEqual({ a: null, b: 100 });
    expect(attentionOf(book)).toContain("how late the work is: a It is marked late, with no time.");
    expect(attentionOf(book)).toContain("no times for 1 student,");
  });

  it("flags a late group in which one member has an extension", async () => {
    const late = { submittedAt: "2026-11-01T10:00:00", group: ["a", "b"] };
    const course = `${TEN_A_DAY}extensions:\n  a: 2 days\n  nobody: 1 day\n`;
    const book = await sampleBook(
      [
        { id: "a", ...late },
        { id: "b", ...late },
      ],
      { course },
    );
    expect(finalMarks(book)).toEqual({ a: 100, b: 90 });
    expect(attentionOf(book)).toContain("extension: b 1 day late, but a has an extension.");
    expect(attentionOf(book)).toContain('line 7: no student has the id or name "nobody"');
  });
});

describe("weights, rubric and bonus", () => {
  it.each(["weights: {push: 20, Pop: 80}", "weights: {Push: 20%, Pop: 80%}"])(
    "applies %s",
    async (course) => {
      expect((await markAt(undefined, course, { failed: ["c0"] })).final).toBe(90);
    },
  );

  it("adds, replaces and drops rubric items", async () => {
    const items = ["style", "flair"].map((id) => ({ id, title: `The ${id}`, points: 5 }));
    const outline = sampleOutline(undefined, items);
    const course = "rubric:\n  Style: 8\n  flair: none\n  tests: {title: Own tests, points: 2}\n";
    expect((await sampleBook([], { outline, course })).rubric).toEqual([
      { id: "style", title: "The style", points: 8 },
      { id: "tests", title: "Own tests", points: 2 },
    ]);
    expect((await sampleBook([], { outline, course: "rubric: none" })).rubric).toEqual([]);
  });

  it("gives the bonus by rank, to each member of a group, and says when there are no standings", async () => {
    const course = "bonus:\n  standings: standings.json\n  ranks: {1: 5, 2-3: 2.5}\n";
    const standings = ["a", "b", "gone", "d"].map((id, index) => ({ id, rank: index + 1 }));
    const beside = { "standings.json": JSON.stringify({ formatVersion: 1, standings }) };
    const group = ["b", "c"];
    const students = [{ id: "a" }, { id: "b", group }, { id: "c", group }, { id: "d" }];
    const book = await sampleBook(students, { course, beside });
    expect(finalMarks(book)).toEqual({ a: 105, b: 102.5, c: 102.5, d: 100 });
    expect(attentionOf(book)).toContain('Rank 3 is "gone"');
    expect(attentionOf(await sampleBook(students, { course }))).toContain("does not exist");
  });
});

describe("a faulty course file", () => {
  it.each([
    [`${DUE}penalty: 10%`, 'line 3: "penalty" is not known'],
    [`${DUE}late:\n  penalty: 10`, "line 4: penalty must be a percentage"],
    [`${DUE}late:\n  penalty: 110%`, "line 4: penalty must be"],
    [`${DUE}late:\n  zeroAfter: 36 hours`, "line 4: zeroAfter must be a whole number of days"],
    [`${DUE}grace: 15`, "line 3: grace must be a length of time"],
    [`${DUE}extensions:\n  a: 2026-10-01`, "line 4: a must be"],
    [`${DUE}extensions:\n  a: 1 day\n  A: 2 days`, "line 5: A already has an extension"],
    [`${DUE}due: 2026-11-01`, "line 3: Map keys must be unique"],
    ["due: 2026-10-31 20:00", "line 1: due needs a time zone"],
    ["timeZone: EST", "line 1: timeZone must be"],
    ["timeZone: UTC\ndue: 2026-02-30", "line 2: due must be a date"],
    ["timeZone: UTC\ndue: 01/02/2026", "could mean 2026-02-01 or 2026-01-02"],
    ["late: {penalty: 10%}", "line 1: late needs a due date"],
    ["weights:\n  Peek: 5", 'line 2: "Peek" is not known in weights. Use Push, Pop.'],
    ["weights:\n  Pop: -5", "line 2: Pop must be"],
    ["weights: {Push: 50%, Pop: 40%}", "come to 90%, not 100%"],
    ["bonus:\n  standings: s.json\n  ranks:\n    1-3: 5\n    3: 1", "line 5: 3 overlaps"],
    ["weights:\n\tPop: 5", "line 2"],
    ["- due", "line 1: the file must be lines"],
  ])("refuses %j", async (course, message) => {
    await expect(sampleBook([{ id: "a" }], { course })).rejects.toThrow(message);
  });
});
