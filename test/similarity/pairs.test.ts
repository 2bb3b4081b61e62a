import { transformSync } from "esbuild";
import { describe, expect, it } from "vitest";
import { fingerprint } from "../../src/similarity/fingerprint.js";
import { findPairs } from "../../src/similarity/pairs.js";
import { modulesOfPart } from "../../src/similarity/parts.js";
import { disguise, wolves } from "./wolves.js";

function author(id, files, kind = "student") {
  const graded = Object.keys(files).filter((path) => /^[A-Z]/.test(path));
  const entries = Object.fromEntries(graded.map((path) => [path.replace(".ts", ""), path]));
  return { id, name: id, kind, sources: { files, entries, problems: {} } };
}
const wolfClass = wolves.map((text, at) => author(`w${at}`, { "Wolf.ts": text }));
const pairsIn = (authors, starter = {}) => findPairs(authors, ["Wolf", "Tiger"], starter).pairs;
const named = (pairs) => pairs.map(({ a, b }) => `${a.id} ${b.id}`);
const copies = (count, text) =>
  Array.from({ length: count }, (_, at) => author(`c${at}`, { "Wolf.ts": disguise(text, at) }));

describe("among sixty Wolves", () => {
  it("finds no pair when nobody copied", () => {
    expect(wolves).toHaveLength(60);
    expect(findPairs(wolfClass, ["Wolf"], {})).toEqual({ pairs: [], unparsed: [] });
  });

  it.each([...Array(process.env.GRADEBOX_THOROUGH ? 12 : 3).keys()])(
    "lists just the five disguised copies, set %i",
    (set) => {
      const originals = [0, 1, 2, 3, 4].map((step) => set + 12 * step);
      const planted = originals.map((at) =>
        author(`c${at}`, { "Wolf.ts": disguise(wolves[at], at) }),
      );
      expect(named(pairsIn([...wolfClass, ...planted])).sort()).toEqual(
        originals.map((at) => `w${at} c${at}`).sort(),
      );
    },
  );

  it("finds nearly all copies that also have new numbers and idle code", () => {
    const planted = wolves.map((text, at) =>
      author(`c${at}`, { "Wolf.ts": disguise(text, at, true) }),
    );
    const found = [0, 10, 20, 30, 40, 50].flatMap((from) =>
      named(pairsIn([...wolfClass, ...planted.slice(from, from + 10)])),
    );
    expect(found.filter((pair) => !/^w(\d+) c\1$/.test(pair))).toEqual([]);
    expect(found.length).toBeGreaterThanOrEqual(57);
  });

  const withoutMiddle = (mark) => (text) => {
    const at = text.indexOf(mark, text.length / 2);
    return text.slice(0, at) + text.slice(at + 1);
  };
  it.each([
    [
      "are minified",
      (text) => transformSync(text, { loader: "ts", format: "esm", minify: true }).code,
    ],
    ["lack a closing brace", withoutMiddle("}")],
    ["lack a closing bracket", withoutMiddle(")")],
    ["have a line of Java", (text) => text.replace("return", "int x = = 5;\nreturn")],
  ])("finds copies that %s", (_, change) => {
    const originals = [3, 6, 14, 20, 31, 42];
    const planted = originals.map((at) => author(`c${at}`, { "Wolf.ts": change(wolves[at]) }));
    expect(named(pairsIn([...wolfClass, ...planted])).sort()).toEqual(
      originals.map((at) => `w${at} c${at}`).sort(),
    );
  });

  it("finds every pair in a ring of six", () => {
    expect(pairsIn([...wolfClass, ...copies(5, wolves[14])])).toHaveLength(15);
  });

  it("is not drowned by a small file that has few right answers", () => {
    const tigers = [11, 17, 18, 22, 27, 37, 45, 53, 56];
    const withTiger = (id, wolf, at) =>
      author(id, { "Wolf.ts": wolf, "Tiger.ts": wolves[tigers[Math.floor(Math.sqrt(at))]] });
    const everyone = [
      ...wolves.map((text, at) => withTiger(`w${at}`, text, at + 9)),
      withTiger("c", disguise(wolves[6], 1), 70),
    ];
    expect(named(pairsIn(everyone))).toEqual(["w6 c"]);
  });
});

it("finds a whole copy in a class whose files are all made of the same few parts", () => {
  const parts = wolves.flatMap((text) => text.match(/^ {2}getMove.*\{\n[^]*?^ {2}}\n/m) ?? []);
  const texts = Array.from({ length: 49 }, (_, at) => {
    const [row, column] = [Math.floor(at / 7), at % 7];
    return `class Wolf {\n${parts[row]}${parts[7 + column]}${parts[14 + ((row + column) % 7)]}}`;
  });
  const everyone = texts.map((text, at) => author(`w${at}`, { "Wolf.ts": text }));
  expect(named(pairsIn([...everyone, ...copies(1, texts[30])]))).toEqual(["w30 c0"]);
});

it("ignores what most of the class shares", () => {
  expect(pairsIn([...wolfClass.slice(0, 4), ...copies(8, wolves[14])])).toEqual([]);
});

it("ignores starter files and the handout's samples", () => {
  const twins = copies(2, wolves[14]);
  expect(pairsIn(twins)).toHaveLength(1);
  expect(pairsIn(twins, { "Wolf.ts": wolves[14] })).toEqual([]);
  expect(pairsIn(twins, { "README.md": `Try:\n\n\`\`\`ts\n${wolves[14]}\`\`\`\n` })).toEqual([]);
});

it("compares students with published code, and not that with itself", () => {
  const published = ["one", "two"].map((id) => author(id, { "Wolf.ts": wolves[14] }, "published"));
  expect(named(pairsIn([...published, ...wolfClass]))).toEqual(["w14 one", "w14 two"]);
});

it("follows code into a helper file, and shows the matching lines", () => {
  const hider = author("hider", {
    "Wolf.ts": 'export { Wolf } from "./lib/brain.js";',
    "lib/brain.ts": disguise(wolves[6], 1),
  });
  const [pair] = pairsIn([...wolfClass, hider]);
  const [left, right] = pair.modules[0].passages()[0];
  expect(left).toMatchObject({
    path: "Wolf.ts",
    firstLine: 14,
    text: expect.stringMatching(/^ {2}getMove/),
  });
  expect(left.marked).toEqual(expect.arrayContaining([16, 17, 18]));
  expect(right).toMatchObject({ path: "lib/brain.ts", text: expect.stringContaining("getMove") });
});

it("names the files it cannot parse, and compares the rest", () => {
  const broken = ["class {{{", `${"[".repeat(100_000)}`].map((text, at) =>
    author(`b${at}`, { "Tiger.ts": text, "Wolf.ts": wolves[14] }),
  );
  const { pairs, unparsed } = findPairs(broken, ["Wolf", "Tiger"], {});
  expect(unparsed.map(({ path }) => path)).toEqual(["Tiger.ts", "Tiger.ts"]);
  expect(named(pairs)).toEqual(["b0 b1"]);
});

it("shows a file with a slip as the student wrote it", () => {
  const slipped = wolves[6].replace("export class Wolf {", "const early = Math.abs(1;\n$&");
  const [pair] = pairsIn([...wolfClass, author("c", { "Wolf.ts": slipped })]);
  const [left, right] = pair.modules[0].passages()[0];
  expect([right.text, right.firstLine]).toEqual([left.text, left.firstLine + 1]);
});

it("is not misled by short names that mean different things in two files", () => {
  const hashesOf = (main, helper) =>
    [...fingerprint(author("a", { "A.ts": main, "h.ts": helper }).sources).modules.values()]
      .flat()
      .flatMap(({ hashes }) => [...hashes]);
  expect(
    hashesOf(
      'import{UP as e}from"./given";import{pick as t}from"./h";export function n(n){return t([e,n,e].map(e=>e+n))}',
      'import{DOWN as t}from"./given";function e(e){return e[0]??[t,e]}export{e as pick}',
    ),
  ).toEqual(
    hashesOf(
      'import { UP } from "./given"; import { pick } from "./h"; export function go(way) { return pick([UP, way, UP].map((each) => each + way)); }',
      'import { DOWN } from "./given"; export function pick(list) { return list[0] ?? [DOWN, list]; }',
    ),
  );
});

describe("fingerprints", () => {
  const hashesOf = (text) =>
    fingerprint(author("a", { "A.ts": text }).sources)
      .modules.get("A")
      .flatMap(({ hashes }) => [...hashes]);

  it.each([
    [
      "function f(a: number): number { return (a as any)! * 2 + a; }",
      "function g(b) { return ((b * 2) + b) }",
    ],
    ["function f(a) { if (a == 1) { a++; } }", "function f(a) { if (1 === a) a = a + 1 }"],
    [
      "function f(a, b) { if (a > b) { return 'x'; } else { return b; } }",
      'function f(a, b) { if (b < a) return "x"; return b; }',
    ],
    [
      "function f(a) { console.log(a); for (let i = 0; i < a; i += 1) a -= i; }",
      "function f(a) { for (var k = 0; k < a; ++k) a = a - k; }",
    ],
    [
      'import { UP as U } from "./x"; function f(a) { return [U, a, U]; }',
      'import * as x from "./x"; function f(a) { return [x.UP, a, x.UP]; }',
    ],
    [
      "class A { #n; f(a) { return this.#n + a * this.#n; } }",
      "let n; function f(a) { return n + a * n; }",
    ],
    [
      "function f(a) { while (true) { if (a.b !== undefined) continue; a.c(); a.d = false; } }",
      "function f(a) { for (;;) void 0 === a.b && (a.c(), a.d = !1) }",
    ],
    [
      "function f(a) { if (a.b) return a.c * 2; a.d(); return a; }",
      "function f(a) { return a.b ? 2 * a.c : (a.d(), a) }",
    ],
  ])("are the same for %s and %s", (one, other) => {
    expect(hashesOf(one)).not.toEqual([]);
    expect(hashesOf(one)).toEqual(hashesOf(other));
  });

  it("differ when variables are used differently", () => {
    expect(hashesOf("function f(a, b) { return a - b; }")).not.toEqual(
      hashesOf("function f(a, b) { return b - a; }"),
    );
  });
});

it("finds the files that hold a part", () => {
  const starter = {
    "Move.ts": 'import { pack } from "./Pack";\nexport function move() {\n',
    "Pack.ts": "export function pack<T>(\n",
    "Init.ts": "  next(board) {\n",
  };
  const modules = ["Move", "Pack", "Init"];
  const found = ["Pack strength", "pack", "next", "style"].map((part) =>
    modulesOfPart(part, modules, starter),
  );
  expect(found).toEqual([["Pack"], ["Pack"], ["Init"], modules]);
});
