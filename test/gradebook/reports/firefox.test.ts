import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { renderClassPage } from "../../../src/gradebook/reports/class/page.js";
import { renderFeedbackHtml } from "../../../src/gradebook/reports/student/feedback-html.js";
import { sampleBook } from "../../support/book.js";
import { firefoxPath, pdftotextPath, printedSheets } from "../../support/browser.js";
import { gradebox, projectRoot } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";
import { RIGHT, SUM, WRONG } from "../../support/sum.js";

describe.skipIf(!firefoxPath)("each offline page in Firefox, from file://", () => {
  let browser, page, folder;
  const errors = [];
  const open = (path) => page.goto(pathToFileURL(folder).href + `/${path}`);
  const until = (read, ...args) =>
    expect.poll(() => page.evaluate(read, ...args), { timeout: 30_000 });
  const textOf = (selector) => until((one) => document.querySelector(one)?.innerText, selector);
  async function run(line) {
    const { code, stderr } = await gradebox(line.split(" "), { cwd: folder });
    expect(code, stderr).toBe(0);
  }
  /** A canvas that was never drawn on is all zeros. */
  const expectDrawing = () =>
    until(() => {
      const canvas = document.querySelector(".screen canvas");
      const { width, height } = canvas ?? {};
      return width && canvas.getContext("2d").getImageData(0, 0, width, height).data.some(Boolean);
    }).toBe(true);

  beforeAll(async () => {
    folder = scratchFolder({
      ...SUM,
      "class/søren/sum.ts": RIGHT,
      "class/bo/sum.ts": WRONG,
      "term.yml": "lateDays: 3\nassignments: [hw1]",
    });
    const player = join(projectRoot, "submissions/battleship/sample-03-lines");
    for (const id of ["ann", "bo"]) cpSync(player, join(folder, "fleets", id), { recursive: true });
    await run("grade sum class --out hw1 --jobs 1");
    browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: firefoxPath,
      timeout: 120_000,
    });
    page = await browser.newPage();
    page.on("pageerror", (error) => errors.push(error));
  });
  afterEach(() => expect(errors).toEqual([]));
  afterAll(() => browser?.close());

  it("the class page searches, opens a student, and goes back", async () => {
    await open("hw1/report.html");
    await page.type("input[type=search]", "soren");
    await textOf("#students tbody").toMatch(/^søren\s+10\s+10\s+10\s*$/);
    await page.click("#students tbody a");
    await textOf("#opened .code").toContain("list.reduce");
    await page.reload();
    await textOf("#opened h1").toBe("søren");
    await page.evaluate(() => history.back());
    await textOf("#page").toMatch(/Students 1 of 2/);
  });

  it.skipIf(!pdftotextPath)("the class page prints the rows that were not drawn yet", async () => {
    const book = await sampleBook(Array.from({ length: 130 }, (_, index) => ({ id: `s${index}` })));
    writeFileSync(join(folder, "large.html"), renderClassPage(book, book.sources.records));
    await open("large.html");
    expect((await printedSheets(page)).join("")).toMatch(/s129.*Pass rate/);
  });

  it("feedback shows a failure beside its line", async () => {
    const location = { file: "Push.ts", line: 2, source: "throw 1;" };
    const { entries } = await sampleBook([
      { id: "a", failed: ["c0"], failure: { reason: "It threw.", location } },
    ]);
    const sources = { files: { "Push.ts": "// first\nthrow 1;" }, entries: {} };
    const feedback = {
      title: "Stacks",
      student: entries[0].result,
      mark: entries[0].mark,
      sources,
    };
    writeFileSync(join(folder, "feedback.html"), renderFeedbackHtml(feedback));
    await open("feedback.html");
    await textOf(".total").toContain("70 / 100");
    await textOf(".line.marked").toBe("throw 1;");
  });

  it("check --html shows the score and highlighted code", async () => {
    await run("check sum class/søren --html check.html");
    await open("check.html");
    await textOf(".total").toContain("10 / 10");
    await textOf(".beside .hljs-keyword").toBe("export");
  });

  it("the similarity page shows both authors' code", async () => {
    await run("similarity battleship fleets --out alike");
    await open("alike/similarity.html");
    await textOf(".sides").toMatch(/Player\.ts.*ann.*Player\.ts.*(bo|lines)/s);
  });

  it("the term page lists the marks", async () => {
    await run("term term.yml --out term");
    await open("term/term.html");
    await textOf("tbody").toMatch(/bo\s+4.*søren\s+10/s);
  });

  it("the tournament page and the published one draw a game", async () => {
    await run("tournament battleship fleets --games 2 --jobs 1 --seed 1 --out cup");
    for (const path of ["cup/tournament.html", "cup/public/index.html"]) {
      await open(path);
      await textOf("#standings").toMatch(/ann/);
      await expectDrawing();
    }
  });

  it("a replay draws, and follows the keyboard", async () => {
    await run("simulate battleship fleets/ann --games 1 --html game.html");
    await open("game.html");
    await expectDrawing();
    // On a busy machine, the first key after a page has loaded is sometimes lost.
    const speedUp = async () => {
      await page.keyboard.press("+");
      return page.$eval(".speed", ({ value }) => Number(value));
    };
    await expect.poll(speedUp, { timeout: 30_000 }).toBeGreaterThan(1);
  });
});
