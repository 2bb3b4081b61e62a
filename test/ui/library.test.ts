import fc from "fast-check";
import { h } from "preact";
import { renderToString } from "preact-render-to-string";
import { expect, it } from "vitest";
import { CodeView } from "../../src/ui/code-view.js";
import { sortRows } from "../../src/ui/data-table.js";
import { highlightLines, printableLines } from "../../src/ui/highlight.js";
import { matcher } from "../../src/ui/search.js";

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'" };
const textOf = (html) =>
  html.replace(/<\/?span[^>]*>/g, "").replace(/&(#x27|\w+);/g, (_, name) => ENTITIES[name]);

it("highlights any code into whole lines that hold its text, and no markup of its own", () => {
  const pieces = "` ${ } /* */ // ' \" <b> </span> & class f( ) 1 x \n \r\n \r \t".split(" ");
  const code = fc.array(fc.constantFrom(...pieces, " "), { maxLength: 60 });
  const property = fc.property(code, (parts) => {
    const lines = highlightLines("a.ts", parts.join(""));
    expect(lines.map(textOf)).toEqual(printableLines(parts.join("")));
    for (const line of lines) {
      expect(line.split("<span").length).toBe(line.split("</span>").length);
      expect(line.replace(/<span class="[\w -]+">|<\/span>/g, "")).not.toContain("<");
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("colours each line of a comment, and leaves other files plain", () => {
  expect(highlightLines("a.ts", "/* a\nb */")[1]).toBe('<span class="hljs-comment">b */</span>');
  expect(highlightLines("a.md", "class <b>")).toEqual(["class &#60;b&#62;"]);
});

it("numbers an excerpt from its first line, and puts a slot under its own line only", () => {
  const under = (line) => [line === 8 && "here"];
  const html = renderToString(h(CodeView, { path: "a.txt", text: "a\nb\nc", firstLine: 7, under }));
  expect(html.match(/data-line="\d+"|here|slot/g).join(" ")).toBe(
    'data-line="7" data-line="8" slot here data-line="9"',
  );
});

it.each([
  ["soren", "Søren"],
  ["SØREN", "Soren"],
  ["O'Brien", "O’Brien"],
  ["obrien", "O'Brien"],
  ["lukasz dorde", "Đorđe, Łukasz"],
  ["strasse aesa yildiz", "Straße Æsa Yıldız"],
  ["nguyen", "Nguyễn"],
  ["anne-marie", "Anne Marie"],
  ["李", "李明"],
])("finds %s in %s", (query, name) => {
  expect(matcher(query)(name)).toBe(true);
  expect(matcher(query)("Someone Else")).toBe(false);
});

it("sorts ids by their numbers, and rows without a value last in both directions", () => {
  const columns = [{ key: "id", sortBy: (id) => id }];
  const ids = ["u10", null, "u100", "u2"];
  expect(sortRows(ids, columns, "id")).toEqual(["u2", "u10", "u100", null]);
  expect(sortRows(ids, columns, "-id")).toEqual(["u100", "u10", "u2", null]);
});
