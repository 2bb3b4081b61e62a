import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { readSheet } from "../../../src/base/sheets/sheet.js";
import { zipOf as packedZipOf } from "../../../src/base/storage/zip.js";
import { gradebox, gradeboxJson, projectRoot } from "../../support/cli.js";
import { zipOf } from "../../support/downloads.js";
import { scratchFolder } from "../../support/folders.js";
import { RIGHT, SUM } from "../../support/sum.js";
import { workbookFiles, workbookOf } from "../../support/workbook.js";

const RULE = { matches: (keys) => keys.includes("kind"), needs: "a Kind column" };
const SHEET = "xl/worksheets/sheet0.xml";
const rowsAt = async (path) =>
  (await readSheet(path, RULE)).rows.map(({ line, cells }) => [line, ...cells]);
const rowsOf = (bytes) => rowsAt(join(scratchFolder({ "book.xlsx": bytes }), "book.xlsx"));
/** 20:01 on 5 October 2026, a hair short, as a spreadsheet stores it. */
const TIME = 46300.8340277777;

it.each([1900, 1904])("gives what LibreOffice saves as CSV, with days from %i", async (year) => {
  const folder = join(projectRoot, "test/fixtures/workbooks");
  const saved = await rowsAt(join(folder, "as-saved.csv"));
  expect(saved).toHaveLength(22);
  expect(await rowsAt(join(folder, `days-from-${year}.xlsx`))).toEqual(saved);
});

it.each([
  [{ value: TIME, format: 22 }, "2026-10-05 20:01"],
  [{ value: TIME, format: "dd/mm/yyyy hh:mm:ss" }, "2026-10-05 20:01:00"],
  [{ value: TIME, format: "[$-409]m/d/yy\\ h:mm\\ AM/PM;@" }, "2026-10-05 8:01 PM"],
  [{ value: TIME, format: 'yyyy\\-mm\\-dd hh:mm "UTC"' }, "2026-10-05 20:01 UTC"],
  [{ value: 46300, format: 14 }, "2026-10-05"],
  [{ value: "2026-10-05", type: "d", format: 14 }, "2026-10-05"],
  [{ value: "2026-10-05T20:01:00Z", type: "d", format: 22 }, "2026-10-05 20:01"],
  [{ formula: "<f>1+2</f>" }, "=1+2"],
  [{ value: 3, formula: '<f t="array" ref="B2:XFD1048576">3</f>' }, "3"],
])("reads %j as %s, in any time zone", async (cell, text) => {
  vi.stubEnv("TZ", "America/New_York");
  onTestFinished(() => vi.unstubAllEnvs());
  expect(
    await rowsOf(
      workbookOf([
        ["Kind", "Cell"],
        ["a", cell],
      ]),
    ),
  ).toEqual([[2, "a", text]]);
});

it("passes over hidden sheets", async () => {
  const sheet = (state) => ({ state, rows: [["Kind"], [state]] });
  const hidden = ["hidden", "veryHidden"].map(sheet);
  expect(await rowsOf(zipOf(workbookFiles(...hidden, sheet("visible"))))).toEqual([[2, "visible"]]);
  await expect(rowsOf(zipOf(workbookFiles(...hidden)))).rejects.toThrow(
    "has no visible sheet with",
  );
});

describe("a small file that would fill the memory", () => {
  const files = workbookFiles({ rows: [["Kind"]] });
  const withRows = (rows) =>
    packedZipOf({ ...files, [SHEET]: files[SHEET].replace("</sheetData>", `${rows}$&`) });

  it("is refused by the size that it states, and by the size that it has", async () => {
    const bomb = await withRows(" ".repeat(30 * 2 ** 20));
    await expect(rowsOf(bomb)).rejects.toThrow(/unpacks to over 20 MB\)\. Save it as/);
    // In the zip's index, an entry's unpacked size stands 22 bytes before its name.
    bomb.writeUInt32LE(1000, bomb.lastIndexOf(SHEET) - 22);
    await expect(rowsOf(bomb)).rejects.toThrow("too many bytes");
  });

  it("is refused when its cells lie far apart", async () => {
    const row = (_, at) => `<row r="${at + 2}"><c r="XFD${at + 2}"><v>1</v></c></row>`;
    const sparse = await withRows(Array.from({ length: 4000 }, row).join(""));
    await expect(rowsOf(sparse)).rejects.toThrow("its cells come to over 50 MB");
  });
});

it("lets no percentage, error or date alone become a mark", async () => {
  const ids = ["00417", "00418"];
  const id = (at) => ({ value: Number(ids[at]), format: "00000" });
  const cwd = scratchFolder({
    ...SUM,
    ...Object.fromEntries(ids.map((each) => [`class/${each}/sum.ts`, RIGHT])),
    "course.yml":
      "due: 2026-10-05 20:00\ntimeZone: UTC\nlate:\n  penalty: 10%\nrubric:\n  style: 5\n",
    "roster.csv":
      "ID,Name,Submitted at\n00417,Ann Ash,2026-10-05 20:01\n00418,Bo Birch,2026-10-05\n",
    "roster.xlsx": workbookOf([
      ["ID", "Name", "Submitted at"],
      [id(0), "Ann Ash", { value: TIME, format: 22 }],
      [id(1), "Bo Birch", { value: 46300, format: 14 }],
    ]),
    "marks.xlsx": workbookOf([
      ["id", "style"],
      [id(0), { value: 0.8, format: 9 }],
      [id(1), { value: "#DIV/0!", type: "e" }],
    ]),
  });
  const grade = async (kind) => {
    const command = `grade sum class --course course.yml --roster roster.${kind} --out ${kind} --seed 1`;
    const { students } = await gradeboxJson(command.split(" "), { cwd });
    return students.map(({ id, name, mark }) => ({ id, name, mark }));
  };
  const fromWorkbook = await grade("xlsx");
  expect(fromWorkbook).toEqual(await grade("csv"));
  expect(JSON.parse(readFileSync(join(cwd, "xlsx/class.json"), "utf8")).students).toMatchObject([
    { submittedAt: "2026-10-05T20:01:00" },
    { submittedOn: "2026-10-05" },
  ]);
  expect(await gradebox(["rubric", "xlsx", "marks.xlsx"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/line 2: .* not "80%"[^]*line 3: .* not "#DIV\/0!"/),
  });
});

it("adds no library to a student's kit", () => {
  const listed = readFileSync(join(projectRoot, "dist/kit/dependencies.json"), "utf8");
  expect(listed).toContain("csv-parse");
  expect(listed).not.toMatch(/xlsx|numfmt/);
});
