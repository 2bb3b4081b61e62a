import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import yauzl from "yauzl";
import { projectRoot } from "../support/cli.js";
import { solution } from "../support/critters.js";
import { zipOf } from "../support/downloads.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import { followPage, readProjectFile } from "../support/manual.js";

const gradebook = (marks) => `Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (55012)
"Doe, Jo",48213,S1,jdoe,CS101,${marks[0]}
"Roe, Sam",48214,S2,sroe,CS101,${marks[1]}
"Poe, Al",48215,S3,apoe,CS101,${marks[2]}
"Bø, Åse",48216,S4,abo,CS101,${marks[3]}
`;

const upload = (prefix, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${prefix}_${name}`, text]));

it("follows the guide to grading, from a download to a gradebook", async () => {
  // A weak Wolf's strength would move a little with the seed.
  const unwritten = readProjectFile("assignments/critters/Tiger.ts");
  const cwd = scratchFolder({
    "submissions.zip": zipOf({
      ...upload("doejo_48213_9917001", solution),
      ...upload("roesam_LATE_48214_9917044", { ...solution, "Tiger.ts": unwritten }),
      "boase_48216_9917050_Bear.java": "class Bear {}",
    }),
    "gradebook.csv": gradebook(["", "", "", ""]),
  });
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  await followPage("docs/guides/grade-a-class.md", cwd);

  expect(read("hw1/filled-gradebook.csv")).toBe(gradebook([100, 60, "EX", 40]));
  expect(read("hw1/feedback/48214.txt")).toContain("2 days late");

  const zip = await promisify(yauzl.fromBuffer)(readFileSync(join(cwd, "hw1/feedback.zip")));
  const names = [];
  await new Promise((done) =>
    zip.on("entry", ({ fileName }) => names.push(fileName)).on("end", done),
  );
  expect(names).toHaveLength(3);
  expect(names).toContainEqual(expect.stringMatching(/^roesam_LATE_48214_9917044_feedback\.txt$/));
});

it("follows the guide to marking, from sheets to feedback", async () => {
  // The sample class with only a Bear for each student, which is quick to grade.
  const cwd = scratchFolder();
  for (const student of readdirSync(join(projectRoot, "submissions/critters"))) {
    writeFiles(join(cwd, "submissions/critters", student), { "Bear.ts": solution["Bear.ts"] });
  }
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  await followPage("docs/guides/mark-code.md", cwd, {
    before(command) {
      for (const sheet of command.match(/hw1\/rubric-\w+\.csv/g) ?? []) {
        writeFiles(cwd, { [sheet]: read(sheet).replace(/,,,$/gm, ",9,4,Tidy") });
      }
    },
  });
  expect(read("hw1/feedback/sample-01-right.txt")).toMatch(/28 \/ 115.*Tidy/s);
});
