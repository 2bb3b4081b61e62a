import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { term } from "../../dist/index.js";
import { chromiumPath, launchBrowser } from "../support/browser.js";
import { sumCourse } from "../support/course.js";
import { RIGHT, WRONG } from "../support/sum.js";
import { attempts, dueOn, quickTerm } from "../support/term.js";

it("keeps late days and groups through a regrade", async () => {
  const course = sumCourse({
    "class/hw1-aash/sum.ts": WRONG,
    "class/hw1-ccedar/sum.ts": WRONG,
    "roster.csv":
      "Username,Name,Submitted at\naash,Ann Ash,2026-10-07 19:00\nbbirch,Bo Birch,\nccedar,Cy Cedar,2026-10-05 19:00",
    "hw1.yml": dueOn("05", "", "groups: [[aash, bbirch]]"),
    "term.yml": "lateDays: 1\nextraDays: { bbirch: 1 }\nassignments: [hw1]",
  });
  await course.run("grade sum class --roster roster.csv --course hw1.yml --out hw1");
  const printed = JSON.parse(await course.run("term term.yml --json"));
  expect(printed.students[1]).toMatchObject({
    ...{ id: "bbirch", name: "Bo Birch", lateDaysLeft: 0 },
    marks: { hw1: { final: 4, outOf: 10, lateDaysUsed: 2 } },
  });
  expect(await term({ file: join(course.cwd, "term.yml") })).toEqual(printed);

  course.write({ "class/hw1-aash/sum.ts": RIGHT });
  const said = await course.run("grade sum class --out hw1");
  expect(course.marks("hw1")).toEqual({ aash: "9", bbirch: "10", ccedar: "4" });
  expect(said).toMatch(/Bo Birch \(bbirch\): 4 → 10\. The files changed/);
  expect(said).toMatch(/have older marks:\n +Run gradebox term term.yml again/);
});

describe.skipIf(!chromiumPath)("the term's page", () => {
  it("searches, filters and sorts from file://, fits a phone, and leads to a student", async () => {
    const own = quickTerm();
    const roster = "Username,Name\naash,Søren <b>Ash</b>\nbbirch,Bo Birch\nccedar,Cy Cedar";
    const first = attempts(["aash", "09"], ["bbirch", "05", 63], ["ccedar", "06"]);
    await own.grade("hw #1", first, { course: dueOn("05"), roster });
    await own.grade("hw2", attempts(["aash", "20"], ["bbirch", "20"]), { course: dueOn("20") });
    const { page: path } = await own.term('lateDays: 3\nassignments: ["hw #1", hw2]');

    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ viewport: { width: 375, height: 700 } });
      const errors = [];
      page.on("pageerror", (error) => errors.push(error));
      await page.goto(pathToFileURL(path).href);
      const rows = page.getByRole("table", { name: "Marks" }).locator("tbody tr");
      const ids = () => rows.locator("td:first-child small").allTextContents();
      await expect.poll(ids).toEqual(["aash", "bbirch", "ccedar"]);
      expect(await rows.first().innerText()).toMatch(
        /Søren <b>Ash<\/b>[^]*99 \/ 126\s+0 of 3\s+49\s+4 days late\s+3 late days used\s+penalty 1/,
      );
      expect(await rows.last().innerText()).toMatch(/not known\s+50 \/ 63 so far[^]*not listed/);
      expect(await page.getByRole("table", { name: "Assignments" }).innerText()).toMatch(
        /2026-10-05 20:00 EDT\s+Each day begun costs 1 point/,
      );
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);

      await page.getByRole("button", { name: "Late days left" }).click();
      await page.getByLabel("Show").selectOption("used");
      await expect.poll(ids).toEqual(["aash", "ccedar"]);
      await page.getByRole("heading", { name: "Marks" }).click();
      await page.keyboard.type("/soren");
      await page.reload();
      await expect.poll(ids).toEqual(["aash"]);

      await rows.getByRole("link", { name: "49" }).click();
      await page.getByText("Left after this assignment: 0").first().waitFor();
      await page.goBack();
      await expect.poll(ids).toEqual(["aash"]);
      expect(errors).toEqual([]);
    } finally {
      await browser.close();
    }
  });
});
