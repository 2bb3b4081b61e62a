import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { drawPlacements } from "../../../graders/battleship/referee/drawing.js";
import { renderClassPage } from "../../../src/gradebook/reports/class/page.js";
import { renderFeedbackHtml } from "../../../src/gradebook/reports/student/feedback-html.js";
import { sampleBook, sampleOutline } from "../../support/book.js";
import {
  chromiumPath,
  launchBrowser,
  pdftotextPath,
  printedSheets,
} from "../../support/browser.js";

const HOSTILE = '</script><!--<script><img src=x onerror="document.title=1">';
const PHONE = { width: 360, height: 640 };
const COURSE = `due: 2026-10-05 20:00
timeZone: America/New_York
late: {penalty: 10%}
extensions: {u2: 2 days}`;
const row = (cells) => Array(cells).fill(" .").join(" ");
const CRUISER = { ship: "Cruiser", start: { row: 9, column: 8 }, orientation: "horizontal" };
const BOARDS = ["before", "expected", "actual"].map((title) =>
  [title, ...Array(4).fill(row(4))].join("\n"),
);
const WIDE_BOARD = `${drawPlacements([CRUISER], CRUISER)}, and a legend that goes on and on`;

function sampleClass() {
  const location = { file: `${HOSTILE}.ts`, line: 2, source: HOSTILE };
  const failure = { reason: HOSTILE, calls: [HOSTILE], printed: HOSTILE, location };
  const files = { [location.file]: `first\r\n${HOSTILE}\r\nlast` };
  const long = "// a line\n".repeat(80);
  const both = { "Pop.ts": `${long}throw 1;`, "Push.ts": `${long}return 2;` };
  const threw = { reason: "It threw.", location: { file: "Pop.ts", line: 81, source: "throw 1;" } };
  const failures = {
    c0: { reason: "Wrong.", drawing: BOARDS },
    c2: { ...threw, drawing: WIDE_BOARD },
  };
  return sampleBook(
    [
      { id: "u1", name: "Søren Bø", submittedAt: "2026-10-06T12:00Z" },
      {
        id: "u10",
        name: HOSTILE,
        failed: ["c0", "c2"],
        failure,
        files,
        submittedAt: "2026-10-01T12:00Z",
      },
      { id: "u100", name: "Al Day", status: "unreadable" },
      { id: "u11", name: "Jo O’Brien", failed: ["c1"], submittedAt: "2026-10-16T12:00Z" },
      {
        id: "u2",
        name: "Di Roe",
        failed: ["c0", "c2"],
        failures,
        files: both,
        submittedAt: "2026-10-07T12:00Z",
      },
      { id: "u3 #&=%", name: "Ed Loe", status: "missing", absent: true },
    ],
    { course: COURSE },
  );
}

function writePage(book) {
  const path = join(book.folder, "report.html");
  writeFileSync(path, renderClassPage(book, book.sources.records));
  return pathToFileURL(path).href;
}

describe.skipIf(!chromiumPath)("the class page and feedback, from file://", () => {
  let browser, page, book, url, largeUrl;
  const errors = [];
  const ids = () => page.locator("#students tbody tr:visible td:first-child").allTextContents();
  const heading = () => page.locator("h1:visible").textContent();
  const until = (read) => expect.poll(read, { timeout: 30_000 });
  const linkTo = (name) => page.locator("#students").getByRole("link", { name, exact: true });
  const boxOf = (selector) => page.locator(selector).first().boundingBox();
  async function open(address, size = { width: 1280, height: 720 }) {
    await page.goto("about:blank");
    await page.setViewportSize(size);
    await page.goto(address);
  }

  beforeAll(async () => {
    book = await sampleClass();
    url = writePage(book);
    const parts = Array.from({ length: 11 }, (_, index) => `moveValuesInRowOrColumn${index}`);
    const outline = { ...sampleOutline(parts.map(() => 10)), parts };
    outline.checks.forEach((check, index) => (check.part = parts[index]));
    const students = Array.from({ length: 150 }, (_, index) => ({
      id: `s${index}`,
      name: "Maximiliana Featherstonehaugh-Cholmondeley",
      ...(index < 20 ? { status: "missing", absent: true } : { failed: [`c${index % 11}`] }),
    }));
    largeUrl = writePage(await sampleBook(students, { outline }));
    browser = await launchBrowser();
    page = await browser.newPage();
    page.on("pageerror", (error) => errors.push(error));
  });
  afterEach(() => expect(errors).toEqual([]));
  afterAll(() => browser?.close());

  it("puts what needs attention first, and counts only work that was graded", async () => {
    await open(url);
    expect(await page.locator("section").first().textContent()).toMatch(/attention.*Al Day/s);
    const bars = await page.locator(".histogram b").allTextContents();
    expect(bars).toEqual(["", "", "", "2", "", "", "", "1", "", "", "1"]);
    expect(await page.locator("#rates .number").allTextContents()).toEqual(["50%", "75%", "50%"]);
    expect(await page.textContent("#rules")).toMatch(/2026-10-05 20:00 EDT.*costs 10% of the max/);
    expect(await ids()).toEqual(["u1", "u2", "u3 #&=%", "u10", "u11", "u100"]);
  });

  it("reaches the search with one Tab, and finds names and whole remarks", async () => {
    await open(url);
    await page.keyboard.press("Tab");
    await page.keyboard.type("soren");
    await until(ids).toEqual(["u1"]);
    for (const [query, found] of [
      ["O'Brien", ["u11"]],
      ["1 day late", ["u1"]],
      ["1 days late", []],
      ["day", ["u100"]],
      ["days la", ["u11"]],
      ["missing", ["u3 #&=%"]],
    ]) {
      await page.getByRole("searchbox").fill(query);
      await until(ids).toEqual(found);
    }
    await page.keyboard.press("Enter");
    await until(heading).toBe("Ed Loe (u3 #&=%)");
  });

  it("filters by status, lateness, failing part and attention, together and apart", async () => {
    await open(url);
    for (const [choices, found] of [
      [{ Status: "unreadable" }, ["u100"]],
      [{ Lateness: "late" }, ["u1", "u11"]],
      [{ Lateness: "extension" }, ["u2"]],
      [{ Failing: "Pop" }, ["u2", "u10"]],
      [{ Failing: "Push", Lateness: "late" }, ["u11"]],
      [{ Attention: "Handed in nothing" }, ["u3 #&=%"]],
    ]) {
      for (const [name, option] of Object.entries(choices))
        await page.getByRole("combobox", { name }).selectOption(option);
      await until(ids).toEqual(found);
      await page.getByRole("button", { name: "Show all" }).click();
    }
    await page.goBack();
    await until(ids).toEqual(["u3 #&=%"]);
  });

  it("keeps the search, filter, sort and student through a reload, and Back closes", async () => {
    await open(`${url}#status=graded`);
    await page.getByRole("searchbox").fill("u1");
    await page.getByRole("button", { name: "Mark /100" }).click();
    await until(ids).toEqual(["u11", "u10", "u1"]);
    await linkTo("u11").click();
    await page.getByRole("button", { name: "Next" }).click();
    await page.reload();
    expect(await heading()).toBe(`${HOSTILE} (u10)`);
    expect(await page.locator(".line.marked").allTextContents()).toEqual([HOSTILE]);
    expect(await page.locator("img").count()).toBe(0);
    await page.goBack();
    await until(ids).toEqual(["u11", "u10", "u1"]);
    expect(await page.getByRole("searchbox").inputValue()).toBe("u1");
  });

  it("opens a student from their link's address, and says when it names nobody", async () => {
    await open(url);
    await open(await linkTo("u3 #&=%").evaluate(({ href }) => href));
    expect(await heading()).toBe("Ed Loe (u3 #&=%)");
    await open(`${url}#student=u7`);
    expect(await page.innerText("#class")).toContain("Nobody in this class has the id u7.");
  });

  it("opens at the mark, with each failure beside its file, and returns to its place", async () => {
    await open(url);
    await linkTo("u2").scrollIntoViewIfNeeded();
    const top = await page.evaluate(() => scrollY);
    expect(top).toBeGreaterThan(0);
    await linkTo("u2").click();
    await until(heading).toBe("Di Roe (u2)");
    expect(await page.evaluate(() => scrollY)).toBe(0);
    const panels = await page.$$eval(".panel", (all) =>
      all.map((one) => [...one.querySelectorAll("h2, h3")].map((h) => h.textContent.split(" ")[0])),
    );
    expect(panels).toEqual([
      ["Push", "Push.ts"],
      ["Pop", "Pop.ts"],
    ]);
    await page.getByRole("link", { name: "Pop.ts, line 81" }).click();
    const { y } = await boxOf(".line.marked");
    expect(y > 0 && y < 720).toBe(true);
    expect(await page.textContent(".line.marked + .slot")).toBe("Pop: check 2It threw.");
    await page.keyboard.press("Escape");
    await until(() => page.evaluate(() => scrollY)).toBe(top);
    expect(await page.evaluate(() => document.activeElement.textContent)).toBe("u2");
  });

  it("fits a phone, with Close, the mark and every board in view", async () => {
    const overflow = () =>
      page.$$eval("html, .drawing, .drawing pre", (all) =>
        Math.max(...all.map((one) => one.scrollWidth - one.clientWidth)),
      );
    await open(`${url}#student=u2`, PHONE);
    expect((await boxOf(".total")).y).toBeLessThan(200);
    expect(await page.locator("#opened .drawing pre").count()).toBe(4);
    expect(await overflow()).toBe(0);
    const sizes = await page.$$eval(".drawing pre", (all) =>
      all.map((one) => parseFloat(getComputedStyle(one).fontSize)),
    );
    expect(Math.min(...sizes)).toBeGreaterThanOrEqual(11);
    await page.evaluate(() => scrollTo(0, 2000));
    expect((await page.getByRole("button", { name: "Close" }).boundingBox()).y).toBeLessThan(20);

    await open(largeUrl, PHONE);
    const mark = await page.getByRole("columnheader", { name: "Mark /" }).boundingBox();
    expect(mark.x + mark.width).toBeLessThanOrEqual(PHONE.width);
    expect(await overflow()).toBe(0);
  });

  it("adds rows as the table is scrolled, under headings that stay", async () => {
    await open(largeUrl);
    expect((await ids()).length).toBeLessThan(150);
    await until(async () => {
      await page.$eval(".data-table", (frame) => frame.scrollTo(0, frame.scrollHeight));
      return (await ids()).length;
    }).toBe(150);
    expect((await boxOf("#students th")).y).toBe((await boxOf(".data-table")).y);
  });

  it("shows the top of the table after a sort, a reload and a search", async () => {
    const isTopInView = () =>
      page.$eval(".data-table", (frame) => {
        const { top } = frame.getBoundingClientRect();
        const bar = document.querySelector(".bar").getBoundingClientRect();
        return frame.scrollTop === 0 && top >= bar.bottom && top < innerHeight / 2;
      });
    await open(largeUrl);
    await page.getByRole("button", { name: "Students" }).click();
    await page.$eval(".data-table", (frame) => frame.scrollTo(0, 900));
    await page.getByRole("button", { name: "Mark /" }).click();
    await until(isTopInView).toBe(true);
    await page.reload();
    await until(isTopInView).toBe(true);
    await page.getByRole("button", { name: "Pass rates" }).click();
    await page.keyboard.type("/max");
    await until(isTopInView).toBe(true);
  });

  it("opens on Enter the student whom the search names best", async () => {
    const names = ["Joanna Day", "Mary Ann Day", "Annabel Dayton", "Day, Ann", "Roxanna Belle"];
    const students = names.map((name, index) => ({ id: `s${index}`, name }));
    const address = writePage(await sampleBook([{ id: "as1" }, ...students]));
    for (const [query, opened] of [
      ["ann day", "Day, Ann (s3)"],
      ["anna", "Annabel Dayton (s2)"],
      ["s1", "Mary Ann Day (s1)"],
    ]) {
      await open(address);
      await page.getByRole("searchbox").fill(query);
      await page.keyboard.press("Enter");
      await until(heading).toBe(opened);
    }
  });

  it("sorts the Lateness menu by how late the work is", async () => {
    await open(url);
    const options = page.getByRole("combobox", { name: "Lateness" }).locator("option");
    const labels = await options.evaluateAll((all) => all.map(({ value }) => value));
    expect(labels.join()).toBe(",extension,late,on time,time unknown,1 day late,11 days late");
  });

  it("finds under an unknown time exactly those whose row says so, and opens them by name", async () => {
    const students = [
      { id: "a", name: "Al", markedLate: true },
      { id: "b", name: "Bo", markedLate: false },
    ];
    await open(
      writePage(
        await sampleBook(students, {
          course: "due: 2026-10-05 20:00\ntimeZone: UTC\nlate: {penalty: 10%}",
        }),
      ),
    );
    await page.getByRole("combobox", { name: "Lateness" }).selectOption("time unknown");
    const rows = () => page.locator("#students tbody tr").allInnerTexts();
    await until(rows).toEqual([expect.stringMatching(/Al[^]*time unknown/)]);
    await page.locator("#students").getByText("Al", { exact: true }).click();
    await until(heading).toBe("Al (a)");
  });

  it("is where it was left after a reload, in the class and in a student", async () => {
    const place = () =>
      page.evaluate(() => ({
        top: scrollY,
        table: document.querySelector(".data-table").scrollTop,
        unfolded: [...document.querySelectorAll("details")].map(({ open }) => open),
      }));
    await open(largeUrl);
    await page.getByRole("button", { name: "Show 3 more" }).click();
    await page.locator("summary").last().click();
    await until(async () => {
      await page.$eval(".data-table", (frame) => frame.scrollTo(0, 3000));
      return (await place()).table;
    }).toBe(3000);
    const inClass = await place();
    expect(inClass.top).toBeGreaterThan(500);
    await page.reload();
    await until(place).toEqual(inClass);

    await open(`${url}#student=u2`);
    await page.evaluate(() => scrollTo(0, 900));
    await page.reload();
    await until(() => page.evaluate(() => scrollY)).toBe(900);
  });

  it("returns on Esc to the row of the student who was open last", async () => {
    const focused = () =>
      page.evaluate(() => {
        const { activeElement: link } = document;
        const { x, y } = link.getBoundingClientRect();
        return document.elementFromPoint(x + 2, y + 2) === link && link.textContent;
      });
    await open(largeUrl);
    await linkTo("s59").click();
    await until(heading).toContain("s59");
    for (const next of ["s60", "s61"]) {
      await page.keyboard.press("ArrowRight");
      await until(heading).toContain(next);
    }
    await page.keyboard.press("Escape");
    await until(focused).toBe("s61");

    await open(`${largeUrl}#student=s140`);
    await page.keyboard.press("Escape");
    await until(focused).toBe("s140");
  });

  it("gives the present mark before a regrade's, once the two differ", async () => {
    const decisions = { a: { mark: { value: 40, reason: "" } }, b: { excused: { reason: "" } } };
    const changed = await sampleBook([{ id: "a" }, { id: "b" }, { id: "c" }], { decisions });
    for (const id of "abc")
      changed.stored.changes.push({ id, name: id, from: 70, to: 100, why: "Why." });
    await open(writePage(changed));
    expect(await page.locator("#changes p").allTextContents()).toEqual([
      "a: Now 40, by an override. At the regrade: 70 → 100. Why.",
      "b: Now excused, after a later change. At the regrade: 70 → 100. Why.",
      "c: 70 → 100. Why.",
    ]);
  });

  describe.skipIf(!pdftotextPath)("on paper", () => {
    it("has every row and column under repeated headings, and all that is folded", async () => {
      await open(largeUrl);
      await page.getByRole("button", { name: "Show 8 more" }).waitFor();
      const sheets = await printedSheets(page);
      const [attention, rest] = sheets.join("").split("Scores on the checks");
      expect(attention.match(/\(s\d+\)/g)).toHaveLength(20);
      expect(rest.match(/(?<!\()\bs\d+ Maximiliana/g)).toHaveLength(150);
      const withRows = sheets.filter((sheet) => /\bs\d+ Maximiliana/.test(sheet));
      expect(withRows.length).toBeGreaterThan(1);
      for (const sheet of withRows)
        expect(sheet.split(" ")).toEqual(expect.arrayContaining(["Id", "Name", "Mark", "Checks"]));
      expect(rest.split("Mistakes")[1].match(/\(s\d+\)/g)).toHaveLength(130);
      expect(rest).toMatch(/Pass rate for each check.*check 10/);
      await until(async () => (await ids()).length).toBeLessThan(150);
    });

    it("has the open student, whole and alone", async () => {
      await open(`${url}#student=u2`);
      const text = (await printedSheets(page)).join("");
      expect(text).toMatch(/^Di Roe.*return 2;.*throw 1;/);
      expect(text).not.toMatch(/Close|Søren/);
    });
  });

  it("shows no NaN when every check is worth 0", async () => {
    const outline = sampleOutline([0, 0, 0]);
    await open(writePage(await sampleBook([{ id: "a", failed: ["c0"] }], { outline })));
    expect(await page.innerHTML("#page")).not.toMatch(/NaN|Infinity/);
  });

  it("writes feedback that needs no script, and keeps text as text", async () => {
    const { result, student } = book.entries[1];
    const sources = book.sources.records.sourcesOf(student.records[0]);
    const path = join(book.folder, "feedback.html");
    writeFileSync(path, renderFeedbackHtml({ title: HOSTILE, student: result, sources }));
    await open(pathToFileURL(path).href);
    expect(await page.locator(".line.marked").textContent()).toBe(HOSTILE);
    expect(await page.locator("img, script").count()).toBe(0);
    await page.getByRole("link", { name: "line 2" }).first().click();
    expect(await page.locator(":target").textContent()).toBe(HOSTILE);
  });
});
