import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { fillGradebook } from "../../src/gradebook/fill/fill.js";
import { sampleBook, sampleOutline } from "../support/book.js";
import { scratchFolder } from "../support/folders.js";

const outline = sampleOutline([7.5, 52.5, 40]);
const JO = { id: "48213", name: "Jo Doe", aliases: ["jdoe", "00417"], failed: ["c0"] };
const MOODLE =
  'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed"\n';

async function fill(content, students = [JO], { column, allowUnmarked, ...options } = {}) {
  const book = await sampleBook(students, { outline, ...options });
  const path = join(scratchFolder({ "export.csv": content }), "export.csv");
  const { bytes, summary, notes } = await fillGradebook(path, book, { column, allowUnmarked });
  const said = notes.map(({ title, lines }) => `${title}: ${lines.join("; ")}`).join("\n");
  return { bytes, text: bytes.toString(), summary, said };
}

describe("filling in a gradebook", () => {
  // The § stands where the mark goes.
  it.each([
    [
      "Canvas",
      "\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,HW 1 (55012),Current Score\r\n,,,,,Manual Posting,\r\n" +
        '    Points Possible,,,,,100.00,(read only)\r\n"Doe, Jo",48213,S1,jd,"CS 1",§,80.00\r\n' +
        '"Student, Test",48299,,4c1f,"CS 1",,\r\n',
      "92.5",
    ],
    [
      "Moodle",
      `${MOODLE}"Participant 48213","Jo Doe",jo@example.edu,Submitted,§,100.00,Yes\n`,
      "92.5",
    ],
    [
      "Moodle in German, out of 20",
      "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Bewertung kann geändert werden\nTeilnehmer/in48213;Jo Doe;Abgegeben;§;20,00;Ja",
      "18,5",
    ],
    ["Blackboard", 'Username,"HW 1 [Total Pts: 1,000 Score] |664001"\nJDoe,§\n', "925"],
    [
      "Brightspace",
      "OrgDefinedId,Username,HW 1 Points Grade,End-of-Line Indicator\n#417,#x,§,#\n",
      "92.5",
    ],
  ])("changes only the mark in an export from %s", async (_, template, mark) => {
    expect((await fill(template.replace("§", ""))).text).toBe(template.replace("§", mark));
  });

  it.each(["latin1", "utf16le"])("keeps a file in %s", async (encoding) => {
    const bom = encoding === "utf16le" ? "\ufeff" : "";
    const file = (mark) =>
      Buffer.from(`${bom}Student\tID\tHW (1)\r\nÅse Bø\t48213\t${mark}\r\n`, encoding);
    expect((await fill(file(""))).bytes).toEqual(file("92.5"));
  });

  it("writes no figure that is not a final mark, and lists every row that it left", async () => {
    const students = [
      { id: "1", status: "unreadable" },
      { id: "2", status: "missing" },
      { id: "3" },
      { id: "4" },
      { id: "5" },
    ];
    const options = {
      column: "HW",
      course: "rubric: {style: 5}",
      decisions: { 3: { excused: { reason: "ill" } } },
    };
    const rows = (cells) =>
      `Student,ID,HW (7)\n${[1, 2, 3, 4, 9].map((id, at) => `N${id},${id},${cells[at]}\n`).join("")}`;
    const { text, said } = await fill(rows([55, "", "", 66, 77]), students, options);
    expect(text).toBe(rows([55, 0, "EX", 66, 77]));
    expect(said).toMatch(/match nobody.*: line 6: N9 \(9\)/);
    expect(said).toMatch(/no final mark: 1, unreadable: 55\n.*rubric is marked.*: 4: 66\n/);
    expect(said).toContain("no row in the gradebook: 5");
    const early = await fill(rows([55, "", "", 66, 77]), students, {
      ...options,
      allowUnmarked: true,
    });
    expect(early.text).toBe(rows([55, 0, "EX", 100, 77]));
  });

  it("keeps a bonus within Moodle's maximum, which would otherwise skip the row", async () => {
    const { text, said } = await fill(`${MOODLE}Participant 48213,Jo Doe,,,,100.00,Yes\n`, [JO], {
      course: "bonus: { standings: standings.json, ranks: { 1: 10 } }",
      beside: { "standings.json": '{"formatVersion":1,"standings":[{"id":"48213","rank":1}]}' },
    });
    expect(text).toContain(",100,100.00,");
    expect(said).toContain("Lowered to the maximum");
  });

  it("never gives a namesake the mark", async () => {
    const file = 'Student,ID,HW (7)\n"Doe, Jo",1,\n"Doe, Jo",48213,\nAl Poe,2,\nAl Poe,3,\n';
    const { text, said } = await fill(file, [JO, { id: "poe", name: "Al Poe" }]);
    expect(text).toBe(file.replace("48213,", "48213,92.5"));
    expect(said).toContain("Al Poe (poe) could be line 4: Al Poe (2) or line 5: Al Poe (3)");
  });

  it("asks which column, unless one bears the assignment's title", async () => {
    const file = (second) => `Student,ID,HW 1 (7),${second} (8)\nJo Doe,48213,,\n`;
    await expect(fill(file("HW 10"))).rejects.toThrow(
      '--column with one of: "HW 1 (7)", "HW 10 (8)"',
    );
    expect((await fill(file("HW 10"), [JO], { column: "hw 1" })).text).toContain("48213,92.5,\n");
    expect((await fill(file("HW 2: Stacks"))).text).toContain("48213,,92.5\n");
    for (const other of ["Stacks Quiz", "Quiz 2: Stacks", "Stacks (resubmission)"]) {
      await expect(fill(file(other))).rejects.toThrow("not clear which column");
    }
  });

  it("scales only to a maximum that it can read", async () => {
    const file = (most) => `${MOODLE}Participant 48213,Jo Doe,,,,${most},Yes\nTotal,,,,,,\n`;
    expect((await fill(file("5.000E+01"))).summary).toContain("scaled from 100 points to its 50");
    await expect(fill(file("#REF!"))).rejects.toThrow('is out of "#REF!", which is not a number');
  });

  it("refuses another class's gradebook", async () => {
    await expect(fill("Student,ID,HW (7)\nAl Poe,1,\n")).rejects.toThrow("No row of");
  });
});
