import { join } from "node:path";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { openClass } from "../../src/intake/class.js";
import { zipOf } from "../support/downloads.js";
import { scratchFolder } from "../support/folders.js";
import { open, wanted } from "./open.js";

const work = { "Bear.ts": "bear", "Lion.ts": "lion" };
const code = { Bear: "bear", Lion: "lion" };

describe("folders", () => {
  it("lists strays, and students with nothing usable", async () => {
    const { students, strays } = await open(
      zipOf({ "README.md": "", "a/Bear.ts": "b", "b/": "", "c/essay.pdf": "", "d/Bear.java": "" }),
    );
    expect(strays).toEqual(["README.md"]);
    expect(students).toMatchObject([
      { id: "a", status: "read" },
      { id: "b", status: "missing", reason: "No files were handed in." },
      { id: "c", status: "missing", reason: expect.stringContaining("found only essay.pdf") },
      { id: "d", sources: { problems: { Bear: expect.stringContaining("Java") } } },
    ]);
  });

  it.each([
    [work],
    [{ "src/Bear.ts": "bear", "src/Lion.ts": "lion", "dist/Bear.js": "x", "docs/a.md": "" }],
  ])("reads a source that is one submission", async (files) => {
    expect((await open(zipOf(files))).students).toMatchObject([{ id: "download", code }]);
  });

  it("keeps a lone student's id, whatever folders they made", async () => {
    expect((await open({ "jo/hw1/src/Bear.ts": "b", "jo/hw1/backup/Bear.ts": "old" })).ids).toEqual(
      ["jo"],
    );
  });

  it("takes a zip and its unpacked folder for one student", async () => {
    const { students } = await open({ "a.zip": zipOf(work), "a/Bear.ts": "bear", "b/Bear.ts": "" });
    expect(students).toMatchObject([{ id: "a", code }, { id: "b" }]);
  });

  it("says what to give when there are no submissions", async () => {
    await expect(open({ "notes.txt": "" })).rejects.toThrow(
      /holds no submissions \(found only notes.txt\)\. Give/,
    );
    await expect(open(Buffer.from("<html>Please log in</html>"))).rejects.toThrow(
      "download.zip is not a zip",
    );
    await expect(openClass(join(scratchFolder(), "typo"), wanted)).rejects.toThrow(
      "There is no folder or zip",
    );
  });
});

describe("zips", () => {
  const nested = (depth) => zipOf(depth === 1 ? work : { "inner.zip": nested(depth - 1) });
  const flipped = Buffer.from(zipOf(work).toString("latin1").replace("bear", "beer"), "latin1");

  it.each([
    ["cut short", { "a.zip": zipOf(work).subarray(0, 60) }, "a.zip is not a zip, or is damaged"],
    ["with a changed byte", { "a.zip": flipped }, "Bear.ts in a.zip is damaged"],
    [
      "that points outside",
      { "a.zip": zipOf({ ...work, "../x.ts": "" }) },
      "points outside it: ../x.ts",
    ],
    ["with an absolute path", { "a.zip": zipOf({ ...work, "C:\\x.ts": "" }) }, "points outside"],
    [
      "whose folder points outside",
      { "a/Bear.ts": "", "a/../b/Bear.ts": "forged" },
      "points outside",
    ],
    ["nested too deep", { "a.zip": nested(4) }, "3 deep"],
    ["of another kind", { "a.rar": "Rar!" }, "only zips can be opened"],
  ])("lets one %s cost only its student", async (_, files, reason) => {
    const { students, strays } = await open(
      zipOf({ "../loose.ts": "", ...files, "b.zip": nested(3) }),
    );
    expect(students).toMatchObject([
      { id: "a", status: "unreadable", reason: expect.stringContaining(reason) },
      { id: "b", code },
    ]);
    expect(strays).toEqual(["../loose.ts"]);
  });

  it("refuses a zip past the size limit without unpacking it", async () => {
    const zip = zipOf({ "a.zip": "", "b/Bear.ts": "" });
    const record = zip.indexOf("PK\x01\x02");
    zip.writeUInt16LE(8, record + 10);
    zip.writeUInt32LE(2 ** 30, record + 24);
    expect((await open(zip)).students[0].reason).toBe(
      "a.zip is 1024 MB, and a student's zips may come to 100 MB in all.",
    );
  });

  it("grades loose files that lie beside a bad zip", async () => {
    const [student] = (await open({ "a/Bear.ts": "bear", "a/rest.zip": "bad" })).students;
    expect(student.code).toEqual({ Bear: "bear" });
    expect(student.sources.problems.Lion).toContain("rest.zip is not a zip");
  });

  it("reads no link", async () => {
    const [student] = (await open(zipOf({ "a/Bear.ts": "../b/Bear.ts" }, { mode: () => 0o120777 })))
      .students;
    expect(student.sources.problems.Bear).toContain("is a link");
  });

  it.each(["utf-8", "cp437"])("reads unflagged %s names, and backslashes", async (encoding) => {
    const zip = zipOf(
      { "Åsa\\Bear.ts": "b", "José/Bear.ts": "b" },
      { flags: 0, encodeName: (name) => iconv.encode(name, encoding) },
    );
    expect((await open(zip)).ids).toEqual(["José", "Åsa"]);
  });

  it("never lets damage to one zip reach another student, or change code unnoticed", async () => {
    const good = zipOf(work);
    await fc.assert(
      fc.asyncProperty(fc.nat(good.length - 1), fc.nat(255), async (at, byte) => {
        const { students } = await open({
          "a.zip": Buffer.from(good).fill(byte, at, at + 1),
          "b.zip": good,
        });
        expect(students[1].code).toEqual(code);
        expect(code).toMatchObject(students[0].code);
      }),
      { seed: 1, numRuns: process.env.GRADEBOX_THOROUGH ? 3000 : 100 },
    );
  });
});
