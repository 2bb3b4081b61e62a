import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { renderClassPage } from "../../src/report/class-page.js";
import { renderFeedbackHtml } from "../../src/report/feedback-html.js";
import { sampleBook } from "../support/book.js";
import { chromiumPath, launchBrowser } from "../support/browser.js";

const HOSTILE = '</script><!--<script><img src=x onerror="document.title=1">';

describe.skipIf(!chromiumPath)("the pages in a browser", () => {
  let browser, page, book;
  const errors = [];
  const ids = () => page.locator("#students tbody tr:visible td:first-child").allTextContents();

  beforeAll(async () => {
    const location = { file: `${HOSTILE}.ts`, line: 2, source: HOSTILE };
    const failure = { reason: HOSTILE, calls: [HOSTILE], printed: HOSTILE, location };
    const files = { [location.file]: `first\r\n${HOSTILE}\r\nlast` };
    book = await sampleBook([
      { id: "s10", name: HOSTILE, failed: ["c0", "c2"], failure, files },
      { id: "s11", name: "Åse Bø" },
      { id: "s9", name: "Jo Doe", failed: ["c1"] },
      { id: "s99", name: "Al Poe", status: "unreadable" },
    ]);
    browser = await launchBrowser();
    page = await browser.newPage();
    page.on("pageerror", (error) => errors.push(error));
    await page.setContent(renderClassPage(book, book.sources.records).toString());
  });
  afterAll(() => browser?.close());

  it("puts what needs attention first, and counts only work that was graded", async () => {
    expect(await page.locator("section").first().textContent()).toMatch(/attention.*Al Poe/s);
    const bars = await page.locator(".histogram b").allTextContents();
    expect(bars).toEqual(["", "", "", "1", "", "", "", "1", "", "", "1"]);
    expect(await page.locator("#rates .number").allTextContents()).toEqual(["66%", "66%", "66%"]);
  });

  it("sorts and searches the table", async () => {
    await page.getByRole("button", { name: "Mark/100" }).click();
    expect(await ids()).toEqual(["s99", "s10", "s9", "s11"]);
    await page.getByRole("button", { name: "Mark/100" }).click();
    expect(await ids()).toEqual(["s11", "s9", "s10", "s99"]);
    await page.getByRole("searchbox").fill("ase");
    expect(await ids()).toEqual(["s11"]);
    await page.getByRole("searchbox").fill("");
  });

  it("opens a student with the failing line marked, and all their text as text", async () => {
    await page.locator("#students").getByRole("link", { name: "s10" }).click();
    expect(await page.locator("dialog h1").textContent()).toBe(`${HOSTILE} (s10)`);
    expect(await page.locator("dialog mark").allTextContents()).toEqual([HOSTILE]);
    expect(await page.locator("img").count()).toBe(0);
    await page.getByRole("button", { name: "Previous" }).click();
    expect(await page.locator("dialog h1").textContent()).toBe("Jo Doe (s9)");
    expect(errors).toEqual([]);
  });

  it("keeps text as text in a student's feedback", async () => {
    const { result, student } = book.entries[0];
    const sources = book.sources.records.sourcesOf(student.records[0]);
    await page.setContent(renderFeedbackHtml({ title: HOSTILE, student: result, sources }));
    expect(await page.locator("mark").textContent()).toBe(HOSTILE);
    expect(await page.locator("img, script").count()).toBe(0);
  });
});
