import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hashOf } from "../../src/base/hash.js";
import { pathInProject, projectOf, resolveImport } from "../../src/base/module-paths.js";
import { openClass } from "../../src/intake/class.js";
import { collectSources } from "../../src/intake/collect.js";
import { readFolder } from "../../src/intake/folder.js";
import { downloadOf, LAYOUTS, renamed, zipOf } from "../support/downloads.js";
import { scratchFolder } from "../support/folders.js";

const PICTURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]);
const MB = 1024 * 1024;

const OURS = {
  "package.json": "{}",
  "src/App.test.jsx": 'import "./App";',
  "support/helper.ts": "export const helper = 1;",
  "support/matchers/index.js": "export {};",
  "src/api.js": 'export const address = "http://localhost:3000/notes";\n',
  "src/extra.js": "// Put your helpers here.\n",
};
const STUBS = {
  "README.md": "# Notes",
  "index.html": '<script src="src/main.jsx"></script>',
  "src/main.jsx": 'import "./App";',
  "src/App.jsx": "export const App = () => null;",
  "src/app.css": "",
  "src/components/Note.jsx": "export const Note = () => null;",
};
const WORK = {
  ...STUBS,
  "src/App.jsx": 'import "./components/Note"; import "./lib/dates"; import "./app.css";',
  "src/app.css": "p { color: teal }",
  "src/components/Note.jsx": "export const Note = () => <p />;",
  "src/lib/dates.js": "export const today = 1;",
};
const app = {
  files: ["src/App"],
  provided: ["src/api", "src/extra"],
  starter: { ...OURS, ...STUBS },
  project: { students: Object.keys(STUBS), instructors: Object.keys(OURS) },
};

const PAGES = Object.fromEntries(
  ["alarm", "slides", "quotes"].flatMap((name) => [
    [`${name}/index.html`, `<title>All about ${name}</title>\n<script src="${name}.js"></script>`],
    [`${name}/style.css`, ""],
    [`${name}/${name}.js`, ""],
  ]),
);
const pages = {
  files: [],
  provided: [],
  starter: PAGES,
  project: {
    students: Object.keys(PAGES),
    instructors: ["package.json", ...["alarm", "slides"].map((one) => `${one}/${one}.test.js`)],
  },
};
const pageWork = (name) => ({
  [`${name}/index.html`]: `${PAGES[`${name}/index.html`]}\n<p>Done</p>`,
  [`${name}/style.css`]: `.${name} { margin: 0 }`,
  [`${name}/${name}.js`]: `start("${name}");`,
});

const inside = (folder, files) => renamed(files, (path) => folder + path);
const flat = (files) => renamed(files, (path) => path.split("/").at(-1));
const below = (folder, files) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => path.startsWith(folder)));
const stripped = (folder, files) =>
  renamed(below(folder, files), (one) => one.slice(folder.length));

function collect(files, wanted = app, { numbered = false } = {}) {
  const entries = Object.entries(files).map(([path, content], at) => ({
    path,
    size: content.size ?? Buffer.byteLength(content),
    upload: numbered ? at + 1 : undefined,
    read: async () => (content.size ? Buffer.alloc(content.size) : Buffer.from(content)),
  }));
  return collectSources(entries, wanted);
}

async function open(download, wanted = app) {
  const intake = await openClass(scratchFolder(download), wanted);
  const students = await Promise.all(
    intake.submissions.map(async (one) => ({ ...one, ...(await one.read()) })),
  );
  await intake.close();
  return { ...intake, students, ids: students.map(({ id }) => id) };
}

const kindsOf = ({ concerns }) => concerns.map(({ kind }) => kind);

describe("what is taken", () => {
  test("every file of the student's, by its path in the project", async () => {
    const { sources, notes, concerns } = await collect({ ...OURS, ...WORK, "logo.png": PICTURE });
    expect(sources).toEqual({
      isProject: true,
      files: WORK,
      binaries: { "logo.png": PICTURE.toString("base64") },
      entries: { "src/App": "src/App.jsx" },
      problems: {},
    });
    expect([notes, concerns]).toEqual([[], []]);
  });

  test.each(["src/App.js", "src/App.tsx", "src/App.vue", "src/App/index.jsx"])(
    "the module may be %s",
    async (path) => {
      const { sources, concerns } = await collect({ [path]: "work" });
      expect([sources.entries, concerns]).toEqual([{ "src/App": path }, []]);
      expect(pathInProject(path, sources.entries)).toBe(path);
    },
  );

  test.each(["src/App.jsx", "index", "index.html"])("a module may be named %s", async (name) => {
    const { sources } = await collect(WORK, { ...app, files: [name] });
    expect(sources.entries).toEqual({ [name]: name === "index" ? "index.html" : name });
  });

  test("names that differ only in case are two files, to an import too", async () => {
    const files = { "Double.js": "class", "double.js": 'require("./Double")' };
    const project = { students: ["double.js"], instructors: [] };
    const wanted = { files: ["double"], provided: [], project };
    const { sources, concerns } = await collect(files, wanted);
    expect([sources.files, sources.entries, concerns]).toEqual([
      files,
      { double: "double.js" },
      [],
    ]);
    expect(resolveImport("./Double", "double.js", projectOf(wanted, sources))).toEqual({
      kind: "file",
      path: "Double.js",
    });
  });

  test("an import in the wrong case works as it did on the student's machine", async () => {
    const { sources } = await collect({ ...WORK, "src/App.jsx": 'import "./lib/Dates";' });
    expect(sources.files["src/lib/Dates.js"]).toBe(WORK["src/lib/dates.js"]);
  });

  test("code is decoded, and data keeps its bytes", async () => {
    const latin = Buffer.from("caf\xe9,1\r\n", "latin1");
    const { sources } = await collect({
      "src/App.jsx": Buffer.from("\ufeffone\r\ntwo", "utf16le"),
      "rows.csv": "\ufeffa,b\r\n",
      "old.csv": latin,
    });
    expect(sources.files).toEqual({ "src/App.jsx": "one\ntwo", "rows.csv": "\ufeffa,b\r\n" });
    expect(sources.binaries).toEqual({ "old.csv": latin.toString("base64") });
  });

  test("a binary file that equals the starter's is not stored", async () => {
    const hash = hashOf(PICTURE.toString("base64"));
    const project = { ...app.project, starterHashes: { "a.png": hash, "b.png": hash } };
    const files = { ...WORK, "a.png": PICTURE, "b.png": PICTURE.subarray(1) };
    const { sources } = await collect(files, { ...app, project });
    expect(Object.keys(sources.binaries)).toEqual(["b.png"]);
  });
});

describe("what is left out", () => {
  test.each([
    "src/App.test.jsx",
    "src/mine.spec.js",
    "src/mine_test.js",
    "tests/setup.js",
    "jest.config.js",
    "src/package.json",
    "src/tsconfig.json",
    "__mocks__/react.js",
    "src/__snapshots__/App.test.jsx.snap",
    "src/Node_Modules/react/index.js",
    "src/.cache/x.js",
    "dist/main.js",
    "coverage/index.html",
    "support/helper.js",
    "support/helper.web.js",
    "support/helper.json",
    "support/helper",
    "support/helper/index.js",
    "support/helper.ts/index.js",
    "Support/Helper.TS",
    "support/matchers.js",
    "support/matchers/index.mjs",
    "support",
    "src/API.js",
    `${"long".repeat(70)}.js`,
  ])("%s", async (path) => {
    const { sources } = await collect({ ...WORK, [path]: "mine" });
    expect(sources.files).toEqual(WORK);
  });

  test("an import brings in nothing that steers the runner, and the loss is told", async () => {
    const theirs = { "__mocks__/fs.js": "", "src/fixtures/rows.js": "", "src/package.json": "{}" };
    const text = 'import "../__mocks__/fs"; import "./fixtures/rows"; import "./package.json";';
    const read = await collect({ ...theirs, "src/App.jsx": text });
    expect(Object.keys(read.sources.files)).toEqual(["src/App.jsx"]);
    expect(kindsOf(read)).toEqual(["left-out", "left-out", "left-out"]);
  });

  test("the loss of an imported file that would shadow one of ours is told", async () => {
    const files = { ...OURS, "src/App.jsx": 'import "../support/helper";' };
    expect((await collect(files)).concerns).toEqual([]);
    expect((await collect({ ...files, "support/helper.js": "mine" })).concerns).toEqual([
      { kind: "left-out", text: expect.stringContaining("src/App.jsx uses support/helper.js") },
    ]);
  });

  test("a folder named build is kept if the code imports it, or the solution has it", async () => {
    const files = { "src/App.jsx": 'import "./build/tree";', "src/build/tree.js": "" };
    expect((await collect(files)).sources.files).toEqual(files);
    const project = { ...app.project, students: ["src/App.jsx", "dist/index.html"] };
    const built = { "src/App.jsx": "", "dist/mine.css": "" };
    expect((await collect(built, { ...app, project })).sources.files).toEqual(built);
  });

  test("a student's graded tests come with their helpers, and no other tests do", async () => {
    const own = {
      "test/own.test.js": 'import "./make"; import "../__mocks__/fs";',
      "test/make.js": 'readFileSync("test/rows.txt")',
      "test/rows.txt": "1",
    };
    const files = { ...WORK, ...own, "test/other.test.js": "", "__mocks__/fs.js": "" };
    const project = { ...app.project, students: [...app.project.students, "test/own.test.js"] };
    const { sources } = await collect(files, { ...app, files: ["test/own.test"], project });
    expect(sources.files).toEqual({ ...WORK, ...own });
  });

  test.skipIf(process.platform === "win32")("a link is not followed", async () => {
    const secret = scratchFolder({ "App.jsx": "secret" });
    const folder = scratchFolder({ "src/main.jsx": "" });
    symlinkSync(join(secret, "App.jsx"), join(folder, "src/App.jsx"));
    symlinkSync(secret, join(folder, "src/more"));
    const { sources } = await readFolder(folder, app);
    expect([sources.files, sources.entries]).toEqual([{ "src/main.jsx": "" }, {}]);
    expect(sources.problems["src/App"]).toContain("is a link");
  });

  test("the page that check writes is no part of the work", async () => {
    const folder = scratchFolder({ ...WORK, "feedback.html": "<p>" });
    const { sources } = await readFolder(folder, app, [join(folder, "feedback.html")]);
    expect(sources.files).toEqual(WORK);
  });

  test("a file over the limit is told to the student and the instructor", async () => {
    const read = await collect({ ...WORK, "demo.mp4": { size: 26 * MB } });
    const text = "demo.mp4 was left out, because it is 26 MB and a file may be at most 25 MB.";
    expect(read.sources).toMatchObject({ files: WORK, problems: { "demo.mp4": text } });
    expect([read.notes, read.concerns]).toEqual([[text], [{ kind: "left-out", text }]]);
  });

  test("thousands of spare files do not crowd out the work", async () => {
    const spare = Array.from({ length: 5100 }, (_, n) => [`icons/${n}.svg`, "x"]);
    const { sources } = await collect({ ...Object.fromEntries(spare), ...WORK });
    expect(sources.files).toMatchObject(WORK);
    expect(Object.keys(sources.problems)).toHaveLength(107);
  });
});

describe("the project's root", () => {
  const whole = { ...OURS, ...WORK };
  const other = { ...whole, "src/App.jsx": "other" };

  test.each([
    ["in folders", inside("hw/notes-main/", whole), []],
    ["beside the starter", { ...inside("a/", app.starter), ...inside("b/", WORK) }, []],
    ["beside a backup", { ...inside("backup/", other), ...inside("hw/", WORK) }, ["guess"]],
    ["around a backup", { ...inside("old copy/", other), ...whole }, ["guess"]],
    ["around a solution", { ...inside("solution/", other), ...WORK }, ["guess"]],
    ["around its build", { ...inside("dist/", other), ...whole }, []],
    [
      "in a repository",
      { "index.html": "", "week1/src/main.jsx": "x", ...inside("week2/", whole) },
      [],
    ],
  ])("%s", async (_, files, kinds) => {
    const read = await collect(files);
    expect([read.sources.files, kindsOf(read)]).toEqual([WORK, kinds]);
  });

  test("a solution does not stand in for an untouched starter", async () => {
    const { sources } = await collect({ ...app.starter, ...inside("solution/", whole) });
    expect(sources.files).toEqual(STUBS);
  });

  test.each(["src/", "", "my work/", "SRC/"])("only src, handed in as '%s'", async (folder) => {
    const read = await collect(inside(folder, stripped("src/", WORK)));
    expect([read.sources.files, read.concerns]).toEqual([below("src/", WORK), []]);
  });

  test("a graded file in another folder is taken, with what it imports", async () => {
    const files = { ...OURS, "src/main.jsx": "", "src/app.css": "", "index.html": "" };
    const moved = { "src/ui/App.jsx": 'import "./List";', "src/ui/List.jsx": "list" };
    const read = await collect({ ...files, ...moved });
    expect(read.sources.files).toMatchObject({
      "src/App.jsx": moved["src/ui/App.jsx"],
      "src/List.jsx": "list",
    });
  });

  test.each(["slides/", "ada/slides/", "mine/", ""])("one exercise, as '%s'", async (folder) => {
    const read = await collect(inside(folder, flat(pageWork("slides"))), pages);
    expect([read.sources.files, read.concerns]).toEqual([pageWork("slides"), []]);
  });

  test("another exercise of the repository does not stand in for an untouched one", async () => {
    const starter = stripped("alarm/", PAGES);
    const project = { students: Object.keys(starter), instructors: ["alarm.test.js"] };
    const tests = { "alarm/alarm.test.js": "", "slides/slides.test.js": "" };
    const files = { ...PAGES, ...tests, ...pageWork("slides") };
    delete files["quotes/index.html"];
    const read = await collect(files, { ...pages, starter, project });
    expect([read.sources.files, read.concerns]).toEqual([starter, []]);
  });

  test("a zip for each exercise", async () => {
    const { students } = await open(
      {
        "ada/one.zip": zipOf(pageWork("alarm")),
        "ada/quotes.zip": zipOf(flat(pageWork("quotes"))),
        "bob/alarm.js": "",
      },
      pages,
    );
    expect(students[0].sources.files).toEqual({ ...pageWork("alarm"), ...pageWork("quotes") });
  });

  test("thirty exercises with files of one name stay apart", async () => {
    const paths = Array.from({ length: 30 }, (_, n) => `ex${n}/src/index.js`);
    const files = paths.map((path) => path.replace(".js", ""));
    const wanted = { files, provided: [], project: { students: paths, instructors: [] } };
    const work = Object.fromEntries(paths.slice(3, 20).map((path) => [path, `// ${path}`]));
    const { sources } = await collect(inside("repo/", work), wanted);
    expect(sources.files).toEqual(work);
    expect(Object.values(sources.entries)).toEqual(Object.keys(work));

    const unclear = await collect({ "src/index.js": "work" }, wanted);
    expect(unclear.sources.files).toEqual({});
    expect(unclear.notes.join()).toContain("src/index.js could be any of ex0/src/index.js");
  });
});

describe("flat uploads", () => {
  test("files go where their names or the imports say", async () => {
    const read = await collect(flat({ ...OURS, ...WORK }));
    expect([read.sources.files, read.concerns, read.edited]).toEqual([WORK, [], undefined]);
    expect(read.notes).toContain("Read dates.js as src/lib/dates.js.");
  });

  test("near misses, and the latest upload of each", async () => {
    const files = {
      "App.jsx": "first try",
      "dates.js": "first try",
      "App-1.jsx": WORK["src/App.jsx"],
      "dates-1.js": WORK["src/lib/dates.js"],
      "Index.HTML": WORK["index.html"],
      "Note.jsx.txt": WORK["src/components/Note.jsx"],
    };
    const read = await collect(files, app, { numbered: true });
    expect(Object.keys(read.sources.files)).toHaveLength(4);
    expect(WORK).toMatchObject(read.sources.files);
    expect(read.notes).toContain("Used App-1.jsx and not App.jsx, because it was uploaded later.");
    expect(read.concerns).toEqual([]);
  });

  test("a longer name is a guess, and never replaces the file itself", async () => {
    const guessed = await collect({ "jdoe_App.jsx": "work" });
    expect([guessed.sources.files, kindsOf(guessed)]).toEqual([
      { "src/App.jsx": "work" },
      ["guess"],
    ]);
    const { sources } = await collect({ "App.jsx": STUBS["src/App.jsx"], "App-bar.jsx": "bar" });
    expect(sources.files["src/App.jsx"]).toBe(STUBS["src/App.jsx"]);
  });

  test("pages, style sheets and readers find their own files", async () => {
    const { sources } = await collect({
      "index.html": '<link href="css/mine.css">',
      "mine.css": "p { background: url(../img/sky.png) }",
      "sky.png": PICTURE,
      "App.jsx": 'readFileSync("data/words.txt"); import "./store";',
      "words.txt": "",
      "index.js": "",
    });
    expect(Object.keys({ ...sources.files, ...sources.binaries }).sort()).toEqual([
      "css/mine.css",
      "data/words.txt",
      "img/sky.png",
      "index.html",
      "src/App.jsx",
      "src/store/index.js",
    ]);
  });

  test("namesakes are told apart by the starter's text, or not at all", async () => {
    const [alarm, slides] = [pageWork("alarm"), pageWork("slides")];
    const files = {
      ...{ "alarm.js": alarm["alarm/alarm.js"], "slides.js": slides["slides/slides.js"] },
      ...{ "index.html": slides["slides/index.html"], "index-1.html": alarm["alarm/index.html"] },
      "style.css": "p {}",
    };
    const read = await collect(files, pages, { numbered: true });
    expect(Object.keys(read.sources.files)).toHaveLength(4);
    expect({ ...alarm, ...slides }).toMatchObject(read.sources.files);
    expect(read.sources.problems["style.css"]).toContain("alarm/style.css, slides/style.css");
    expect(kindsOf(read)).toEqual(["guess", "guess", "guess"]);
  });

  test("two imported files of one name are not taken for two uploads of one", async () => {
    const routes = 'import "../models/users";';
    const files = {
      "App.jsx": 'import "./routes/users";',
      "users.js": routes,
      "users-1.js": "model",
    };
    const read = await collect(files, app, { numbered: true });
    expect(read.sources.files).toMatchObject({
      "src/routes/users.js": routes,
      "src/models/users.js": "model",
    });
    expect(kindsOf(read)).toEqual(["guess"]);
  });

  test("files that import each other from ever deeper folders come to an end", async () => {
    const files = { "App.jsx": 'import "./x/b"; import "./y/b";', "b.js": 'import "./z/App";' };
    expect(Object.keys((await collect(files)).sources.files)).toHaveLength(8);
  });

  test("a file that was uploaded after a zip replaces the one in it", async () => {
    const { students } = await open({
      "ada_1_7001_notes.zip": zipOf({ ...OURS, ...WORK }),
      "ada_1_7002_Note.jsx": "mended",
      "ada_1_7003_dates.js": "mended too",
    });
    expect(students[0].sources.files).toEqual({
      ...WORK,
      "src/components/Note.jsx": "mended",
      "src/lib/dates.js": "mended too",
    });
  });
});

describe("edits to provided files", () => {
  test.each([
    ["src/api.js", OURS["src/api.js"].replace("3000", "4000"), ["src/api.js"]],
    [
      "src/api.js",
      "// Mine\r\nexport const address =\r\n  'http://localhost:3000/notes'",
      undefined,
    ],
    ["src/extra.js", "export const twice = 2;", ["src/extra.js"]],
    ["src/extra.ts", "export const twice = 2;", ["src/extra.js"]],
    ["src/extra.js", "", undefined],
    ["src/App.test.jsx", "edited", undefined],
  ])("%s as %j", async (path, text, edited) => {
    for (const arrange of [(files) => inside("hw/", files), flat])
      expect((await collect(arrange({ ...WORK, [path]: text }))).edited).toEqual(edited);
  });

  test("a .env reaches the code, and no other dot-file does", async () => {
    const own = { ...WORK, ".env": "VITE_PORT=3001\n" };
    for (const arrange of [(files) => inside("hw/", files), flat]) {
      const read = await collect(arrange({ ...own, ".babelrc": "{}" }));
      expect(read.sources.files).toEqual(own);
    }
    const work = { ...inside("ada/", own), ...inside("bob/", own), ".env": "TOKEN=1" };
    const { ids, strayWork } = await open(work);
    expect([ids, strayWork]).toEqual([["ada", "bob"], []]);
  });

  test("an unfinished file of the starter's stands in with a note", async () => {
    const { "src/components/Note.jsx": note, "index.html": page, ...rest } = WORK;
    const starterHashes = { "src/components/Note.jsx": "", "index.html": "" };
    const project = { ...app.project, starterHashes, finished: ["index.html"] };
    expect((await collect(rest, { ...app, project })).notes).toEqual([
      "Used the starter's src/components/Note.jsx, which was not handed in.",
    ]);
  });

  test("an edit is seen in a file that is imported with its extension", async () => {
    const own = { "src/App.jsx": 'import "./extra.js";' };
    const files = { ...own, "src/extra.js": "export const twice = 2;" };
    for (const read of [await collect(files), await collect(flat(files))])
      expect([read.sources.files, read.edited]).toEqual([own, ["src/extra.js"]]);
  });

  test("a namesake in another folder is the student's own", async () => {
    const files = { "src/App.jsx": 'import "./lib/api";', "src/lib/api.js": "mine" };
    for (const read of [await collect(files), await collect(flat(files))])
      expect([read.sources.files, read.edited]).toEqual([files, undefined]);
  });
});

describe("downloads", () => {
  test.each(Object.keys(LAYOUTS))("%s", async (layout) => {
    const work = [flat(pageWork("alarm")), flat(pageWork("slides")), { "essay.pdf": "" }];
    const { students } = await open(downloadOf(layout, work), pages);
    expect(students.map(({ status }) => status)).toEqual(["read", "read", "missing"]);
    expect(students[1].sources.files).toEqual(pageWork("slides"));
  });

  test("one project is one submission, and a wrapped class is a class", async () => {
    const work = { ...pageWork("alarm"), ...pageWork("slides") };
    expect((await open(work, pages)).ids).toHaveLength(1);
    expect((await open({ ...WORK, ...inside("solution/", WORK) })).ids).toHaveLength(1);
    const repository = { "week1/index.html": "", ...inside("week2/", work) };
    expect((await open(inside("ada/", repository), pages)).ids).toEqual(["ada"]);
    const wrapped = inside("hw/", { ...inside("ada/", work), ...inside("bob/", work) });
    expect((await open(wrapped, pages)).ids).toEqual(["ada", "bob"]);
  });

  test("a stray page may be somebody's work", async () => {
    const work = { ...inside("ada/", pageWork("alarm")), ...inside("bob/", pageWork("alarm")) };
    const { ids, strayWork } = await open({ ...work, "cy_index.html": "", "notes.txt": "" }, pages);
    expect([ids, strayWork]).toEqual([["ada", "bob"], ["cy_index.html"]]);
  });

  test("work in another language is told apart from no work", async () => {
    const { students } = await open({ "ada/alarm.py": "pass", "bob/alarm.js": "go();" }, pages);
    expect(students[0].concerns).toEqual([
      { kind: "language", text: expect.stringContaining("Hand in alarm/alarm.js.") },
    ]);
    expect(students[0].status).toBe("read");
    expect((await collect({ ...WORK, "tools/seed.py": "pass" })).concerns).toEqual([]);
  });

  test("a stamp follows any file of the project", async () => {
    const stampOf = async (text) => {
      const { students } = await open({ "ada/src/App.jsx": "", "ada/src/app.css": text });
      return students[0].stamp();
    };
    expect(await stampOf("a")).toBe(await stampOf("a"));
    expect(await stampOf("a")).not.toBe(await stampOf("b"));
  });

  describe("attempts", () => {
    const attempts = async (...all) => {
      const named = all.map((files, day) =>
        inside(`HW_ada_attempt_2026-10-0${day + 1}-10-00-00_`, files),
      );
      return (await open(Object.assign({}, ...named))).students[0];
    };
    const first = { "v1.zip": zipOf(inside("v1/", { ...OURS, ...WORK })) };

    test.each(["src/App.jsx", "src/lib/dates.js"])(
      "a later %s replaces only that",
      async (path) => {
        const read = await attempts(first, flat({ [path]: "mended" }));
        expect(read.sources.files).toEqual({ ...WORK, [path]: "mended" });
        expect([read.concerns, read.skipped]).toEqual([[], undefined]);
      },
    );

    test("a whole project replaces all of an earlier one", async () => {
      const files = { "src/App.jsx": "anew" };
      const read = await attempts(first, { "v2.zip": zipOf({ ...OURS, ...files }) });
      expect(read.sources.files).toEqual(files);
    });

    test("an attempt with no code is passed over", async () => {
      const read = await attempts(first, { "sorry.txt": "It is late." });
      expect([read.sources.files, read.skipped]).toEqual([WORK, 1]);
    });
  });
});
