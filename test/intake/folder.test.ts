import { symlinkSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { collectSources } from "../../src/intake/collect.js";
import { readFolder } from "../../src/intake/folder.js";
import { scratchFolder } from "../support/folders.js";

const wanted = {
  files: ["Bear", "Lion"],
  provided: ["critter"],
  starter: { "Bear.ts": "// to do\n" },
};
const read = (files) => readFolder(scratchFolder(files), wanted);
const bearOf = ({ sources }) => sources.files[sources.entries.Bear];

describe("finding the graded files", () => {
  it("says nothing about a clean folder", async () => {
    expect(await read({ "Bear.ts": "b", "Lion.js": "l", "expected.json": "{}" })).toEqual({
      sources: {
        files: { "Bear.ts": "b", "Lion.js": "l" },
        entries: { Bear: "Bear.ts", Lion: "Lion.js" },
        problems: {},
      },
      notes: [],
    });
  });

  it("names a file that is spelt nearly like a missing one, and does not grade it", async () => {
    const { sources } = await read({ "Bear.ts": "b", "Lions.ts": "l", "Wolf.ts": "w" });
    const absence = "Lion.ts was not found, but there is a Lions.ts.";
    expect(sources.entries).toEqual({ Bear: "Bear.ts" });
    expect(sources.problems).toEqual({ Lion: `${absence} If that is it, rename it.` });
  });

  it("says nothing of the folder when an upload has none", async () => {
    const folder = scratchFolder({ "Bear.ts": "b" });
    expect((await readFolder(folder, { files: ["src/Bear"], provided: [] })).notes).toEqual([]);
  });

  it("looks in nested folders and ignores clutter", async () => {
    const clutter = [
      "__MACOSX/._Bear.ts",
      "node_modules/x/Bear.ts",
      ".git/Bear.ts",
      ".gradebox/Bear.ts",
      "Bear.d.ts",
      "Bear.test.ts",
      "package.json",
    ];
    const { sources, notes } = await read({
      ...Object.fromEntries(clutter.map((path) => [path, "x"])),
      "hw1/hw1/src/Bear.ts": "b",
    });
    expect(sources.files).toEqual({ "hw1/hw1/src/Bear.ts": "b" });
    expect(notes).toEqual(["Used the files in hw1/hw1/src/."]);
  });

  it.each([
    "bear.TS",
    "Bear-1.ts",
    "Bear (2).ts",
    "Bear (2)-1.ts",
    "Bear-0c1f6a52-1b7e-4f0a-9a55-3d2f8e6b7c10.ts",
    "Bear.ts.txt",
    "jdoe_Bear.ts",
  ])("takes %s, with a note", async (name) => {
    const { sources, notes } = await read({ [name]: "b" });
    expect(sources.files).toEqual({ "Bear.ts": "b" });
    expect(notes).toEqual([`Read ${name} as Bear.ts.`]);
  });

  it.each([
    ["work/Bear.js", "Bear.ts", "// to do\r\n", "unchanged starter"],
    ["Bear-1.ts", "Bear.ts", "", "empty"],
    ["a/src/Bear.ts", "old version/Bear.ts", "x", "folder of copies"],
    ["src/Bear.js", "dist/Bear.js", "x", "build output"],
    ["Bear.ts", "Bear.js", "x", "TypeScript"],
    ["z/Bear.ts", "a/a/Bear.ts", "x", "nearer"],
    ["Bear.ts", "Bear (2).ts", "x", "name is the one"],
    ["Bear-10.ts", "Bear-2.ts", "x", "highest copy number"],
  ])("prefers %s to %s and says why", async (winner, loser, text, reason) => {
    const collected = await read({ [winner]: "real", [loser]: text });
    expect(bearOf(collected)).toBe("real");
    expect(collected.notes[0]).toContain(`Used ${winner} and not ${loser}`);
    expect(collected.notes[0]).toContain(reason);
  });

  it("prefers the folder that holds the rest of the work", async () => {
    expect(bearOf(await read({ "Bear.ts": "x", "hw/Bear.ts": "real", "hw/Lion.ts": "l" }))).toBe(
      "real",
    );
  });

  it("names a file in another language", async () => {
    const { sources } = await read({ "Bear.java": "", "src/lion-1.kt": "" });
    expect(sources.problems.Bear).toMatch(/Bear\.java is a Java file.*Bear\.ts/);
    expect(sources.problems.Lion).toMatch(/Kotlin/);
  });

  it.each([
    ["utf-8", true],
    ["utf-16le", true],
    ["windows-1252", false],
  ])("reads %s with CRLF", async (encoding, addBOM) => {
    const bytes = iconv.encode('// it’s\r\nconst shown = "§";\r\n', encoding, { addBOM });
    const collected = await read({ "Bear.ts": bytes });
    const said = addBOM ? [] : [expect.stringContaining("was read as Windows-1252")];
    expect(collected.notes).toEqual(said);
    expect(bearOf(collected)).toBe('// it’s\nconst shown = "§";\n');
  });

  it.skipIf(process.platform === "win32")("follows no link", async () => {
    const elsewhere = scratchFolder({ "Bear.ts": "b", "Lion.ts": "l" });
    const dir = scratchFolder();
    symlinkSync(join(elsewhere, "Bear.ts"), join(dir, "Bear.ts"));
    symlinkSync(elsewhere, join(dir, "src"));
    const { sources } = await readFolder(dir, wanted);
    expect(sources.files).toEqual({});
    expect(sources.problems.Bear).toContain("is a link");
  });

  it("refuses a path that is no folder", async () => {
    await expect(readFolder(join(scratchFolder(), "typo"), wanted)).rejects.toThrow(
      "There is no folder",
    );
  });
});

describe("what the instructor should see", () => {
  const collect = (files) =>
    collectSources(
      Object.entries({ "Lion.ts": "l", ...files }).map(([path, text]) => ({
        path,
        size: text.length,
        read: async () => Buffer.from(text),
      })),
      wanted,
    );
  const kindsOf = ({ concerns }) => [...new Set(concerns.map(({ kind }) => kind))];

  it.each([
    "solution/Bear-solution.ts",
    "Solutions/Bear.ts",
    "Bear.solution.ts",
    "model answers/src/Bear.js",
  ])("grades an untouched starter, and not the course's %s", async (path) => {
    const collected = await collect({ "Bear.ts": "// to do\n", [path]: "right" });
    expect(bearOf(collected)).toBe("// to do\n");
    expect(collected.concerns).toEqual([{ kind: "guess", text: expect.stringContaining(path) }]);
  });

  it("names a file in another language once, though it may stand for several graded files", async () => {
    const entry = { path: "Lion.java", size: 1, read: async () => Buffer.from("x") };
    const { concerns } = await collectSources([entry], {
      files: ["Bear", "Lion", "Wolf"],
      provided: [],
    });
    expect(concerns).toEqual([
      { kind: "language", text: expect.stringMatching(/Hand in Lion.ts.$/) },
    ]);
  });

  it.each(["my solution/Bear.ts", "jdoe_Bear.ts", "my-solution-Bear.ts"])(
    "prefers the student's own %s to an untouched starter",
    async (path) => {
      expect(bearOf(await collect({ "Bear.ts": "// to do\n", [path]: "real" }))).toBe("real");
    },
  );

  it.each([
    [{ "Bear.ts": "b" }, []],
    [{ "Bear-1.ts": "b", "notes.pdf": "", "plot.py": "" }, []],
    [{ "Bear.ts": "b", "dist/Bear.js": "c", "solution/Bear-solution.ts": "s" }, []],
    [{ "Bear.ts": "// to do\n", "work/Bear.ts": "b" }, []],
    [{ "a/Bear.ts": "a", "b/Bear.ts": "b" }, ["guess"]],
    [{ "Bear.ts": "a", "Bear (2).ts": "b" }, ["guess"]],
    [{ "jdoe_Bear.ts": "b" }, ["guess"]],
    [{ "solution/Bear.ts": "b" }, ["guess"]],
    [{ "notes.pdf": "" }, ["absent"]],
    [{ "Bear.ts": "x".repeat(300_000) }, ["absent"]],
    [{ "Bear.java": "" }, ["language"]],
    [{ "Main.py": "" }, ["language"]],
    [{ "Bear.ts": "// to do\n", "bear.py": "" }, ["language"]],
  ])("case %#", async (files, kinds) => {
    expect(kindsOf(await collect(files))).toEqual(kinds);
  });
});

describe("helper files", () => {
  it.each([
    ["./Util", ["util.ts"], "util.ts"],
    ["./util", ["util-1.ts"], "util.ts"],
    ["./util.js", ["util.ts", "util.js"], "util.ts"],
    ["./level-1", ["level-1.ts", "level-2.ts"], "level-1.ts"],
    ["./level-1", ["level-1-2.ts"], "level-1.ts"],
    ["./lib", ["lib/index.ts"], "lib/index.ts"],
    ["./lib/util", ["util.ts"], "util.ts"],
    ["../shared/util", ["util-1.ts"], "util.ts"],
    [".\\\\lib\\\\util", ["lib/util.ts"], "lib/util.ts"],
    ["./moves.json", ["moves.json", "moves.ts"], "moves.json"],
    ["./build/config", ["build/config.ts"], "build/config.ts"],
  ])("an import of %s among %j brings %s", async (specifier, names, path) => {
    const { sources } = await read({
      "Bear.ts": `import x from "${specifier}";`,
      ...Object.fromEntries(names.map((name) => [name, name])),
    });
    expect(Object.keys(sources.files)).toEqual(["Bear.ts", path]);
    expect(sources.files[path]).toBe(names[0]);
  });

  it("follows imports round a circle, and leaves out provided modules", async () => {
    const { sources } = await read({
      "Bear.ts": 'import "./a"; import "./Critter.js";',
      "a.ts": "require('./deep/b')",
      "deep/b.js": 'import "../a"; import "../Bear";',
      "critter.ts": "edited",
    });
    expect(Object.keys(sources.files)).toEqual(["Bear.ts", "a.ts", "deep/b.js"]);
  });
});

describe("limits", () => {
  it("leaves out only the file that is too large", async () => {
    const large = "x".repeat(300_000);
    const { sources } = await read({
      "Bear.ts": large,
      "Lion.ts": 'import "./table";',
      "table.ts": large,
    });
    expect(sources.entries).toEqual({ Lion: "Lion.ts" });
    expect(Object.keys(sources.problems)).toEqual(["Bear", "table.ts"]);
    expect(sources.problems.Bear).toBe(
      "Bear.ts is 293 KB, and a source file may be at most 256 KB.",
    );
  });

  it.each([
    [210, 1, 200],
    [10, 250_000, 9],
  ])("caps %i helpers of %i bytes", async (count, size, kept) => {
    const names = Array.from({ length: count }, (_, index) => `h${index}`);
    const { sources } = await read({
      "Bear.ts": names.map((name) => `import "./${name}";`).join(""),
      ...Object.fromEntries(names.map((name) => [`${name}.ts`, ";".repeat(size)])),
    });
    expect(Object.keys(sources.files)).toHaveLength(kept);
    expect(sources.problems[`${names.at(-1)}.ts`]).toContain("at most 200 source files and 2 MB");
  });
});

it("unpacks few of a flood of rival files", async () => {
  const names = Array.from({ length: 2000 }, (_, index) => `h${index}`);
  let reads = 0;
  const entry = (path, text) => ({
    path,
    size: text.length,
    read: async () => (reads++, Buffer.from(text)),
  });
  const entries = [
    entry("Bear.ts", names.map((name) => `import "./${name}";`).join("")),
    ...names.flatMap((name) => [entry(`${name}.ts`, "a"), entry(`${name}.js`, "b")]),
  ];
  const { sources, notes } = await collectSources(entries, wanted);
  expect([Object.keys(sources.files).length, notes.length]).toEqual([200, 100]);
  expect(reads).toBeLessThan(500);
});
