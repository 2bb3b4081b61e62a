import fc from "fast-check";
import { expect, it } from "vitest";
import { wrapLines } from "../../../src/base/text/wrap.js";
import { unpairedBracket } from "../../../src/source/advice/brackets.js";
import { bareCode } from "../../../src/source/advice/source-text.js";
import { nearest } from "../../../src/source/advice/spelling.js";

const seeded = { seed: 1 };
const textOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 60 });

it("suggests a name only when it alone is near", () => {
  const names = ["getX", "getY", "getNeighbor", "DARK_GRAY", "row"];
  const slips = ["getx", "getNieghbour", "darkGray", "getZ", "cow", "getHeight"];
  expect(slips.map((slip) => nearest(slip, names))).toEqual([
    ...["getX", "getNeighbor", "DARK_GRAY"],
    ...[undefined, undefined, undefined],
  ]);
});

it("counts no bracket in a string, a comment or a pattern", () => {
  const code = 'const a = "{", b = `\n(`; // }\n/* [ */ const c = /[{]/;';
  expect(unpairedBracket(bareCode(code).split("\n"))).toBeUndefined();
});

it("keeps every line in its place when it blanks comments and strings", () => {
  const lengths = (text) => text.split("\n").map(({ length }) => length);
  const keeps = (text) => void expect(lengths(bareCode(text))).toEqual(lengths(text));
  fc.assert(fc.property(textOf(..."\"'`/*\\\n=a"), keeps), seeded);
});

it("wraps between words, and loses none", () => {
  const wraps = (text) => {
    const wrapped = wrapLines(text, 20);
    expect(wrapped.match(/\S+/g)).toEqual(text.match(/\S+/g));
    expect(wrapped.split("\n").filter(({ length }) => length > 20)).toEqual([]);
  };
  fc.assert(fc.property(textOf("a ", "word ", "longer ", "\n"), wraps), seeded);
});
