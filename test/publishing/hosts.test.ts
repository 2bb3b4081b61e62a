import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import picomatch from "picomatch";
import { beforeAll, describe, expect, it } from "vitest";
import { writeFolder } from "../../src/base/storage/folders.js";
import { readZip, zipOf } from "../../src/base/storage/zip.js";
import { findProgram } from "../support/browser.js";
import { gradebox, start } from "../support/cli.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import { linkDependencies } from "../support/installs.js";

const TOTAL = "export const total = (list: number[]) => list.reduce((a, b) => a + b, 0);\n";
const example = (title, points, list, returns) =>
  `exported("src/Total", "total").example("${title}", { points: ${points}, args: [[${list}]], returns: ${returns} })`;
const course = scratchFolder({
  "hw/solution/src/Total.ts": TOTAL,
  "hw/starter/src/Total.ts": "export const total = (list: number[]) => NaN;\n",
  "hw/grader.ts": `import { assignment, exported } from "gradebox";
export default assignment({ title: "Total", checks: { pair: ${example("adds a pair", 4, [1, 2], 3)} } });`,
  "hw/hidden.ts": `import { exported } from "gradebox";
export default { one: ${example("takes one", 3, [7], 7)}, none: ${example("takes none", 3, [], 0)} };`,
});
beforeAll(async () => {
  const { code, stderr } = await gradebox(["export", "hw", "--out", "out"], { cwd: course });
  expect(code, stderr).toBe(0);
});

describe.skipIf(!findProgram("timeout"))("PrairieLearn", () => {
  const question = join(course, "out/prairielearn");
  beforeAll(() => linkDependencies(join(question, "tests/gradebox"), question));

  /** What its upload element calls a file, or undefined if it refuses the file. */
  function acceptedName(name) {
    const html = readFileSync(join(question, "question.html"), "utf8");
    const list = (attribute) =>
      new RegExp(` ${attribute}="(.*?)"`).exec(html)?.[1].split(",") ?? [];
    const lowered = name.toLowerCase();
    const listed = list("optional-file-names").find((each) => each.toLowerCase() === lowered);
    const fits = picomatch.isMatch(lowered, list("optional-file-patterns"));
    return listed ?? (fits ? lowered : undefined);
  }

  async function upload(files) {
    const root = scratchFolder();
    symlinkSync(join(question, "tests"), join(root, "tests"));
    for (const [name, content] of Object.entries(files))
      writeFiles(root, { [`student/${acceptedName(name) ?? "refused"}`]: content });
    await start(join(root, "tests/run.sh"), [], { env: { GRADE_ROOT: root } }).finished;
    return JSON.parse(readFileSync(join(root, "results/results.json"), "utf8"));
  }

  it("is told one total of the hidden checks, and not which of them passed", async () => {
    const failing = (length) =>
      upload({
        "Total.ts": TOTAL.replace("list.reduce", `list.length === ${length} ? -1 : list.reduce`),
      });
    const results = await failing(0);
    expect(results).toMatchObject({
      score: 0.7,
      tests: [
        { name: expect.stringContaining("adds a pair"), points: 4, max_points: 4 },
        { name: "Hidden checks", points: 3, max_points: 6 },
      ],
    });
    expect(await failing(1)).toEqual(results);
  });

  it("keeps the name of a graded file", () => {
    expect(acceptedName("Total.ts")).toBe("Total.ts");
  });

  it("takes each kind of file that is graded elsewhere", async () => {
    const withHelpers = await upload({
      "Total.ts": 'export { total } from "./AddUp.mjs";',
      "AddUp.mjs": `import start from "./Start.json";
        export const total = (list) => list.reduce((a, b) => a + b, start);`,
      "Start.json": "0",
    });
    const zipped = await upload({ "Work.zip": await zipOf({ "src/Total.ts": TOTAL }) });
    const script = await upload({ "Total.js": TOTAL.replace(": number[]", "") });
    expect([withHelpers.score, zipped.score, script.score]).toEqual([1, 1, 1]);
  });
});

describe.skipIf(process.platform === "win32")(
  "Gradescope's setup, on an image without Node",
  () => {
    /** Runs setup.sh among stand-ins, which only log their calls. `tar` is what brings Node. */
    async function setUp(programs) {
      const root = scratchFolder();
      writeFolder(join(root, "source"), await readZip(join(course, "out/gradescope.zip")));
      const standIn = (name, then = "") =>
        `#!/bin/sh\necho "${name} $*" >>"${root}/log"\n${then}\n`;
      const supply = (...names) =>
        `cp ${names.map((name) => `"${root}/stock/${name}"`).join(" ")} "${root}/bin"`;
      const stock = {
        "apt-get": standIn("apt-get", supply("curl", "tar")),
        dnf: standIn("dnf", supply("curl", "tar")),
        curl: standIn("curl", 'echo "0123  node-v24.0.0-linux-x64.tar.gz"'),
        tar: standIn("tar", supply("node", "npm")),
        ...Object.fromEntries(
          ["gzip", "sha256sum", "node", "npm"].map((name) => [name, standIn(name)]),
        ),
      };
      writeFolder(join(root, "stock"), stock);
      for (const name of [...programs, "gzip", "sha256sum"])
        writeFolder(join(root, "bin"), { [name]: stock[name] });
      for (const name of ["cp", "grep", "mktemp"])
        symlinkSync(findProgram(name), join(root, "bin", name));
      const env = { AUTOGRADER_ROOT: root, PATH: join(root, "bin"), TMPDIR: root };
      const { code, stderr } = await start(join(root, "source/setup.sh"), [], { env }).finished;
      expect(code, stderr).toBe(0);
      return readFileSync(join(root, "log"), "utf8");
    }

    it.each([
      [["apt-get", "tar"], ["apt-get install -y ca-certificates curl"]],
      [["dnf", "curl"], ["dnf install -y ca-certificates tar"]],
      [["curl", "tar"], []],
    ])("with %j installs only what is missing", async (programs, installs) => {
      const log = await setUp(programs);
      expect(log.match(/^.* install -y.*/gm) ?? []).toEqual(installs);
      expect(log).toMatch(/sha256sum -c.*\ntar .*node-v24\.0\.0-linux-x64\.tar\.gz.*\nnpm install/);
    });
  },
);
