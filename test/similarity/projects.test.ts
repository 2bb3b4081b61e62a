import { format } from "prettier";
import { describe, expect, it } from "vitest";
import { findPairs } from "../../src/similarity/pairs.js";
import { parseProgram } from "../../src/similarity/syntax.js";
import {
  APPS,
  COMPONENT,
  PAGE,
  projectWith,
  renaming,
  STARTER,
  STYLES,
} from "../support/web-work.js";

const author = (id, files) => ({ id, name: id, kind: "student", sources: projectWith(files) });
const honest = APPS.map((text, at) => author(`s${at}`, { "src/App.jsx": text }));
const compare = (authors, starter = STARTER, parts) =>
  findPairs(authors, ["src/App"], starter, parts);
const sharesOf = ({ pairs }) =>
  pairs.map(({ a, b, modules }) => [
    `${a.id} ${b.id}`,
    Object.fromEntries(modules.map(({ module, share }) => [module, Number(share.toFixed(2))])),
  ]);
const between = (one, other) =>
  sharesOf(compare([...honest.slice(1), author("a", one), author("b", other)]));
const rewrapped = (text, filepath) => format(text, { filepath, printWidth: 30, singleQuote: true });

describe("whole projects", () => {
  it("finds no pair among students who share only the starter", () => {
    expect(compare(honest)).toEqual({ pairs: [], unparsed: [], libraries: [] });
  });

  it("sees through new names, layout and order in JSX", async () => {
    const names = { Row: "Line", item: "thing", onToggle: "flip", draft: "typed", bought: "got" };
    const copy = renaming(APPS[0], names)
      .replace('value={typed} placeholder="Milk"', 'placeholder="Milk" value={typed}')
      .replace("<ul>", "<ul>{/* mine */}");
    const theirs = { "src/App.jsx": await rewrapped(copy, "a.jsx") };
    expect(between({ "src/App.jsx": APPS[0] }, theirs)).toEqual([["a b", { "src/App": 1 }]]);
  });

  it("compares a TSX file that no graded module imports with a .js file that has JSX", () => {
    const typed = APPS[0].replace("useState([])", "useState<Item[]>([])");
    expect(between({ "src/Spare.js": APPS[0] }, { "lib/Other.tsx": typed })).toEqual([
      ["a b", { scripts: 1 }],
    ]);
  });

  it("reads past a slip in JSX, and still reads a cast beside a closing tag", () => {
    const broken = APPS[0].replace("preventDefault()", "preventDefault(");
    expect(between({ "src/App.jsx": APPS[0] }, { "src/App.jsx": broken })).toHaveLength(1);
    expect(parseProgram('const a = <string>b + "</p>";').body).toHaveLength(1);
  });

  it("sees through new names, order and place in CSS", () => {
    const copy = renaming(STYLES, { row: "line", done: "got" })
      .replace("display: flex;\n  gap: 0.75rem;", "/* mine */ gap: .75rem; display: flex;")
      .replace(/\s*\n\s*/g, "");
    expect(between({ "src/mine.css": STYLES }, { "x.html": `<style>${copy}</style>` })).toEqual([
      ["a b", { CSS: 1 }],
    ]);
  });

  it("sees through new names, layout and order in a page, and reads its script", async () => {
    const copy = renaming(PAGE, { links: "bar", story: "tale", field: "box" })
      .replace('src="cart.png" alt="A cart"', "alt='A cart' SRC=cart.png")
      .replace("<h1>", "<!-- <b>mine</b> --><h1>");
    const theirs = { "us.html": await rewrapped(copy, "a.html") };
    expect(between({ "about.html": PAGE }, theirs)).toEqual([["a b", { HTML: 1, scripts: 1 }]]);
  });

  it("sees through new names in a Vue component", () => {
    const copy = renaming(COMPONENT, { prices: "costs", total: "owed", PriceTag: "CostLabel" });
    const [[, shares]] = between({ "src/Bill.vue": COMPONENT }, { "src/Sum.vue": copy });
    expect(shares).toMatchObject({ HTML: 1, scripts: 1 });
  });

  it("takes off the starter's markup and styles in files that were edited", () => {
    const starter = { ...STARTER, "about.html": PAGE, "src/app.css": STYLES };
    const edited = (id) =>
      author(id, { "about.html": `${PAGE}<p>${id}</p>`, "src/app.css": `${STYLES}/* ${id} */` });
    expect(compare([edited("a"), edited("b")], starter).pairs).toEqual([]);
    expect(compare([edited("a"), edited("b")]).pairs).toHaveLength(1);
  });

  it("passes over data, and names the libraries that it passes over", () => {
    const files = { "lib/ui.min.css": STYLES, "rows.json": "[1, 2, 3]", "notes.txt": APPS[0] };
    const { pairs, unparsed, libraries } = compare([author("a", files), author("b", files)]);
    expect([pairs, unparsed]).toEqual([[], []]);
    expect(libraries.map(({ path }) => path)).toEqual(["lib/ui.min.css", "lib/ui.min.css"]);
  });

  it("compares each of several pages on its own, and shows the matching lines", () => {
    const starter = { "alarm/index.html": "", "quotes/index.html": "" };
    const both = ["a", "b"].map((id) => author(id, { "alarm/index.html": `\n\n${PAGE}` }));
    const authors = both.map((one) => ({ ...one, sources: { ...one.sources, entries: {} } }));
    const [{ modules }] = compare(authors, { ...STARTER, ...starter }, ["alarm"]).pairs;
    expect(modules.map(({ module }) => module)).toEqual(["alarm/ HTML", "alarm/ scripts"]);
    const [[left]] = modules[0].passages();
    expect(left).toMatchObject({ path: "alarm/index.html", firstLine: 9 });
    expect(left.text).toMatch(/^<section class="story">/);
    expect(left.marked).toContain(10);
    expect(compare(authors, { ...STARTER, ...starter }, ["quotes"]).pairs).toEqual([]);
  });

  it.each(["<a b='", "<!--", "<script>", "{{", "a{", '/*"', "<"])("reads a file of %s", (text) => {
    const junk = text.repeat(9000);
    const files = { "a.html": junk, "a.css": junk };
    expect(compare([author("a", files), ...honest]).pairs).toEqual([]);
  });
});
