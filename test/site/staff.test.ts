// One course, taken in order through extensions, a release, requests and two regrades.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it, vi } from "vitest";
import { writeFiles } from "../support/folders.js";
import { HIDDEN_INPUT, marksIn, sampleCourse, startSite, subjectsIn } from "../support/site.js";
import { RIGHT, SUM, WRONG } from "../support/sum.js";

const COURSE = `# Kept by hand.
timeZone: UTC
due: 2020-01-01 20:00
closes: 2020-01-02 20:00
Extensions:
  Ann Sample: 1 day # ill
  ddale: 1 hour
groups:
  - [bbirch, ccole]
`;
const [STAFF, MARK] = ["/staff/hw1", "/assignments/hw1/mark"];

let cwd, site;
const read = (path) => readFileSync(join(cwd, path), "utf8");
const extend = (student, extension) =>
  site.post("marker", `${STAFF}/extensions`, { student, extension });
const until = (find) => vi.waitUntil(find, { timeout: 120_000, interval: 100 });
const markOf = async (id) =>
  /class="total"><strong>(.*?)</.exec(await site.pageText(id, MARK))?.[1].replace(/\s/g, "");
/** A visit to the staff's page brings the folder up to date. */
const gradedMarkOf = (id) => until(() => site.pageText("marker", STAFF).then(() => markOf(id)));
const regradeSays = (words) =>
  until(async () => {
    const page = await site.pageText("marker", `${STAFF}/regrade`);
    return page.includes(words) && page;
  });
const accept = (page) =>
  site.post("marker", `${STAFF}/regrade/accept`, {
    grader: /name="grader" value="(\w+)"/.exec(page)[1],
  });
/** The grader with its first check worth `points` of the public 10. */
const weigh = (points) =>
  writeFiles(cwd, {
    "sum/grader.ts": SUM["sum/grader.ts"]
      .replace("points: 4,", `points: ${points},`)
      .replace("points: 6, args: [[1, 2, 4]]", `points: ${10 - points}, args: [[1, 2, 4]]`),
  });
async function killAndRestart() {
  await site.stop("SIGKILL");
  site = await startSite(cwd, { links: site.links });
}

beforeAll(async () => {
  cwd = sampleCourse({ "hw1.yml": COURSE });
  site = await startSite(cwd);
});

it("writes an extension into the course file, for a whole group, and reopens the assignment", async () => {
  expect((await site.handIn("aash", { "sum.ts": WRONG })).status).toBe(409);
  for (const wrong of ["soon", "2019-01-01", "2 days\nrubric: none"])
    expect(await extend("aash", wrong)).toBe(422);
  const body = new URLSearchParams({ student: "bbirch", extension: "tomorrow" });
  const refusal = await site.ask("marker", `${STAFF}/extensions`, { method: "POST", body });
  expect(await refusal.text()).toContain('Nothing was granted, because "tomorrow"');
  expect(read("hw1.yml")).toBe(COURSE);

  expect([await extend("aash", "2099-01-01"), await extend("bbirch", "2099-01-01")]).toEqual([
    303, 303,
  ]);
  const lines = ["aash", "bbirch", "ccole"].map((id) => `  ${id}: 2099-01-01 # from marker\n`);
  expect(read("hw1.yml").replace(/, \d.* UTC/g, "")).toBe(
    COURSE.replace(/ {2}Ann.*\n/, "").replace("groups", `${lines.join("")}groups`),
  );
  expect((await site.handIn("aash", { "sum.ts": WRONG })).status).toBe(201);
  expect((await site.handIn("ccole", { "sum.ts": RIGHT })).status).toBe(201);
});

it("shows a released mark only to a student who can no longer hand in", async () => {
  const open = COURSE.replace(/^closes.*\n/m, "").replace("ddale: 1 hour", "ccole: 2099-01-01");
  writeFiles(cwd, { "hw1.yml": open });
  expect((await site.ask("aash", MARK)).status).toBe(404);
  expect(await site.post("marker", `${STAFF}/release`, { released: "yes" })).toBe(303);
  expect((await site.handIn("aash", { "sum.ts": RIGHT })).text).toContain("marks were released");
  expect(await gradedMarkOf("aash")).toBe("4/15");
  const page = await site.pageText("aash", MARK);
  for (const secret of [HIDDEN_INPUT, JSON.parse(read("hw1/seed.json")).seed, "list.reduce", cwd])
    expect(page).not.toContain(String(secret));

  for (const id of ["bbirch", "ccole"]) expect((await site.ask(id, MARK)).status).toBe(404);
  expect((await site.handIn("ccole", { "sum.ts": `${RIGHT}\n` })).status).toBe(201);
  expect(await extend("ccole", "")).toBe(303);
  expect(await gradedMarkOf("bbirch")).toBe("15/15");
});

it("ends a late student's time with the class's, once their extension is over", async () => {
  const rules = read("hw1.yml");
  writeFiles(cwd, { "hw1.yml": `closes: 2099-01-01 20:00\n${rules}` });
  expect((await site.handIn("aash", { "sum.ts": RIGHT })).text).toContain("marks were released");
  expect(await gradedMarkOf("aash")).toBe("4/15");
  writeFiles(cwd, { "hw1.yml": rules });
});

it("does not call a student's new work a regrade", () => {
  expect(JSON.parse(read("hw1/class.json")).changes).toEqual([]);
});

it("shows no figure while a mark is withheld, and follows an override", async () => {
  const rules = read("hw1.yml");
  writeFiles(cwd, { "hw1.yml": `${rules}rubric:\n  style: 5\n` });
  const page = await site.pageText("aash", MARK);
  expect(page).toContain("Your mark is not ready yet");
  expect(page).not.toMatch(/adds|class="total"/);
  writeFiles(cwd, { "hw1.yml": rules });
  expect((await site.run("override", "hw1", "ddale", "3", "--reason", "On paper")).code).toBe(0);
  expect(await markOf("ddale")).toBe("3/15");
  expect(await site.pageText("ddale", MARK)).not.toContain("On paper");
});

it("limits requests, and makes one of a form that is sent twice", async () => {
  const [about] = subjectsIn(await site.pageText("aash", MARK));
  const ask = (text, more) => site.post("aash", `${MARK}/requests`, { about, text, ...more });
  const refused = [ask(" "), ask("x".repeat(4001)), ask("Why?", { about: "else" })];
  expect(await Promise.all(refused)).toEqual([422, 413, 409]);
  for (const count of [1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10])
    expect(await ask(`Why ${count}?`)).toBe(303);
  expect(await ask("Why 11?")).toBe(429);
});

it("changes no mark until a previewed regrade is accepted", async () => {
  weigh(7);
  await site.post("marker", `${STAFF}/regrade`);
  const page = await regradeSays("1 mark would change");
  expect(page).toMatch(/Ann Sample.*4 → 7\. The grader changed/);
  expect(await markOf("aash")).toBe("4/15");
  expect([await accept(page), await accept(page)]).toEqual([303, 422]);
  await regradeSays("The regrade counts");
  expect(await markOf("aash")).toBe("7/15");
});

it("keeps all that it confirmed through a kill, and regrades nobody unasked at the restart", async () => {
  const [, request] = /name="request" value="(\w+)"/.exec(
    await site.pageText("marker", `${STAFF}/requests`),
  );
  expect(await site.post("marker", `${STAFF}/requests`, { request, text: "Because." })).toBe(303);
  expect(await extend("ddale", "2 days")).toBe(303);
  weigh(1);
  await killAndRestart();
  expect(await site.pageText("aash", MARK)).toMatch(/Why 1\?.*Because\..*Why 10\?/s);
  expect(await site.pageText("ddale", "/")).toContain("2020-01-03 20:00");
  expect(await regradeSays("1 mark would change")).toContain("7 → 1");
  expect(await markOf("aash")).toBe("7/15");
  const { code, stderr } = await site.stop("SIGTERM");
  expect([code, stderr]).toEqual([2, expect.stringContaining("waits until staff accept it")]);
  expect((await marksIn(cwd)).aash.score).toBe(7);
});

it("takes up by itself a changed grader that changes no mark", async () => {
  weigh(7);
  writeFiles(cwd, { "sum/grader.ts": read("sum/grader.ts").replace("adds three", "adds all") });
  await killAndRestart();
  await regradeSays("changed 0 marks");
  expect(await site.pageText("aash", MARK)).toContain("adds all");
  expect(await site.post("marker", `${STAFF}/release`)).toBe(303);
  expect((await site.ask("aash", MARK)).status).toBe(404);
  expect((await site.stop("SIGTERM")).code).toBe(0);
});
