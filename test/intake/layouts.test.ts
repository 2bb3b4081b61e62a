import { describe, expect, it } from "vitest";
import { readWrittenTime } from "../../src/intake/written-time.js";
import { downloadOf, LAYOUTS, renamed, zipOf } from "../support/downloads.js";
import { open } from "./open.js";

describe.each(Object.keys(LAYOUTS))("%s", (layout) => {
  const code = [0, 1, 2].map((n) => ({ Bear: `import "./util"; // ${n}`, Lion: `lion ${n}` }));
  const files = downloadOf(
    layout,
    code.map(({ Bear, Lion }) => ({ "Bear.ts": Bear, "Lion.ts": Lion, "util.ts": "helper" })),
  );
  const wrapped = {
    ...renamed(files, (path) => `week 1/${path}`),
    "__MACOSX/._x": "",
    ".DS_Store": "",
  };

  it.each([
    ["a folder", files],
    ["a zip", zipOf(files)],
    ["a wrapped folder", wrapped],
    ["a wrapped zip", zipOf(wrapped)],
    ["a folder that holds the zip", { "submissions.zip": zipOf(files) }],
  ])("reads from %s", async (_, download) => {
    const intake = await open(download);
    expect(intake).toMatchObject({ layout: layout.split(",")[0], strays: [], notes: [] });
    expect(intake.ids).toEqual([0, 1, 2].map(LAYOUTS[layout].id));
    expect(intake.students.map((student) => student.code)).toEqual(code);
    expect(Object.keys(intake.students[0].sources.files).at(-1)).toMatch(/\butil\.ts$/);
    expect(new Set(intake.students.map((student) => student.feedback.path)).size).toBe(3);
  });

  it("reads a class of one", async () => {
    expect((await open(downloadOf(layout, [{ "Bear.ts": "b" }]))).ids).toEqual([
      LAYOUTS[layout].id(0),
    ]);
  });
});

it("reads Canvas's marks of lateness, anonymity, typed text and re-uploads", async () => {
  const { students, strays } = await open({
    "doe_2_jo_7_48213_9917001_Bear.ts": "jo",
    "roesam_LATE_48214_9917044_Bear.ts": "old",
    "roesam_LATE_48214_9917045_Bear-1.ts": "new",
    "poeal_48215_text.html": "<p>sorry</p>",
    "moeli_48216_9917046_20261234_hw.zip": zipOf({ "Bear.ts": "li" }),
    "_48217_9917047_Bear.ts": "no name",
    "anon_Xy3Qa_9917050_Bear.ts": "anon",
    "by email/Bear.ts": "mail",
    "notes.txt": "",
  });
  expect(students).toMatchObject([
    {
      id: "48213",
      name: "doe_2_jo_7",
      code: { Bear: "jo" },
      markedLate: undefined,
      submittedAt: undefined,
    },
    {
      id: "48214",
      name: "roesam",
      code: { Bear: "new" },
      markedLate: true,
      feedback: { path: "roesam_LATE_48214_9917044_feedback", only: "txt" },
    },
    {
      id: "48215",
      status: "missing",
      reason: "Expected Bear.ts, Lion.ts, but found only text.html.",
    },
    { id: "48216", code: { Bear: "li" } },
    { id: "48217", code: { Bear: "no name" } },
    { id: "Xy3Qa", code: { Bear: "anon" } },
    { id: "by email", code: { Bear: "mail" } },
  ]);
  expect(students[1].notes[0]).toContain("uploaded later");
  expect(strays).toEqual(["notes.txt"]);
});

it("does not take dated zips for a Canvas download", async () => {
  const zip = zipOf({ "Bear.ts": "b" });
  expect((await open({ "jo_2026_10_05.zip": zip, "al_2026_10_05.zip": zip })).ids).toEqual([
    "al_2026_10_05",
    "jo_2026_10_05",
  ]);
});

it("trusts Blackboard's receipts, and fills the latest attempt from earlier ones", async () => {
  const [first, second, third] = ["04-09-00-00", "05-22-36-07", "09-08-00-00"].map(
    (time) => `HW_1_j_doe_attempt_2026-10-${time}`,
  );
  const { students } = await open({
    [`${first}_Bear.ts`]: "old",
    [`${first}_Lion.ts`]: "lion",
    [`${second}_a8f3.js`]: "new",
    [`${second}.txt`]: `Name: Jo Doe (j_doe)\r\n\r\nFiles:\r\n\tOriginal filename: Bear.js\r\n\tFilename: ${second}_a8f3.js\r\n`,
    [`${third}.txt`]: "Name: Jo Doe (j_doe)\nComments:\nDid it arrive?",
  });
  expect(students).toMatchObject([
    {
      id: "j_doe",
      name: "Jo Doe",
      submittedAt: "2026-10-05T22:36:07",
      code: { Bear: "new", Lion: "lion" },
    },
  ]);
  expect(students[0].notes).toEqual([
    "Used the latest of 2 attempts: 2026-10-05 22:36:07.",
    "Took Lion from an earlier attempt: 2026-10-04 09:00:00.",
  ]);
});

it("orders Brightspace's attempts by time, and says when a time is unclear", async () => {
  const { students, strays } = await open({
    "1-88 - Jo Doe - Oct 9, 2026 926 PM/Bear.ts": "old",
    "1-88 - Jo Doe - Oct 10, 2026 1205 AM/Bear.ts": "new",
    "2-88 - Al Poe - Roe - 5 October 2026 926 PM - Bear.ts": "flat",
    "3-88 - Li Moe - 05-10-2026 926 PM/Bear.ts": "li",
    "index.html": "",
  });
  expect(students).toMatchObject([
    { code: { Bear: "new" }, submittedAt: "2026-10-10T00:05:00" },
    { code: { Bear: "flat" }, name: "Al Poe - Roe", submittedAt: "2026-10-05T21:26:00" },
    { submittedAt: undefined, notes: [expect.stringContaining("could not be read as a time")] },
  ]);
  expect(strays).toEqual([]);
});

it("gives each member of a Gradescope group the work, and keeps work that has no owner", async () => {
  const { students } = await open({
    "submission_1/Bear.ts": "pair",
    "submission_2/Bear.ts": "nobody",
    "submission_3/Bear.ts": "broken entry",
    "submission_metadata.yml": `---
submission_1:
  :submitters:
  - :name: Jo Doe
    :sid: 00417
    :email: jo@example.edu
  - :name: Al Poe
    :sid:
    :email: al@example.edu
  :created_at: 2026-10-05 17:34:00.861687000 -07:00
  :history:
  - :created_at: 2026-10-01 10:00:00.000000000 Z
...
submission_2:
  :submitters: []
submission_3:
  :submitters: [{ "
`,
  });
  const group = ["00417", "al@example.edu"];
  expect(students).toMatchObject([
    {
      id: "00417",
      group,
      ids: [
        { kind: "number", value: "00417" },
        { kind: "email", value: "jo@example.edu" },
      ],
      code: { Bear: "pair" },
      submittedAt: "2026-10-06T00:34:00.861Z",
    },
    {
      id: "al@example.edu",
      group,
      code: { Bear: "pair" },
      feedback: { path: "submission_1/feedback-2" },
    },
    {
      id: "submission_2",
      code: { Bear: "nobody" },
      notes: [expect.stringContaining("names no student")],
    },
    { id: "submission_3", code: { Bear: "broken entry" } },
  ]);
});

it.each([
  ["Monday, October 5, 2026, 10:36\u202fPM", "2026-10-05T22:36:00"],
  ["Montag, 5. Oktober 2026, 22:36", "2026-10-05T22:36:00"],
  ["mar., 6 de oct. de 2026 9:05 a. m.", "2026-10-06T09:05:00"],
  ["5 févr. 2026 2126", "2026-02-05T21:26:00"],
  ["Oct 5, 2026 1200 PM", "2026-10-05T12:00:00"],
  ["2026-10-05 22:36:07", "2026-10-05T22:36:07"],
  ["25.10.2026 22:36", "2026-10-25T22:36:00"],
  ["poniedziałek, 5 października 2026, 22:36", "2026-10-05T22:36:00"],
  ["понедельник, 5 октября 2026, 22:36", "2026-10-05T22:36:00"],
  ["2026年 10月 5日(月曜日) 22:36", "2026-10-05T22:36:00"],
  ["dilluns, 5 d’octubre 2026, 22:36", "2026-10-05T22:36:00"],
  ["2026년 10월 5일, 월요일, 오후 10:36", "2026-10-05T22:36:00"],
  ["2026年10月5日 星期一 上午12:36", "2026-10-05T00:36:00"],
  ["5 Ekim 2026 ÖS 10:36", "2026-10-05T22:36:00"],
  ["Δευτέρα, 5 Οκτωβρίου 2026, 10:36 μμ", "2026-10-05T22:36:00"],
  ["am 5. Oktober 2026, 22:36 Uhr", "2026-10-05T22:36:00"],
  ["5 listopada 2026, 22:36", undefined],
  ["10/5/2026 22:36", undefined],
  ["October 5, 2026", undefined],
  ["February 30, 2026, 1:00 PM", undefined],
  ["-", undefined],
])("reads the time %s as %s", (written, time) => {
  expect(readWrittenTime(written)).toBe(time);
});
