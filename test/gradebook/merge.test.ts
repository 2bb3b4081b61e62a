import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { override } from "../../src/cli/commands/decide.js";
import { mergeCopies } from "../../src/cli/commands/merge.js";
import { report } from "../../src/cli/commands/report.js";
import { mergeRubricSheets, writeRubricSheets } from "../../src/cli/commands/rubric.js";
import { mergedText } from "../../src/cli/print/decisions.js";
import { findClass } from "../../src/gradebook/folder/class-file.js";
import { studentView } from "../../src/marking/server/views.js";
import { attentionOf } from "../support/book.js";
import { scratchFolder } from "../support/folders.js";
import { at, copyOf, deskAt, gradedFolder, targets } from "../support/marking.js";

const USE_PUSH = { text: "Use push.", item: "style", deduction: 2 };
const done = (desk, student) => desk.act("done", { student, done: true });

describe("merging copies", () => {
  it("shows each conflict, and gives no mark that it bears on until it is settled", async () => {
    const folder = await gradedFolder(["amy", "ben", "cat", "dan"]);
    const ann = await deskAt(folder);
    const { created: saved } = await ann.act("create-saved", {
      ...USE_PUSH,
      targets: targets("amy"),
    });
    const { created: comment } = await ann.act("comment", { student: "dan", text: "Nice." });
    await done(ann, "amy");
    const copy = copyOf(folder);
    const bo = await deskAt(copy, "Bo");
    for (const [desk, deduction] of [
      [ann, 1],
      [bo, 3],
    ]) {
      await desk.act("edit-saved", { ...USE_PUSH, saved, deduction });
      await desk.act("comment", { student: "ben", text: "Names.", item: "style", deduction: 1 });
      for (const student of ["ben", "cat"]) await done(desk, student);
    }
    await ann.act("remove-comment", { student: "dan", comment });
    await bo.act("edit-comment", { student: "dan", comment, text: "Very nice." });

    const text = mergedText(await mergeCopies(folder, [copy]))
      .join("\n")
      .replace(/\s+/g, " ");
    expect(text).toContain("5 new steps");
    expect(text).toContain('Ann has "Use push." (style -1), but Bo has "Use push." (style -3)');
    expect(text).toContain('Ann removed it, but Bo has "Very nice."');
    expect(text).toContain("9 in Ann's marking but 9 in Bo's marking but 8 in their comments");
    await ann.refresh();
    expect(studentView(ann, "ben", "").conflicts[0].sides).toEqual([
      "9 from Ann's marking",
      "9 from Bo's marking",
      "8 from their comments together",
    ]);
    const styles = () => ["amy", "ben", "cat"].map((id) => ann.points(id)[0]);
    expect(styles()).toEqual([null, null, 10]);

    await ann.act("edit-saved", { ...USE_PUSH, saved });
    await ann.act("remove-comment", { student: "ben", comment: ann.comments("ben")[1].id });
    await ann.act("keep-comment", { student: "dan", comment });
    await done(ann, "ben");
    expect(styles()).toEqual([8, 9, 10]);
    expect(attentionOf(ann.book)).not.toContain("conflict");
  });

  it("counts for both markers a comment that was there before the copy was made", async () => {
    const folder = await gradedFolder();
    const ann = await deskAt(folder);
    await ann.act("create-saved", { ...USE_PUSH, deduction: 2, targets: targets("amy", "ben") });
    const copy = copyOf(folder);
    const bo = await deskAt(copy, "Bo");
    await bo.act("comment", { student: "ben", text: "Names.", item: "style", deduction: 1 });
    for (const desk of [ann, bo]) for (const student of ["amy", "ben"]) await done(desk, student);
    await mergeCopies(folder, [copy]);
    await ann.refresh();
    expect(ann.points("amy")).toEqual([8, 5]);
    expect(attentionOf(ann.book)).toContain("8 in Ann's marking but 7 in Bo's marking");
  });

  it("refuses a copy of another class, and then takes none", async () => {
    const folder = await gradedFolder();
    const [copy, other] = [copyOf(folder), await gradedFolder(["amy", "xan", "yul", "zoe"])];
    await done(await deskAt(copy), "amy");
    await expect(mergeCopies(folder, [copy, other])).rejects.toThrow(/another class: 3 of its 4/);
    expect(existsSync(join(folder, "marking"))).toBe(false);
    const { book } = await mergeCopies(folder, [join(copy, "marking")]);
    expect(book.entries[0].mark.final).toBe(115);
  });

  it("lets a marker work on a copy that has no course file beside it", async () => {
    const folder = await gradedFolder();
    const course = join(scratchFolder({ "course.yml": "rubric:\n  style: 20\n" }), "course.yml");
    await report(folder, { course });
    const laptop = join(scratchFolder({}), "elsewhere/hw1");
    cpSync(folder, laptop, { recursive: true });
    const bo = await deskAt(laptop, "Bo");
    expect(attentionOf(bo.book)).toContain("own copy of the rules is used");
    await done(bo, "amy");
    await bo.publish();
    expect(findClass(laptop).course).toEqual(findClass(folder).course);
    expect((await mergeCopies(folder, [laptop])).book.entries[0].mark.final).toBe(125);
  });

  it("keeps comments on a student whom only the copy has", async () => {
    const [folder, copy] = [await gradedFolder(), await gradedFolder(["amy", "ben", "zoe"])];
    await (await deskAt(copy)).act("comment", { student: "zoe", text: "Good." });
    expect(attentionOf((await mergeCopies(folder, [copy])).book)).toContain("zoe: 1 comment");
  });

  it("loses nothing, and ends the same in any order and however often", async () => {
    const move = fc.record({ kind: fc.nat(10), who: fc.constantFrom("amy", "ben"), n: fc.nat(3) });
    const moves = fc.array(move, { minLength: 3, maxLength: 8 });
    const base = await gradedFolder(["amy", "ben"]);
    await (await deskAt(base)).act("create-saved", { ...USE_PUSH, targets: targets("amy", "ben") });

    async function play(desk, { kind, who: student, n }) {
      const saved = desk.savedComments()[0].id;
      const comment = desk.comments(student)[n % 2]?.id;
      const remark = { text: `${desk.marker} ${n}`, item: "style", deduction: n };
      if (kind === 10) return override(desk.folder, student, { points: n, reason: "Appeal" });
      const action = [
        { kind: "comment", student, lines: at(n + 1), ...remark },
        comment && { kind: "edit-comment", student, comment, ...remark },
        comment && { kind: "remove-comment", student, comment },
        { kind: "edit-saved", saved, ...remark },
        { kind: "create-saved", ...remark, targets: targets(student) },
        { kind: "set-points", student, item: "style", points: n || null },
        { kind: "done", student, done: n > 0 },
        { kind: "override", student, points: n, reason: "Appeal" },
        { kind: "excuse", student, reason: "Ill", clear: n > 1 },
        { kind: "undo" },
      ][kind];
      if (action) await desk.perform(action);
    }
    async function stateOf(folder) {
      const desk = await deskAt(folder);
      const entries = desk.book.entries.map(({ mark, marking }) => ({ mark, marking }));
      const grades = readFileSync(join(folder, "grades.csv"), "utf8");
      return [entries, desk.savedComments(), desk.progress(), attentionOf(desk.book), grades];
    }

    const property = fc.asyncProperty(fc.tuple(moves, moves, moves), async (all) => {
      const desks = [];
      for (const [index, own] of all.entries()) {
        desks.push(await deskAt(copyOf(base), `Marker ${index}`));
        for (const one of own) await play(desks[index], one);
        // What a desk works out step by step is what a fresh one reads.
        await desks[index].refresh();
        const fresh = await deskAt(desks[index].folder);
        expect(desks[index].book.entries).toEqual(fresh.book.entries);
      }
      const [a, b, c] = desks.map(({ folder }) => folder);
      const pooled = copyOf(base);
      const { book } = await mergeCopies(pooled, [a, b, c]);
      await mergeCopies(b, [a]);
      await mergeCopies(c, [b]);
      expect(await stateOf(c)).toEqual(await stateOf(pooled));
      const again = await mergeCopies(pooled, [c, b, pooled]);
      expect(again.copies.map(({ taken }) => taken.length)).toEqual([0, 0, 0]);

      for (const [index, { marking, history }] of book.entries.entries()) {
        const own = desks.map((desk) => desk.book.entries[index]);
        const written = own.flatMap((entry) =>
          entry.marking.comments.filter(({ saved }) => !saved),
        );
        const texts = marking.comments.map(({ text }) => text);
        expect(texts).toEqual(expect.arrayContaining(written.map(({ text }) => text)));
        const decided = own.flatMap((entry) => entry.history.map(({ id }) => id));
        expect(history.map(({ id }) => id).sort()).toEqual(decided.sort());
      }
    });
    await fc.assert(property, { seed: 3, numRuns: 15 });
  });
});

describe("rubric sheets beside the page", () => {
  it("carry the page's marks, which still follow their comments when the sheet comes back", async () => {
    const folder = await gradedFolder();
    const desk = await deskAt(folder);
    const { created: saved } = await desk.act("create-saved", {
      ...USE_PUSH,
      targets: targets("amy"),
    });
    await done(desk, "amy");
    const [{ path }] = await writeRubricSheets(folder, undefined);
    expect(readFileSync(path, "utf8")).toMatch(/amy,amy,8,5,\s+ben,ben,,,/);
    for (const replace of [false, true]) await mergeRubricSheets(folder, [path], { replace });
    await desk.act("edit-saved", { ...USE_PUSH, saved, deduction: 4 });
    expect(desk.points("amy")).toEqual([6, 5]);
    for (const replace of [false, true]) {
      const { book } = await mergeRubricSheets(folder, [path], { replace });
      expect(book.entries[0].mark.rubric[0].points).toBe(6);
    }
  });

  it("replace nothing in silence, and are not replaced in silence", async () => {
    const folder = await gradedFolder();
    const [desk, path] = [await deskAt(folder), join(folder, "sheet.csv")];
    const { created: saved } = await desk.act("create-saved", {
      ...USE_PUSH,
      targets: targets("amy"),
    });
    await done(desk, "amy");
    writeFileSync(path, "id,style\namy,10\nben,3\n");
    const { book } = await mergeRubricSheets(folder, [path], {});
    expect(book.entries[0].mark.final).toBeNull();
    expect(attentionOf(book)).toContain(
      "Style (out of 10) is 8 in Ann's marking but 10 in sheet.csv",
    );

    await done(desk, "ben");
    await desk.act("apply-saved", { saved, targets: targets("ben") });
    expect(desk.points("ben")).toEqual([3, 5]);
    expect(attentionOf(desk.book)).toContain("Style is set to 3, but the comments give 8.");

    const settled = (await mergeRubricSheets(folder, [path], { replace: true })).book;
    expect(settled.entries.map(({ mark }) => mark.rubric[0].points)).toEqual([10, 3, null]);
    expect(attentionOf(settled)).not.toMatch(/conflict|say otherwise/);
  });
});
