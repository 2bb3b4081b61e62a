import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { disguise, wolves } from "../similarity/wolves.js";
import { chromiumPath, launchBrowser } from "../support/browser.js";
import { gradebox, gradeboxJson, projectRoot } from "../support/cli.js";
import { sumCourse } from "../support/course.js";
import { scratchFolder } from "../support/folders.js";
import { WRONG } from "../support/sum.js";

const solution = (name) =>
  readFileSync(join(projectRoot, "graders/critters/solution", name), "utf8");
const COPIED = [6, 14, 27, 41, 52];
const everyone = [
  ...wolves.map((text, at) => [`w${at}`, text]),
  ...COPIED.map((at) => [`c${at}`, disguise(wolves[at], at, true)]),
];
const source = scratchFolder(
  Object.fromEntries(
    everyone.flatMap(([id, wolf]) => [
      [`${id}/Wolf.ts`, wolf],
      ...["Bear.ts", "Lion.ts", "Tiger.ts"].map((name) => [`${id}/${name}`, solution(name)]),
    ]),
  ),
);
const compare = (from, ...flags) =>
  gradeboxJson(["similarity", "critters", from, "--out", scratchFolder(), ...flags]);

it("puts five disguised copies among sixty Wolves at the top", async () => {
  const { formatVersion, compared, pairs } = await compare(source);
  expect([formatVersion, compared]).toEqual([1, 65]);
  expect(
    pairs
      .slice(0, 5)
      .map(({ a, b }) => `${a} ${b}`)
      .sort(),
  ).toEqual(COPIED.map((at) => `c${at} w${at}`).sort());
  const scores = pairs.map(({ score }) => score);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
});

it("compares only the parts asked for", async () => {
  expect((await compare(source, "--only", "bear,lion")).pairs).toEqual([]);
  const { code, stderr } = await gradebox(["similarity", "critters", source, "--only", "Fox"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('no part "Fox"')]);
});

it("finds the published solution, passes over a group, and says what it could not read", async () => {
  const { pairs, skipped } = await compare(
    scratchFolder({
      "submission_1/Wolf.ts": wolves[14],
      "submission_2/Lion.js": disguise(solution("Lion.ts"), 1),
      "submission_2/Wolf.ts": "class {{{",
      "submission_metadata.yml":
        "submission_1:\n  :submitters:\n  - :sid: a\n  - :sid: b\nsubmission_2:\n  :submitters:\n  - :sid: c\n",
    }),
  );
  expect(pairs).toMatchObject([
    { a: "c", b: "published:solution", published: true, files: [{ name: "Lion" }] },
  ]);
  expect(skipped).toEqual([{ id: "c", name: "c", reason: "Wolf.ts has a syntax error." }]);
});

it.skipIf(!chromiumPath)("shows pairs side by side, with names and code as text", async () => {
  const hostile = "<img src=x onerror=alert(1)>";
  const wolf = wolves[14].replace("row[pick] -= 1;", `row[pick] -= 1; // </pre>${hostile}`);
  const dir = scratchFolder({
    "class/a/Wolf.ts": wolf,
    "class/b/Wolf.ts": wolf,
    "roster.csv": `id,name\na,${hostile}\nb,Åsa`,
  });
  const { stdout } = await gradebox(["similarity", "critters", "class", "--roster", "roster.csv"], {
    cwd: dir,
  });
  expect(stdout).toContain("1 pair is worth a look among 2 submissions.");

  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(join(dir, "gradebox-out/critters/similarity.html")).href);
    expect(await page.locator(".sides").first().locator(".author").allTextContents()).toEqual([
      `${hostile} (a)`,
      "Åsa (b)",
    ]);
    expect(await page.locator("img").count()).toBe(0);
    const marks = await page.locator(".marked", { hasText: hostile }).all();
    const [left, right] = await Promise.all(marks.map((mark) => mark.boundingBox()));
    expect(right.y).toBe(left.y);
    expect(right.x).toBeGreaterThan(left.x + left.width);

    await page.setViewportSize({ width: 360, height: 640 });
    const [upper, lower] = await Promise.all(marks.map((mark) => mark.boundingBox()));
    expect(lower.y).toBeGreaterThan(upper.y);
    expect(upper.width).toBeGreaterThan(300);
    await page.locator("summary").click();
    await page.reload();
    expect(await page.locator(".sides").count()).toBe(0);
    await page.goBack();
    await page.locator(".sides").first().waitFor();
    await page.getByRole("searchbox").fill("asa");
    await page.getByText("1 of 1 pair").waitFor();
    await page.getByRole("searchbox").fill("nobody");
    await page.getByText("0 of 1 pair").waitFor();
  } finally {
    await browser.close();
  }
});

it("goes by the groups and the roster that a graded folder remembers", async () => {
  const code = (name) => `export function sum(${name}) {
    let [total, most] = [0, 0];
    for (const one of ${name}) {
      if (one > most) most = one * 2 + ${name}.length;
      else while (most > 10 && total !== 3) most -= Math.max(1, most % 7);
      total += one;
    }
    return most < 0 ? NaN : total;
  }`;
  const { run } = sumCourse({
    "class/s1/sum.ts": code("a"),
    "class/s2/sum.ts": code("b"),
    "class/s3/sum.ts": WRONG,
    "roster.csv": "ID,Username,Name\ns1,aash,Ann Ash\ns2,bbirch,Bo Birch\ns3,ccedar,Cy Cedar\n",
    "course.yml": "groups: [[aash, bbirch]]",
  });
  const compared = async () => JSON.parse(await run("similarity sum class --out out --json"));
  expect((await compared()).pairs).toHaveLength(1);
  await run("grade sum class --roster roster.csv --course course.yml --out out");
  expect((await compared()).pairs).toEqual([]);
});
