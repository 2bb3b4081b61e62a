import { appendFileSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { lockFolder } from "../../src/base/storage/lock.js";
import { listHistory, override } from "../../src/cli/commands/decide.js";
import { mergeCopies } from "../../src/cli/commands/merge.js";
import { report } from "../../src/cli/commands/report.js";
import { markLines } from "../../src/gradebook/reports/student/mark-lines.js";
import { StaleWorkError } from "../../src/marking/actions/step-context.js";
import { statusOf } from "../../src/marking/progress.js";
import { studentView } from "../../src/marking/server/views.js";
import { attentionOf } from "../support/book.js";
import { at, copyOf, deskAt, gradedFolder, handIn, STACK, targets } from "../support/marking.js";

const USE_PUSH = { text: "Use push.", item: "style", deduction: 1.5 };
const logIn = (folder) => join(folder, "marking", readdirSync(join(folder, "marking"))[0]);

describe("points", () => {
  it("come from comments only once a student is done, and follow a saved comment's edits", async () => {
    const desk = await deskAt(await gradedFolder());
    const made = await desk.act("create-saved", { ...USE_PUSH, targets: targets("amy", "ben") });
    expect(desk.points("amy")).toEqual([null, null]);
    expect(desk.book.entries.map(statusOf)).toEqual(["started", "started", "unmarked"]);

    await desk.act("done", { student: "amy", done: true });
    expect(desk.entry("amy").mark.final).toBe(113.5);
    await desk.act("edit-saved", { ...USE_PUSH, saved: made.created, deduction: 3, text: "Push!" });
    expect([desk.points("amy"), desk.points("ben")]).toEqual([
      [7, 5],
      [null, null],
    ]);
    expect(desk.comments("ben")).toMatchObject([{ text: "Push!", lines: at(4) }]);
    expect(desk.savedComments()).toMatchObject([{ students: ["amy", "ben"] }]);

    await desk.act("done", { student: "amy", done: false });
    expect(desk.points("amy")).toEqual([null, null]);
  });

  it("count a saved comment once for a student, and stop at 0", async () => {
    const desk = await deskAt(await gradedFolder());
    const places = [at(4), at(5), at(4)].map((lines) => ({ student: "amy", lines }));
    await desk.act("create-saved", { ...USE_PUSH, targets: places });
    for (const text of ["a", "b"]) {
      await desk.act("comment", { student: "amy", text, item: "ideas", deduction: 3 });
    }
    await desk.act("done", { student: "amy", done: true });
    expect(desk.points("amy")).toEqual([8.5, 0]);
    expect(desk.comments("amy").map(({ counts }) => counts)).toEqual([true, false, true, true]);
  });

  it("that are set stand over comments, until they are handed back", async () => {
    const desk = await deskAt(await gradedFolder());
    await desk.act("set-points", { student: "amy", item: "style", points: 4 });
    await desk.act("done", { student: "amy", done: true });
    await desk.act("create-saved", { ...USE_PUSH, targets: targets("amy") });
    expect(desk.points("amy")).toEqual([4, 5]);
    expect(statusOf(desk.entry("amy"))).toBe("again");
    await desk.act("done", { student: "amy", done: true });
    expect([desk.points("amy"), statusOf(desk.entry("amy"))]).toEqual([[4, 5], "done"]);
    await desk.act("set-points", { student: "amy", item: "style", points: null });
    expect(desk.points("amy")).toEqual([8.5, 5]);
  });

  it("come off an item's new full marks when the course file changes them", async () => {
    const folder = await gradedFolder();
    const desk = await deskAt(folder);
    await desk.act("comment", { student: "amy", ...USE_PUSH });
    await desk.act("done", { student: "amy", done: true });
    const course = join(folder, "course.yml");
    writeFileSync(course, "rubric:\n  style: 20\n  tests: 3\n");
    await report(folder, { course });
    await desk.refresh();
    expect([desk.points("amy"), statusOf(desk.entry("amy"))]).toEqual([[18.5, 5, null], "started"]);
  });

  it("are not given for work that was never handed in", async () => {
    const desk = await deskAt(await gradedFolder([{ id: "amy", status: "missing" }]));
    await desk.act("done", { student: "amy", done: true });
    expect(desk.entry("amy").mark.final).toBe(0);
  });

  it("are called unmarked only while the mark waits for them", async () => {
    const desk = await deskAt(
      await gradedFolder([{ id: "amy", status: "missing" }, "ben", "cat", "dan"]),
    );
    await desk.act("override", { student: "ben", points: 50, reason: "By hand" });
    await desk.act("excuse", { student: "cat", reason: "Ill" });
    const styleOf = ({ mark }) => markLines(mark).find(({ name }) => name === "Style")?.figure;
    expect(desk.book.entries.map(styleOf)).toEqual(["0 / 10", undefined, undefined, "unmarked"]);
  });

  it("stay the first marker's when another says done, unless the work needs another look", async () => {
    const folder = await gradedFolder();
    const [ann, bo] = [await deskAt(folder), await deskAt(folder, "Bo")];
    await ann.act("done", { student: "amy", done: true });
    await bo.act("done", { student: "amy", done: true });
    expect(bo.progress().markers).toMatchObject([{ name: "Ann", done: 1 }]);
    handIn(folder, "amy", { "Stack.ts": `// Again\n${STACK}` });
    await bo.act("done", { student: "amy", done: true });
    expect(bo.progress().markers).toMatchObject([{ name: "Bo", done: 1 }]);
  });

  it("are shared by a group, which counts once in progress", async () => {
    const group = ["amy", "ben"];
    const folder = await gradedFolder([...group.map((id) => ({ id, group })), "cat", "dan"]);
    const [ann, bo] = [await deskAt(folder), await deskAt(folder, "Bo")];
    await ann.act("share-out", { markers: ["Bo", "Ann"] });
    await ann.act("create-saved", { ...USE_PUSH, targets: targets("amy", "ben") });
    await ann.act("done", { student: "ben", done: true });
    await bo.act("done", { student: "cat", done: true });
    expect([bo.points("amy"), bo.comments("amy").length]).toEqual([[8.5, 5], 1]);
    expect(bo.progress()).toMatchObject({
      ...{ total: 3, done: 2 },
      markers: [
        { name: "Ann", done: 1, mean: 13.5, share: { total: 2, done: 1 } },
        { name: "Bo", done: 1, mean: 15, share: { total: 1, done: 1 } },
      ],
    });
  });
});

describe("two copies that are marked under one name", () => {
  it("conflict where each took points off unseen by the other, before or after Done", async () => {
    const folder = await gradedFolder();
    const ann = await deskAt(folder);
    await ann.act("comment", { student: "cat", ...USE_PUSH });
    const twin = await deskAt(copyOf(folder));
    for (const desk of [ann, twin]) {
      await desk.act("comment", { student: "amy", ...USE_PUSH });
      for (const student of ["amy", "ben", "cat"]) await desk.act("done", { student, done: true });
      await desk.act("comment", { student: "ben", ...USE_PUSH });
    }
    await mergeCopies(folder, [twin.folder]);
    await ann.refresh();
    expect(["amy", "ben", "cat"].map((id) => ann.points(id)[0])).toEqual([null, null, 8.5]);
    expect(studentView(ann, "amy", "").conflicts[0].sides).toEqual([
      "8.5 from Ann's marking of copy 1",
      "8.5 from Ann's marking of copy 2",
      "7 from their comments together",
    ]);
    await ann.act("remove-comment", { student: "amy", comment: ann.comments("amy")[1].id });
    await ann.act("done", { student: "amy", done: true });
    expect(ann.points("amy")).toEqual([8.5, 5]);
  });

  it("are told apart where each has set other points", async () => {
    const ann = await deskAt(await gradedFolder());
    const twin = await deskAt(copyOf(ann.folder));
    await ann.act("set-points", { student: "amy", item: "style", points: 7 });
    await twin.act("set-points", { student: "amy", item: "style", points: 5 });
    await mergeCopies(ann.folder, [twin.folder]);
    await ann.refresh();
    expect(studentView(ann, "amy", "").conflicts[0].sides).toEqual([
      "7 from Ann's marking of copy 1",
      "5 from Ann's marking of copy 2",
    ]);
  });
});

describe("undo", () => {
  it("takes back the marker's own steps, last first, also after a restart", async () => {
    const folder = await gradedFolder();
    const [ann, bo] = [await deskAt(folder), await deskAt(folder, "Bo")];
    const { created: saved } = await ann.act("create-saved", USE_PUSH);
    await ann.act("apply-saved", { saved, targets: targets("amy", "ben") });
    await ann.act("excuse", { student: "cat", reason: "Ill" });
    await bo.act("apply-saved", { saved, targets: targets("cat") });
    expect(bo.entry("cat").mark.status).toBe("excused");

    const again = await deskAt(folder, "ann");
    await again.act("undo");
    expect(again.entry("cat").mark.status).toBe("unmarked");
    expect(await again.act("undo")).toMatchObject({ students: ["amy", "ben"] });
    await again.act("undo");
    expect(again.savedComments()).toMatchObject([{ retired: true, students: ["cat"] }]);
    expect(await again.act("undo")).toMatchObject({ changed: false });
    expect((await listHistory(folder, "cat"))[0].history).toMatchObject([{ undone: true }]);
  });

  it("brings back what the step replaced, but not over a later decision", async () => {
    const folder = await gradedFolder();
    const desk = await deskAt(folder);
    for (const student of ["amy", "ben"]) {
      await override(folder, student, { points: 50, reason: "First" });
      await desk.act("override", { student, points: 60, reason: "Second" });
    }
    await override(folder, "ben", { points: 70, reason: "Third" });
    await desk.act("undo");
    await desk.act("undo");
    expect(["amy", "ben"].map((id) => desk.entry(id).mark.final)).toEqual([50, 70]);
  });
});

describe("the log", () => {
  it("keeps both of two tabs' edits, and gives no mark until they are settled", async () => {
    const desk = await deskAt(await gradedFolder());
    const { created: comment } = await desk.act("comment", { student: "amy", ...USE_PUSH });
    await desk.act("done", { student: "amy", done: true });
    const edit = {
      student: "amy",
      comment,
      ...USE_PUSH,
      basedOn: desk.comments("amy")[0].versions,
    };
    await desk.act("edit-comment", { ...edit, text: "One", deduction: 1 });
    await desk.act("edit-comment", { ...edit, text: "Two", deduction: 2 });
    expect(desk.comments("amy")[0].rivals.map(({ text }) => text)).toEqual(["One", "Two"]);
    expect(desk.points("amy")).toEqual([null, 5]);
    await desk.act("edit-comment", { ...edit, basedOn: desk.comments("amy")[0].versions });
    expect([desk.points("amy"), desk.comments("amy")[0].rivals]).toEqual([[8.5, 5], []]);
  });

  it("does a step once, however often it is sent, and passes over a line cut short", async () => {
    const folder = await gradedFolder();
    const action = { kind: "comment", student: "amy", text: "Søren’s \u2028 note" };
    await (await deskAt(folder)).perform(action, "request-1");
    appendFileSync(logIn(folder), '{"id":"request-2","by":"An');
    const desk = await deskAt(folder);
    await desk.perform(action, "request-1");
    await desk.perform({ ...action, text: "Next" }, "request-2");
    const texts = (await deskAt(folder)).comments("amy").map(({ text }) => text);
    expect(texts).toEqual([action.text, "Next"]);
  });

  it("names a damaged line, and refuses a newer format", async () => {
    const folder = await gradedFolder();
    await (await deskAt(folder)).act("comment", { student: "amy", text: "Good" });
    const whole = readFileSync(logIn(folder), "utf8");
    writeFileSync(logIn(folder), `${whole}{"id":3}\n`);
    await expect(deskAt(folder)).rejects.toThrow(/is damaged at line 3/);
    writeFileSync(logIn(folder), whole.replace('"formatVersion":1', '"formatVersion":2'));
    await expect(deskAt(folder)).rejects.toThrow(/newer Gradebox/);
  });

  it("gives no mark to those who have a saved comment whose file was not copied", async () => {
    const folder = await gradedFolder();
    const { created: saved } = await (await deskAt(folder)).act("create-saved", USE_PUSH);
    const [first, bo] = [logIn(folder), await deskAt(folder, "Bo")];
    await bo.act("apply-saved", { saved, targets: targets("amy") });
    await bo.act("done", { student: "amy", done: true });
    renameSync(first, `${first}.away`);
    const desk = await deskAt(folder);
    expect(desk.entry("amy").mark.final).toBeNull();
    expect(attentionOf(desk.book)).toContain("a comment that a marker counted is missing");
    renameSync(`${first}.away`, first);
    await desk.refresh();
    expect(desk.points("amy")).toEqual([8.5, 5]);
  });

  it("takes steps while another command has the folder, and publishes them afterwards", async () => {
    const folder = await gradedFolder();
    const [desk, lock] = [await deskAt(folder), await lockFolder(folder)];
    await desk.act("done", { student: "amy", done: true });
    expect(await desk.publish()).toBe(false);
    lock.release();
    expect(await desk.publish()).toBe(true);
    expect(readFileSync(join(folder, "grades.csv"), "utf8")).toMatch(/amy,.*,115,115,final/);
  });

  it("refuses what cannot be right, and stores none of it", async () => {
    const folder = await gradedFolder();
    const desk = await deskAt(folder);
    const { files } = desk.entry("amy").student;
    const refusals = [
      [{ student: "zed" }, /No student/],
      [{ text: " " }, /Write the comment/],
      [{ lines: at(3, 99) }, /no lines 3 to 99/],
      [{ lines: at(1, 1, "constructor") }, /no file constructor/],
      [{ deduction: 1 }, /Choose the rubric item/],
      [{ item: "style", deduction: 11 }, /more than Style is worth/],
      [{ item: "style", deduction: -1 }, /cannot be negative/],
      [{ item: "flair" }, /The items are: style, ideas/],
      [{ files }, StaleWorkError],
    ];
    handIn(folder, "amy", { "Stack.ts": `\n${STACK}` });
    for (const [fields, why] of refusals) {
      await expect(desk.act("comment", { student: "amy", text: "x", ...fields })).rejects.toThrow(
        why,
      );
    }
    expect(readdirSync(folder)).not.toContain("marking");
  });
});
