import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import yauzl from "yauzl";
import { gradebox, projectRoot } from "../support/cli.js";
import { zipOf } from "../support/downloads.js";
import { scratchFolder, writeFiles } from "../support/folders.js";

const guide = readFileSync(join(projectRoot, "docs/instructor-guide.md"), "utf8");
const blocks = (language) =>
  [...guide.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(([, text]) => text);

const gradebook = (marks) => `Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (55012)
"Doe, Jo",48213,S1,jdoe,CS101,${marks[0]}
"Roe, Sam",48214,S2,sroe,CS101,${marks[1]}
"Poe, Al",48215,S3,apoe,CS101,${marks[2]}
"Bø, Åse",48216,S4,abo,CS101,${marks[3]}
`;

it("runs every command of the instructor's guide, from a download to a gradebook", async () => {
  const bear = readFileSync(join(projectRoot, "graders/critters/solution/Bear.ts"), "utf8");
  const cwd = scratchFolder({
    "submissions.zip": zipOf({
      "doejo_48213_9917001_Bear.ts": bear,
      "roesam_LATE_48214_9917044_Bear-1.ts": bear,
      "boase_48216_9917050_Bear.java": "class Bear {}",
    }),
    "gradebook.csv": gradebook(["", "", "", ""]),
    "course.yml": blocks("yaml")[0],
  });
  const read = (path) => readFileSync(join(cwd, path), "utf8");

  for (const line of blocks("sh").join("").trim().split("\n")) {
    const [, ...args] = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
    const { code, stderr } = await gradebox(args, { cwd });
    expect(code, `${line}\n${stderr}`).toBe(0);
    if (!args.includes("--markers")) continue;
    for (const name of readdirSync(join(cwd, "hw1")).filter((file) => file.startsWith("rubric"))) {
      writeFiles(cwd, { [`hw1/${name}`]: read(`hw1/${name}`).replace(/,,,$/gm, ",9,4,Tidy") });
    }
  }

  const { outline } = JSON.parse(read("hw1/class.json"));
  const sum = (items) => items.reduce((total, { points }) => total + points, 0);
  const earned = sum(outline.checks.filter(({ part }) => part === "Bear")) + 9 + 4;
  const twoDays = (sum(outline.checks) + sum(outline.rubric)) / 5;
  expect(read("hw1/filled-gradebook.csv")).toBe(
    gradebook([earned + 15, earned - twoDays, "EX", 40]),
  );
  expect(read("hw1/feedback/48214.txt")).toMatch(/2 days late.*Tidy/s);

  const zip = await promisify(yauzl.fromBuffer)(readFileSync(join(cwd, "hw1/feedback.zip")));
  const names = [];
  await new Promise((done) =>
    zip.on("entry", ({ fileName }) => names.push(fileName)).on("end", done),
  );
  expect(names).toHaveLength(3);
  expect(names).toContainEqual(expect.stringMatching(/^roesam_LATE_48214_9917044_feedback\.txt$/));
});
