import { readFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { beforeAll, expect, it } from "vitest";
import { gradeboxJson, projectRoot } from "../support/cli.js";
import { downloadOf, LAYOUTS, zipOf } from "../support/downloads.js";
import { scratchFolder } from "../support/folders.js";

const read = (path) => readFileSync(join(projectRoot, path), "utf8");
const [bear, tiger] = ["Bear", "Tiger"].map((name) => read(`graders/critters/solution/${name}.ts`));
const starterBear = read("assignments/critters/Bear.ts");
const STUDENTS = [
  { "Bear.ts": 'export { Bear } from "./Grizzly";', "grizzly.ts": bear, "Tiger.ts": tiger },
  { "Bear.ts": bear, "Tiger.ts": tiger.replace('"T"', '"t"') },
  { "Tiger.ts": tiger },
];

async function grade(files, ...flags) {
  const cwd = scratchFolder({ "download.zip": zipOf(files), "roster.csv": "id,name\nabsent,Åsa" });
  const args = [
    "grade",
    "critters",
    "download.zip",
    "--only",
    "Bear,Tiger",
    "--seed",
    "1",
    "--jobs",
    "1",
  ];
  return (await gradeboxJson([...args, ...flags], { cwd })).students;
}
const verdicts = ({ score, checks }) => ({ score, statuses: checks.map(({ status }) => status) });

let clean;
beforeAll(async () => {
  const source = scratchFolder(downloadOf("folders", STUDENTS));
  const args = [
    "grade",
    "critters",
    source,
    "--only",
    "Bear,Tiger",
    "--seed",
    "1",
    "--out",
    scratchFolder(),
  ];
  clean = (await gradeboxJson(args)).students;
});

it("tells the sample students apart", () => {
  expect(clean[0].score).toBe(clean[0].maxScore);
  expect(new Set(clean.map(({ score }) => score)).size).toBe(3);
});

// test/intake already shows that a layout's variants give the same files.
const layouts = Object.keys(LAYOUTS).filter(
  (name) => process.env.GRADEBOX_THOROUGH || !name.includes(","),
);

it.each(layouts)("scores a download of %s as the clean folder", async (layout) => {
  const students = await grade(downloadOf(layout, STUDENTS));
  expect(students.map(({ id }) => id)).toEqual([0, 1, 2].map(LAYOUTS[layout].id));
  expect(students.map(verdicts)).toEqual(clean.map(verdicts));
});

it("gives full marks to right work however it was saved, beside a corrupt zip", async () => {
  // The check on the character fails unless the section sign was decoded rightly.
  const accented = bear.replace('"B"', '"§" === "\\u00a7" ? "B" : "?"').replaceAll("\n", "\r\n");
  const saved = (encoding, addBOM) => ({
    "Bear.ts": iconv.encode(accented, encoding, { addBOM }),
    "Tiger.ts": tiger,
  });
  const messy = [
    saved("utf-8", true),
    saved("utf-16le", true),
    saved("windows-1252", false),
    {
      "hw1/hw1/bear.TS": bear,
      "hw1/hw1/Tiger (2).ts": tiger,
      "__MACOSX/._Bear.ts": "\0",
      "node_modules/Bear.ts": "",
    },
    {
      "Bear.ts": starterBear,
      "mine/Bear-1.ts": bear,
      "mine/Tiger.ts": tiger,
      "mine/critter.ts": "edited",
    },
  ];
  const students = await grade(
    { ...downloadOf("folders", messy), "corrupt.zip": "PK" },
    "--roster",
    "roster.csv",
  );
  expect(accented).toContain("§");
  expect(students).toMatchObject([
    { id: "absent", name: "Åsa", status: "missing" },
    { id: "corrupt", status: "unreadable" },
    ...messy.map(() => ({ status: "graded", score: clean[0].maxScore })),
  ]);
});
