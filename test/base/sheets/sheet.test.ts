import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, it } from "vitest";
import { parseSheet, readSheet } from "../../../src/base/sheets/sheet.js";
import { scratchFolder } from "../../support/folders.js";

const rule = { matches: (keys) => keys.includes("studentid"), needs: "a Student ID column" };
const sheetOf = (content) => parseSheet(Buffer.from(content), "marks.csv", rule);

it.each([
  "```csv\nStudent ID;Name;Mark\n---;---;---\n1;Berg, Åsa;\n2;Jo;7\nTotal;;7\n```\n",
  'Student ID,Name,Mark\n1,"Berg, Åsa",\n2,Jo,7\n',
  "STUDENT_ID;name;mark\r\n1;Berg, Åsa;\r\n2;Jo;7",
  " student id \tName\tMark\r1\tBerg, Åsa\r2\tJo\t7\r",
  "sep=;\nStudent ID;Name;Mark\n1;Berg, Åsa;\n2;Jo;7\n",
  '"Marks, week 1\n,,\n\nStudent ID,Name,Mark\n\n1, "Berg, Åsa", \n,,\nStudent ID,Name,Mark\n2 , Jo,7\n  ',
])("reads %j, and writes it back unchanged", (text) => {
  const sheet = sheetOf(text);
  expect(sheet.rows.map((row) => row.cells)).toEqual([
    ["1", "Berg, Åsa", ""],
    ["2", "Jo", "7"],
  ]);
  expect([sheet.column("Student-ID"), sheet.column("points", "mark"), sheet.column("x")]).toEqual([
    0,
    2,
    undefined,
  ]);
  expect(sheet.rewrite([]).toString()).toBe(text);
});

it("keeps empty cells between tabs, and spaces after a quote", () => {
  expect(sheetOf('Student ID\ta\tb\n\t\t"x"\n').rows[0].cells).toEqual(["", "", "x"]);
  expect(sheetOf('Student ID,a,b\n1, "x, y" ,Jo "JD" Doe\n').rows[0].cells).toEqual([
    "1",
    "x, y",
    'Jo "JD" Doe',
  ]);
});

it("numbers rows by the file's lines", () => {
  const sheet = sheetOf('Title\r\nStudent ID,Note\r\n1,"two\r\nlines"\r\n\r\n2,x\r\n');
  expect([sheet.header, ...sheet.rows].map((row) => row.line)).toEqual([2, 3, 6]);
});

it("changes single cells and nothing else", () => {
  const save = (text) => iconv.encode(text, "windows-1252");
  const sheet = sheetOf(save('Title\r\nStudent ID;Name;Mark\r\n  1;"Åsa; B";""\r\n\r\n2;Jo\r\n'));
  const edits = sheet.rows.map((row) => ({ row, column: 2, value: "9,5" }));
  expect(sheet.rewrite(edits)).toEqual(
    save('Title\r\nStudent ID;Name;Mark\r\n  1;"Åsa; B";"9,5"\r\n\r\n2;Jo;9,5\r\n'),
  );
});

it("reads back any cell that it wrote", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'aÅ ,;"\n\t') }).map((text) => text.trim());
  const rows = fc.array(fc.tuple(fc.constant("1"), cell, cell), { minLength: 1 });
  fc.assert(
    fc.property(rows, cell, fc.constantFrom(",", ";", "\t"), (table, value, delimiter) => {
      const sheet = sheetOf(stringify([["Student ID", "a", "b"], ...table], { delimiter }));
      const edited = sheetOf(sheet.rewrite([{ row: sheet.rows[0], column: 2, value }]));
      expect(edited.rows.map((row) => row.cells)).toEqual(table.with(0, table[0].with(2, value)));
    }),
    { seed: 1 },
  );
});

it.each([
  [
    Buffer.from("d0cf11e0", "hex"),
    'is an .xls workbook, or has a password. Save it as "CSV UTF-8"',
  ],
  ["\n", "marks.csv is empty."],
  ["a,b\n1,2\n", "marks.csv has no header row with a Student ID column."],
  ['Student ID,Name\n1,Jo\n2,"Sam\n3,Al\n', "marks.csv, line 3: a quotation mark"],
])("refuses %j", (text, message) => {
  expect(() => sheetOf(text)).toThrow(message);
});

it("names a path that is no file", async () => {
  await expect(readSheet("no-such.csv", rule)).rejects.toThrow("There is no file no-such.csv.");
  await expect(readSheet(scratchFolder(), rule)).rejects.toThrow("is a folder");
});

it("will not write back a file whose letters it could not read", () => {
  const sheet = sheetOf(iconv.encode("Student ID,Name\n1,Ťapák\n", "windows-1250"));
  expect(() => sheet.rewrite([])).toThrow("an encoding that can't be kept");
});
