import { cpSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { mergeCopies } from "../../src/cli/commands/merge.js";
import { studentView } from "../../src/marking/server/views.js";
import { chromiumPath, launchBrowser } from "../support/browser.js";
import { gradebox, projectRoot } from "../support/cli.js";
import { sumCourse } from "../support/course.js";
import { openMarking, startMarking } from "../support/mark-server.js";
import { at, copyOf, deskAt, gradedFolder, handIn, STACK, targets } from "../support/marking.js";
import { WRONG } from "../support/sum.js";

const sumWith = (name) => `export function sum(list: number[]): number {
  var ${name} = 0;
  for (const each of list) ${name} += each;
  return ${name};
}
`;

const USE_PUSH = { text: "Use push.", item: "style", deduction: 1 };

describe.skipIf(!chromiumPath)("the marking page", () => {
  let browser, context;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser?.close());
  beforeEach(async () => {
    context = await browser.newContext();
    context.setDefaultTimeout(60_000);
  });
  afterEach(() => context.close());

  it("marks a class by keyboard, through a regrade, to feedback", async () => {
    const course = sumCourse({
      "course.yml": "rubric:\n  style: { title: Style, points: 5 }\n",
      "class/amy/sum.ts": sumWith("t"),
      "class/ben/sum.ts": sumWith("total"),
      "class/cat/sum.ts": sumWith("acc"),
      "class/dan/sum.ts": "export const sum = (list: number[]): string => list[0] + list[1];\n",
    });
    const grade = () => course.run("grade ./sum class --out out --course course.yml --jobs 1");
    await grade();
    const { address, stop } = await startMarking(join(course.cwd, "out"));
    const page = await openMarking(context, address, { review: true });

    await page.keys("j j c d u n 1 Control+a");
    await page.write("Use let.");
    await page.keys("Tab 2 Enter");
    await page.saved();
    expect(await page.comments()).toEqual([[2, "Use let."]]);
    await page.sees(".offer", "2 other students");
    await page.keys("a");
    await page.sees("dialog .excerpt", "var acc = 0");
    await page.keys("Tab Tab Tab Space");
    await page.sees("dialog button", "Give to 1 student");
    await page.keys("Enter");
    await page.saved();

    await page.keys("s Tab Enter Control+a");
    await page.sees(".holders", /2 students:\s*amy\s*ben$/);
    await page.write("Prefer let to <b>var</b>.");
    await page.keys("Tab 1 Enter");
    await page.saved();
    await page.keys("Escape d");
    await page.showing("ben");
    await page.sees("main .comment", "Prefer let to <b>var</b>.");
    await page.keys("j d");
    await page.showing("cat");
    await page.keys("j j 1");
    await page.sees(".points", "Comments take off 1");
    await page.keys("u");
    await page.sees(".points", "No points off");
    await page.keys("m 4 , 5 Enter n");
    await page.showing("dan");
    await page.sees(".checks", "adds three");
    await page.sees("main .finding", "not assignable to type 'string'");
    expect(await page.locator(".finished").count()).toBe(0);
    await page.keys("o End Tab");
    await page.write("In hospital");
    await page.keys("Enter");
    await page.sees("dialog ol", /Excused by Ann .*In hospital/);
    await page.keys("Escape p");
    await page.sees("dialog tr", /Ann \(you\)\s*3 \(100%\)\s*4.17\s*4.17/);
    await page.keys("Escape");
    await page.sees(".finished", /Everybody is marked. gradebox report .*out/);

    await page.goBack();
    await page.showing("cat");
    await page.reload();
    await page.showing("cat");
    // The reports follow while the server runs, and it leaves the folder free.
    const marks = { amy: "14", ben: "14", cat: "14.5", dan: "" };
    await expect.poll(() => course.marks(), { timeout: 60_000 }).toEqual(marks);
    course.write({ "class/amy/sum.ts": `// Mended.\n\n${sumWith("t")}` });
    await grade();
    await page.sees(".tally", "2 of 3 marked");
    await page.keys("n");
    await page.showing("amy");
    await page.sees("main .line", "Mended");
    expect(await page.comments()).toEqual([[4, "Prefer let to <b>var</b>."]]);
    await course.run("report out");
    expect(course.read("out/feedback/amy.txt")).toMatch(/line 4[^]*Prefer let to <b>var<\/b>\./);
    expect(course.read("out/feedback/ben.html")).toContain("Prefer let to");
    expect(course.read("out/feedback/cat.txt")).not.toContain("Prefer let");

    await page.keys("m 0 Enter");
    await page.sees(".alert", "The feedback: run gradebox report again.");
    expect((await stop()).stdout).toContain("The feedback: run gradebox report again.");
  });

  it("keeps text when the server is killed, for the open page and for a new one", async () => {
    const folder = await gradedFolder();
    const first = await startMarking(folder);
    const page = await openMarking(context, first.address);
    await first.stop("SIGKILL");
    await page.keys("j c");
    await page.write("Sent in vain.");
    await page.keys("Control+Enter j c");
    await page.write("Half a thou");
    await page.sees("[role=alert]", "The server is gone");
    await page.sees(".comment", /Not saved yet\s*Sent in vain\./);
    expect(await page.textContent(".saving")).toBe("Not saved");

    const second = await startMarking(folder);
    expect(second.address).not.toBe(first.address);
    await page.sees("[role=alert]", "started again");
    const fresh = await openMarking(context, second.address);
    await fresh.sees(".comment", /Draft.*Half a thou/);
    await fresh.close();
    await page.write("ght.");
    await page.keys("Control+Enter");
    await page.saved();
    await page.keys("j c");
    await page.write("Left in a closed tab.");
    await second.stop("SIGKILL");
    await page.keys("Control+Enter");
    await page.sees(".comment", "Not saved yet");
    await page.close();

    await (await openMarking(context, (await startMarking(folder)).address)).saved();
    expect((await deskAt(folder)).comments("amy")).toMatchObject([
      { text: "Sent in vain.", lines: at(1) },
      { text: "Half a thought.", lines: at(2) },
      { text: "Left in a closed tab.", lines: at(3) },
    ]);
  });

  it("loses nothing to a second tab or to a regrade", async () => {
    const folder = await gradedFolder();
    const { address } = await startMarking(folder);
    const [one, two] = [await openMarking(context, address), await openMarking(context, address)];
    await one.keys("j j j j c");
    await one.write("Use push.");
    await one.keys("Control+Enter");
    // The second tab may hear of the comment before the first does.
    await Promise.all([one.saved(), two.sees(".comment b", "Ann")]);

    // One tab edits the comment while the other removes it.
    await one.keys("e");
    await one.write(" It is shorter.");
    await (
      await deskAt(folder)
    ).act("remove-comment", {
      student: "amy",
      comment: (await deskAt(folder)).comments("amy")[0].id,
    });
    await two.keys("j c");
    await two.write("From the second tab.");
    await one.keys("Control+Enter");
    await two.keys("Control+Enter");
    await two.sees(".rival", "removed it");
    await two.locator(".rival", { hasText: "shorter" }).getByRole("button").click();
    const both = [
      [1, "From the second tab."],
      [4, "Use push. It is shorter."],
    ];
    await expect.poll(one.comments, { timeout: 60_000 }).toEqual(both);
    await two.close();

    // The page has not heard of the regrade when it sends this, so the server must refuse it.
    await one.keys("j c");
    await one.write("About line 5.");
    await one.route("**/news", (route) => route.abort());
    await one.sees("[role=alert]", "gone");
    handIn(folder, "amy", {
      "Stack.ts": `// New.\n${STACK.replace(/this.items\[.*/, "items.push(item);")}`,
    });
    await one.keys("Control+Enter");
    await one.unroute("**/news");
    await one.sees(
      ".above .comment",
      /A regrade replaced the code.*return this.items.length.*About line 5/,
    );
    await one.sees(".above .comment", /Needs another look.*Use push/);
    expect((await deskAt(folder)).comments("amy")).toHaveLength(2);

    await one.click('main .code-file > .code > [data-line="6"]');
    await one.keys("c Control+Enter k v");
    await one.saved();
    expect((await deskAt(folder)).comments("amy")).toMatchObject([
      { text: "Use push. It is shorter.", lines: at(5), needsLook: false },
      { text: "From the second tab.", lines: at(2) },
      { text: "About line 5.", lines: at(6) },
    ]);
  });

  it("shows where two markers' merged copies disagree, and settles it", async () => {
    const ours = await gradedFolder();
    await (await deskAt(ours)).act("share-out", { markers: ["Ann", "Bo"] });
    const theirs = copyOf(ours);
    const ann = await openMarking(context, (await startMarking(ours)).address);
    const bo = await openMarking(context, (await startMarking(theirs, "Bo")).address);
    await bo.showing("ben");
    await bo.keys("c");
    await bo.write("Bo on Ben.");
    await bo.keys("Control+Enter d");
    await bo.sees(".finished", "Your share is marked");
    await bo.keys("ArrowLeft");
    await bo.showing("amy");
    await bo.keys("m 6 Enter Enter");
    await ann.keys("m 9 Enter Enter d");
    await ann.showing("cat");
    await Promise.all([ann.saved(), bo.saved()]);

    expect((await gradebox(["merge", ours, theirs])).code).toBe(0);
    await ann.keys("ArrowLeft");
    await ann.sees("main .comment", /Bo.*Bo on Ben\./);
    await ann.keys("ArrowLeft");
    await ann.sees(".conflict", /9 from Ann/);
    await ann.sees(".conflict", /6 from Bo/);
    await ann.keys("m 8 Enter Enter");
    await ann.sees(".tally", "2 of 3 marked · your share 1 of 2");
    await ann.keys("p");
    await ann.sees("dialog tr", /^Bo\s*1 \(33%\)\s*15\s*1 of 1\s*10\s*5$/);
    expect((await deskAt(ours)).points("amy")).toEqual([8, 5]);
  });

  it("passes over a repeated key or click, which would act on something unread", async () => {
    const ids = ["amy", "ben", "cat", "dan", "eve"];
    const desk = await deskAt(await gradedFolder(ids));
    for (const text of ["One", "Two", "Three"]) await desk.act("comment", { student: "dan", text });
    // The clock stands still, so that two presses are quick however slow the machine is.
    await context.clock.setFixedTime(1_000_000);
    const page = await openMarking(context, (await startMarking(desk.folder)).address);
    await page.keys("d");
    await page.showing("ben");
    await page.keys("d d");
    await page.saved();
    expect(await page.textContent("h1")).toContain("ben");

    const { x, y } = await page.locator(".finish > button").boundingBox();
    await page.mouse.click(x + 9, y + 9);
    await page.showing("cat");
    await page.mouse.click(x + 11, y + 9, { clickCount: 2 });
    await page.saved();
    await page.sees(".tally", "2 of 5 marked");
    await context.clock.setFixedTime(1_001_000);
    await page.mouse.click(x + 9, y + 9);
    await page.showing("dan");

    await page.keys("x");
    await page.saved();
    await page.keys("x");
    await page.saved();
    await page.dblclick("[aria-label='Previous student']");
    await page.showing("ben");
    await desk.refresh();
    expect(ids.map((id) => desk.points(id)[0])).toEqual([10, 10, 10, null, null]);
    expect(desk.comments("dan").map(({ text }) => text)).toEqual(["One", "Two"]);
  });

  it("keeps whatever is typed, and says Saved only once none of it waits", async () => {
    const desk = await deskAt(await gradedFolder());
    const page = await openMarking(context, (await startMarking(desk.folder)).address);
    const resume = async (text) => {
      await page.sees(".saving", "Draft");
      await page.reload();
      await page.locator(".alert", { hasText: text }).getByText("Continue").press("Enter");
    };
    await page.keys("m 7 Escape");
    await page.saved();

    await page.keys("m 1 2 Escape d");
    await page.sees(".points", "Not saved. Give 0 to 10");
    await page.keys("ArrowRight");
    await resume("Draft for amy: Style · 12");
    await page.sees(".points", "Not saved");
    await page.keys("m 2");
    await page.sees(".saving", "Draft");
    await page.keys("Enter Enter o End Tab");
    await page.write("In hospital");
    await page.keys("Escape d");
    await resume("Draft for amy: Excuse · In hospital");
    await page.press("[aria-label=Reason]", "Enter");
    await page.saved();

    await page.keys("Escape p");
    await page.fill("[aria-label=Markers]", "Ann, Bo");
    await page.keys("Escape");
    await resume("Shares · Ann, Bo");
    await page.press("[aria-label=Markers]", "Enter");
    await page.saved();

    await page.keys("Escape ArrowRight");
    await page.showing("ben");
    await page.keys("c Tab 3 Escape ArrowRight");
    await resume("Draft for ben: 3");
    await page.locator(".editor textarea").fill("Untidy.");
    await page.keys("Control+Enter");
    await page.saved();
    await page.keys("e Escape");
    await page.saved();
    await desk.refresh();
    expect(desk.points("amy")).toEqual([2, null]);
    expect(desk.entry("amy").decisions.excused).toEqual({ reason: "In hospital" });
    expect(desk.shares().get("cat")).toBe("Bo");
    expect(desk.comments("ben")).toMatchObject([{ text: "Untidy.", deduction: 3 }]);
  });

  it("leaves the focus where the marker put it while the work was on its way", async () => {
    const page = await openMarking(context, (await startMarking(await gradedFolder())).address);
    await page.keys("m 1 2 Escape");
    await page.click("[aria-label='Next student']");
    await page.showing("ben");
    expect(await page.locator("main:focus").count()).toBe(1);

    let deliver;
    const delivered = new Promise((resolve) => (deliver = resolve));
    await page.route("**/student", (route) => delivered.then(() => route.continue()));
    await page.reload();
    await page.getByText("Continue").focus();
    deliver();
    await page.showing("ben");
    expect(await page.textContent(":focus")).toBe("Continue");
  });

  it("applies the saved comment that the marker means, and offers it to nobody who has paid", async () => {
    const folder = await gradedFolder(["amy", "ben", "cat", "dan"]);
    const [bo, elsewhere] = [await deskAt(folder, "Bo"), await deskAt(copyOf(folder), "Cy")];
    await elsewhere.act("create-saved", { text: "The oldest." });
    const { created: saved } = await bo.act("create-saved", { text: "Soon retired." });
    await bo.act("create-saved", USE_PUSH);
    await bo.act("create-saved", { text: "Name the field." });
    await bo.act("comment", { student: "ben", ...USE_PUSH });
    await bo.act("comment", { ...USE_PUSH, student: "cat", lines: at(4), text: "There is push." });
    const page = await openMarking(context, (await startMarking(folder)).address);
    await bo.act("retire-saved", { saved, retired: true });
    await mergeCopies(folder, [elsewhere.folder]);
    await page.sees("button.saved", /4\s*The oldest/);

    await page.keys("j 1 j c");
    await page.write("field");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Control+Enter");
    await page.saved();
    await page.keys("j j 2");
    await page.saved();
    expect(await page.comments()).toEqual([
      [2, "Name the field."],
      [4, "Use push."],
    ]);

    await page.keys("a");
    await page.sees(".unticked", /cat.*Has a comment here: There is push/);
    await page.sees("dialog .primary", "Give to 1 student");
    await page.keys("Enter");
    await page.saved();
    await bo.refresh();
    expect(bo.savedComments()[2].students).toEqual(["amy", "dan"]);

    await bo.act("create-saved", { text: "The newest." });
    await page.sees("button.saved", /5\s*The newest/);
    await page.getByText("Free the key").click();
    await bo.act("create-saved", { text: "In its place." });
    await page.sees("button.saved", /1\s*In its place/);
  });

  it("calls the class marked only when everybody has a mark, and names each conflict's cure", async () => {
    const folder = await gradedFolder(["amy", "ben", { id: "cat", status: "grader-error" }]);
    const ann = await deskAt(folder);
    const { created: saved } = await ann.act("create-saved", {
      ...USE_PUSH,
      targets: targets("amy"),
    });
    for (const student of ["amy", "ben", "cat"]) await ann.act("done", { student, done: true });
    const bo = await deskAt(copyOf(folder), "Bo");
    for (const [desk, points] of [
      [ann, 2],
      [bo, 3],
    ]) {
      await desk.act("edit-saved", { ...USE_PUSH, saved, deduction: points });
      await desk.act("override", { student: "ben", points, reason: "Appeal" });
    }
    await mergeCopies(folder, [bo.folder]);
    const page = await openMarking(context, (await startMarking(folder)).address);
    expect(await page.locator(".conflict p").allTextContents()).toEqual([
      "8 from Ann's version of a saved comment",
      "7 from Bo's version of a saved comment",
      "Keep one version of the comment to settle it.",
    ]);
    expect(await page.textContent("main")).not.toContain("Set the points");
    await page.locator("main .rival", { hasText: "Ann" }).getByRole("button").click();
    await page.saved();
    expect(await page.textContent(".tally")).toContain("2 of 3 marked");
    expect(await page.locator(".finished").count()).toBe(0);

    await page.keys("n");
    await page.sees(".conflict", "Override or excuse");
    await ann.act("override", { student: "ben", points: 3, reason: "Agreed" });
    await page.sees(".finished", /no final mark yet for 1 student:\s*cat/);
    await ann.act("excuse", { student: "cat", reason: "Ill" });
    await page.sees(".finished", "Everybody is marked");
    expect(ann.points("amy")).toEqual([8, 5]);
  });

  it("sets what waited for the server beside another marker's work, and not over it", async () => {
    const group = ["cat", "cy"];
    const folder = await gradedFolder(["amy", "ben", ...group.map((id) => ({ id, group })), "dan"]);
    const page = await openMarking(context, (await startMarking(folder)).address);
    for (const name of ["ben", "cat", "cy", "dan"]) {
      await page.keys("ArrowRight");
      await page.showing(name);
    }
    await page.route(/\/(act|news|student)$/, (route) => route.abort());
    await page.keys(
      "o Tab 5 0 Tab a Enter Escape ArrowLeft ArrowLeft m 1 Enter 2 Enter m 3 Escape",
    );
    await page.keys("ArrowLeft c a Tab 1 Control+Enter d");
    await page.keys("ArrowLeft ArrowLeft m 9 Enter 4 Enter m 8 Escape");
    await page.sees("[role=alert]", "9 changes waiting");

    const bo = await deskAt(folder, "Bo");
    await bo.act("set-points", { student: "amy", item: "ideas", points: 1 });
    await bo.act("comment", { student: "ben", ...USE_PUSH });
    await bo.act("done", { student: "ben", done: true });
    await bo.act("set-points", { student: "cy", item: "style", points: 6 });
    await bo.act("override", { student: "dan", points: 60, reason: "Appeal" });
    await page.unrouteAll();
    await page.saved();
    await bo.refresh();
    expect(["amy", "ben", "cat", "cy"].map(bo.points)).toEqual([
      [8, null],
      [null, 5],
      [null, 2],
      [null, 2],
    ]);
    expect(studentView(bo, "cat", "").conflicts[0].sides).toEqual([
      "6 from Bo's marking",
      "3 from Ann's marking",
    ]);
    expect(bo.entry("dan").decisions.conflicts).toMatchObject([[{ value: 60 }, { value: 50 }]]);
  });

  it("hides partners and classmates too, in previews, drafts and saved comments", async () => {
    const signed = (names) => ({ "Stack.ts": STACK.replace("= item;", `= item; // ${names}`) });
    const pair = (files, ...people) =>
      people.map(([id, name], at) => {
        const group = people.map(([id]) => id);
        return { id, name, files, group, sharedFrom: at ? group[0] : undefined };
      });
    const folder = await gradedFolder([
      ...pair(signed("Orla, Piet, after ravi rowan"), ["471", "Orla Oak"], ["472", "Piet Pine"]),
      ...pair(
        signed("Ravi and Suki, sspruce"),
        ["rrowan", "Ravi Rowan"],
        ["sspruce", "Suki Spruce"],
      ),
    ]);
    const desk = await deskAt(folder);
    await desk.act("create-saved", { text: "As Orla Oak did.", targets: targets("472") });
    const page = await openMarking(
      context,
      `${(await startMarking(folder)).address}#student=sspruce`,
    );
    await page.sees(
      ".notice",
      "group work from Ravi Rowan. Comments and rubric marks also go to Ravi",
    );
    await page.keys("c");
    await page.write("Well done, Suki.");
    await page.keys("Escape h");
    const NAMES = /\b(orla|oak|piet|pine|ravi|r?rowan|suki|s?spruce|47[12])\b/i;
    expect(await page.innerText("body")).not.toMatch(NAMES);
    await page.evaluate(() => (location.hash = "student=472"));
    await page.sees(".alert", "Well done, •••.");
    await page.sees("main .comment", "As ••• did.");
    await page.keys("f");
    for (const [key, text] of [
      ["a", "// ••• and •••"],
      ["s", "Given to"],
      ["o", "History"],
    ]) {
      await page.keys(key);
      await page.sees("dialog", text);
      expect(await page.innerText("body")).not.toMatch(NAMES);
      await page.keys("Escape");
    }
  });

  it("leads the keys to a failure that names no line, and says what was not checked", async () => {
    const course = sumCourse({
      "class/amy/sum.ts": `${WRONG}// The end.\n`,
      // Too deep for the type checker's stack, however fast the machine is.
      "class/ben/sum.ts": `${WRONG}type Deep = ${"[".repeat(20_000)}${"]".repeat(20_000)};\n`,
    });
    await course.run("grade ./sum class --out out --jobs 1");
    const { address } = await startMarking(join(course.cwd, "out"));
    const page = await openMarking(context, `${address}#student=ben`, { review: true });
    await page.sees(".review h3", /Type errors\s*not checked/);
    await page.keys("ArrowLeft");
    await page.showing("amy");
    await page.keys("f");
    await page.sees(".choice", "sum.ts, line 1");

    await page.setViewportSize({ width: 360, height: 300 });
    await page.keys("t End");
    await page.waitForFunction(() => document.querySelector(".checks").scrollTop > 0);
    await page.keys("Escape ArrowDown");
    await page.sees(".choice", "sum.ts, line 2");
    await page.keys("Escape");
    await page.sees(".choice", "The whole work");
  });

  it("opens release 1's folder with its marks and decisions, and adds to it", async () => {
    const course = sumCourse();
    cpSync(join(projectRoot, "test/fixtures/release-1/decisions"), course.cwd, { recursive: true });
    const before = course.marks();
    const { address, stop } = await startMarking(join(course.cwd, "out"));
    const page = await openMarking(context, `${address}#student=s1`);
    await page.sees(".above .comment", /From a rubric sheet\s*Clear names/);
    await page.keys("/");
    await page.write("birch");
    await page.keys("Enter o");
    await page.sees("dialog ol", "Excused (Ill)");
    await page.keys("Escape /");
    await page.write("elm");
    await page.keys("Enter");
    await page.sees(".conflict", /5 from ..\/ann.csv\s*2 from ..\/bo.csv/);
    await page.keys("m 3 Enter j c");
    await page.write("Neat.");
    await page.keys("Control+Enter");
    await page.saved();
    await stop();
    await course.run("report out");
    expect(course.marks()).toEqual({ ...before, s5: "13" });
    expect(course.read("out/feedback/s5.txt")).toMatch(/line 1[^]*Neat\./);
  });

  it("keeps students' text as text, hides names, and fits a phone", async () => {
    const tag = "<img src=x onerror=alert(1)>";
    const files = {
      "SorenQuist/Stack.ts": `// By Søren, squist7\nconst a = "${tag}";\n${"long".repeat(200)}`,
      [`${tag}.ts`]: "</script>",
    };
    const failure = { reason: `SorenQuist/Stack.ts threw ${tag}`, printed: "Søren was here" };
    const folder = await gradedFolder([
      { id: "squist7", name: "Søren Quist", files, failed: ["c0"], failure },
      { id: "zed", name: `Zed Young${tag}` },
    ]);
    const desk = await deskAt(folder);
    await desk.act("override", { student: "squist7", points: 1, reason: "Quist appealed" });
    const page = await openMarking(context, (await startMarking(folder)).address);
    await page.sees("main .line", tag);
    await page.keys("/");
    await page.sees("dialog li", `Zed Young${tag}`);
    expect(await page.locator("img").count()).toBe(0);

    const everything = async () => [page.url(), await page.content(), await page.title()].join();
    const NAMES = /s[øo]ren|quist|zed y/i;
    await page.keys("Escape h");
    await page.reload();
    await page.showing(/Student \d/);
    for (const [key, text] of [
      ["o", "••• appealed"],
      ["/", "Student 2"],
    ]) {
      await page.keys(key);
      await page.sees("dialog", text);
      expect(await everything()).not.toMatch(NAMES);
      await page.keys("Escape");
    }

    await page.setViewportSize({ width: 360, height: 700 });
    await page.click('main .code-file:last-of-type [data-line="2"]');
    await page.click(".tabs .primary");
    await page.write("By thumb.");
    const widest = () =>
      page.$$eval("html, main, aside", (all) => Math.max(...all.map((one) => one.scrollWidth)));
    expect(await widest()).toBe(360);
    await page.click(".editor .primary");
    await page.saved();
    for (const pane of ["Checks", "Marks"]) {
      await page.click(`.tabs >> text=${pane}`);
      expect(await page.isVisible(`aside[aria-label=${pane}]`)).toBe(true);
      expect(await widest()).toBe(360);
    }
    await desk.refresh();
    expect(desk.comments("squist7")).toMatchObject([{ lines: at(2, 2, "SorenQuist/Stack.ts") }]);
  });
});
