import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { assembleBook } from "../../src/gradebook/book.js";
import { commandStep } from "../../src/gradebook/decisions/steps.js";
import { decideMarks } from "../../src/gradebook/rubric/merge.js";
import { readMarkedSheet } from "../../src/gradebook/rubric/read.js";
import { renderRubricSheet, shareOut } from "../../src/gradebook/rubric/sheet.js";
import { attentionOf, finalMarks, sampleBook, sampleOutline } from "../support/book.js";
import { writeFiles } from "../support/folders.js";

const outline = sampleOutline(undefined, [
  { id: "style", title: "Style", points: 5 },
  { id: "flair", title: "Flair", points: 3 },
]);
const STUDENTS = [
  { id: "00417", name: "Åse Bø" },
  { id: "=cmd()", name: "=cmd()" },
  { id: "gone", name: "Jo Doe", status: "missing" },
];
const HEADER = "id,name,Style (out of 5),Flair (out of 3),comment\n";

async function merge(book, files, replace = false) {
  writeFiles(book.folder, files);
  const sheets = [];
  for (const file of Object.keys(files)) {
    const read = await readMarkedSheet(join(book.folder, file), assembleBook(book.sources));
    sheets.push({ file, ...read });
  }
  const decisions = decideMarks(sheets, replace, { by: "marker", at: "2026-10-06" });
  if (decisions.length > 0) book.sources.marking.add(commandStep(decisions));
  return assembleBook(book.sources);
}

describe("the rubric", () => {
  it("leaves an unmarked item unmarked, not zero, and awaits none from who handed in nothing", async () => {
    const book = await merge(await sampleBook(STUDENTS, { outline }), {
      "a.csv": `${HEADER}00417,,0,,`,
    });
    const { mark } = book.entries[0];
    expect(mark).toMatchObject({ status: "unmarked", final: null, soFar: 100, outOf: 108 });
    expect(mark.rubric.map(({ points }) => points)).toEqual([0, null]);
    expect(finalMarks(book).gone).toBe(0);
  });

  it("gives a team's row to its members, not to the participant with its number", async () => {
    const students = [
      { id: "40", name: "Ann Ash", team: "Red", workId: "41" },
      { id: "41", name: "Bo Birch", team: "Blue", workId: "42" },
      { id: "42", name: "Cy Cedar", team: "Red", workId: "41" },
    ];
    const book = await merge(await sampleBook(students, { outline }), {
      "a.csv": `${HEADER}41,Red,5,0,\n42,Blue,1,0,`,
    });
    expect(finalMarks(book)).toEqual({ 40: 105, 41: 101, 42: 105 });
  });

  it("says where it goes by an id beside a stranger's name", async () => {
    const book = await sampleBook(STUDENTS, {
      outline,
      beside: { "a.csv": `${HEADER}417,Zed,1,1,` },
    });
    const { notes } = await readMarkedSheet(join(book.folder, "a.csv"), book);
    expect(notes.join()).toContain('line 2: took "Zed" for Åse Bø (00417)');
  });

  it("reads back its own sheet, in which no name acts as a formula", async () => {
    const book = await sampleBook(STUDENTS, { outline });
    const sheet = renderRubricSheet(book.rubric, shareOut(book, 1)[0]);
    expect(sheet).toBe(`\ufeff${HEADER}00417,Åse Bø,,,\n'=cmd(),'=cmd(),,,\n`);
    const marked = await merge(book, { "a.csv": sheet.replaceAll(",,,", ",4,2.5,- tidy") });
    expect(finalMarks(marked)).toMatchObject({ "00417": 106.5, "=cmd()": 106.5 });
    const again = await merge(book, { "b.csv": renderRubricSheet(book.rubric, marked.entries) });
    expect(again.entries[0].mark).toMatchObject({ final: 106.5, comment: "- tidy" });
  });

  it.each([
    "id;name;Style (out of 5);Flair (out of 3)\r\n417;Åse Bø;4,5;3\r\n;;;\r\n",
    "Marks, week 3\n\nFLAIR,style,ID\n3/3,4.5,417.0\n",
    Buffer.from("name\tid\tStyle\tFlair\nÅse Bø\t\t4.5\t3\n", "latin1"),
  ])("reads a sheet as a spreadsheet saved it: %#", async (content) => {
    const book = await merge(await sampleBook(STUDENTS, { outline }), { "a.csv": content });
    expect(finalMarks(book)["00417"]).toBe(107.5);
  });

  it("merges markers' files, lists a conflict, and settles it on request", async () => {
    const book = await sampleBook(STUDENTS, { outline });
    const both = await merge(book, {
      "ann.csv": `${HEADER}00417,,4,,Neat`,
      "bo.csv": `${HEADER}00417,,2,3,Fun`,
    });
    expect(both.entries[0].mark).toMatchObject({ final: null, soFar: 103, comment: "Neat\nFun" });
    expect(attentionOf(both)).toContain("Style (out of 5) is 4 in ann.csv but 2 in bo.csv.");
    expect(finalMarks(await merge(book, { "bo.csv": `${HEADER}00417,,4,,` }))["00417"]).toBe(107);
    expect(finalMarks(await merge(book, { "cy.csv": `${HEADER}00417,,1,,` }))["00417"]).toBe(null);
    expect(finalMarks(await merge(book, { "cy.csv": `${HEADER}00417,,1,,` }, true))["00417"]).toBe(
      104,
    );
    expect(
      (await merge(book, { "cy.csv": `${HEADER}00417,,unmarked,,` })).entries[0].mark.soFar,
    ).toBe(103);
  });

  it.each([
    ["00417,,4,,\n417,,3,,", /line 3: Åse Bø \(00417\) also has a row on line 2/],
    ["00417,,6,,", /line 2: Style must be a number from 0 to 5, not "6"/],
    ["00417,,good,-1,", /not "good".\n.*not "-1"/],
    ["99,,4,,", /line 2: no student has the id or name "99"/],
    ["00417,Jo Doe,4,,", /the name is that of Jo Doe/],
    ["00417,,4,5,2,Fine", /more cells than headings/],
  ])("refuses %j", async (rows, message) => {
    const book = await sampleBook(STUDENTS, { outline });
    await expect(merge(book, { "a.csv": HEADER + rows })).rejects.toThrow(message);
  });

  it("matches an id that lost its zeros only if one student fits", async () => {
    const book = await sampleBook([{ id: "00417" }, { id: "0417" }], { outline });
    await expect(merge(book, { "a.csv": `${HEADER}417,,4,,` })).rejects.toThrow(
      '"417" could be 00417 or 0417',
    );
  });

  it("shares a class out evenly, and keeps a group with one marker", async () => {
    const group = ["a", "b"];
    const book = await sampleBook(
      [{ id: "a", group }, { id: "b", group }, { id: "c" }, { id: "d" }],
      { outline },
    );
    const ids = shareOut(book, 2).map((share) => share.map(({ student }) => student.id));
    expect(ids).toEqual([["a", "b", "d"], ["c"]]);
  });
});
