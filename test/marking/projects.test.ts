import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { findClass, saveClass } from "../../src/gradebook/folder/class-file.js";
import { Records } from "../../src/gradebook/folder/records.js";
import { piecesIn } from "../../src/marking/alike/pieces.js";
import { highlightLines } from "../../src/ui/highlight.js";
import { chromiumPath, launchBrowser } from "../support/browser.js";
import { gradebox } from "../support/cli.js";
import { openMarking, startMarking } from "../support/mark-server.js";
import { at, deskAt, gradedFolder } from "../support/marking.js";
import {
  APPS,
  COMPONENT,
  PAGE,
  projectWith,
  renaming,
  STARTER,
  STYLES,
} from "../support/web-work.js";

const HOSTILE = `${PAGE}<img src="x" onerror="document.title = 'ran'"></code></script><h6>Ran</h6>\n`;
const WORK = {
  amy: {
    "about.html": HOSTILE,
    "data/prices.json": '{ "milk": 1 }',
    "data/shops.csv": "name\n".repeat(70_000),
    "lib/ui.min.css": "a{top:0}",
    "src/App.jsx": APPS[0],
    "src/Bill.vue": COMPONENT,
    "src/app.css": STYLES,
  },
  ben: { "src/App.jsx": renaming(APPS[0], { Row: "Line", draft: "typed" }), "about.html": PAGE },
  cat: { "src/App.jsx": APPS[1] },
};
const OWN = ["src/App.jsx", "src/Bill.vue", "about.html", "src/app.css"];

async function gradedProjects() {
  const folder = await gradedFolder(Object.keys(WORK));
  const [stored, records] = [findClass(folder), new Records(folder)];
  for (const student of stored.students) {
    const sources = { ...projectWith(WORK[student.id]), binaries: { "cart.png": "AA==" } };
    const { basis, graded } = records.get(student.records[0]);
    student.files = student.id;
    records.put(student.records[0], { basis: { ...basis, files: student.id }, graded, sources });
  }
  const outline = { ...stored.outline, files: ["src/App"] };
  saveClass(folder, { ...stored, outline, starter: STARTER });
  return folder;
}

it.each([
  ["a.jsx", "const a = <p id='x'>hi</p>;", "hljs-name"],
  ["a.html", "<script>const a = 1;</script>", "hljs-keyword"],
  ["a.vue", "<style>p { top: 0 }</style>", "hljs-attribute"],
  ["a.css", ".row { top: 0 }", "hljs-selector-class"],
])("colours %s, and escapes it", (path, text, colour) => {
  const [line] = highlightLines(path, text);
  expect(line).toContain(colour);
  expect(line.replace(/<\/?span[^>]*>/g, "")).not.toContain("<");
});

describe("alike code in JSX", () => {
  const meaningOf = (jsx) =>
    piecesIn({ "a.js": `const f = (A, b) => ${jsx};` }, "a.js", () => false)[0].meaning;

  it("does not depend on layout", () => {
    expect(meaningOf("<p>one two<A /></p>")).toBe(meaningOf("<p>\n one\n two\n <A />\n</p>"));
  });

  it.each(["<b id={b}>x</b>", "<p key={b}>x</p>", "<p id={b}>y</p>", "<A id={b}>x</A>"])(
    "tells %s from a paragraph",
    (jsx) => expect(meaningOf(jsx)).not.toBe(meaningOf("<p id={b}>x</p>")),
  );

  it("is offered a comment, while a page takes comments and has no offers", async () => {
    const desk = await deskAt(await gradedProjects());
    const [offers] = await desk.offers({ student: "amy", lines: at(6, 6, "src/App.jsx") });
    expect(offers.students).toMatchObject([{ student: "ben", lines: at(6, 6, "src/App.jsx") }]);

    const lines = at(3, 4, "about.html");
    expect(await desk.offers({ student: "amy", lines })).toMatchObject([
      { title: expect.stringContaining("Code was not compared"), students: [] },
    ]);
    await desk.act("comment", { student: "amy", lines, text: "Use a list." });
    expect(desk.comments("amy")).toMatchObject([{ lines }]);
  });
});

describe.skipIf(!chromiumPath)("pages of whole projects", () => {
  let browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser?.close());
  const headings = (page, selector) =>
    page.$$eval(`${selector} > h3 > span:first-child`, (all) => all.map((one) => one.textContent));

  it("the marking page puts own work first, and folds the rest", async () => {
    const { address } = await startMarking(await gradedProjects());
    const page = await openMarking(await browser.newContext(), address);
    await page.sees(".notice", "too large or not text: cart.png, data/shops.csv.");
    expect(await headings(page, ".code-file:not(.folded)")).toEqual(OWN);
    expect(await headings(page, ".folded")).toEqual([
      ...["data/prices.json", "lib/ui.min.css"],
      ...["README.md", "index.html", "src/main.jsx"],
    ]);
    expect(await page.locator("main img, h6").count()).toBe(0);

    await page.locator(".folded", { hasText: "main.jsx" }).getByRole("button").click();
    await page.locator(".line", { hasText: "getElementById" }).last().click();
    await page.keys("c");
    await page.write("Leave this as it is.");
    await page.keys("Control+Enter");
    await page.saved();
    await page.reload();
    await page.sees("main .comment", "Leave this as it is.");
  });

  it("feedback and the class page show own work, and what a marker commented on", async () => {
    const folder = await gradedProjects();
    const desk = await deskAt(folder);
    await desk.act("comment", {
      student: "amy",
      lines: at(1, 1, "README.md"),
      text: "Fill it in.",
    });
    expect((await gradebox(["report", folder])).stderr).toBe("");
    expect(readFileSync(join(folder, "feedback/amy.html")).length).toBeLessThan(100_000);
    const page = await browser.newPage();
    for (const [file, hash] of [
      ["feedback/amy.html", ""],
      ["report.html", "#student=amy"],
    ]) {
      await page.goto(pathToFileURL(join(folder, file)).href + hash);
      await page.getByText("Not shown here: cart.png, data/prices.json (data)").waitFor();
      expect(await headings(page, ".code-file")).toEqual([...OWN, "README.md"]);
      expect(await page.locator("article img, h6").count()).toBe(0);
    }
  });
});
