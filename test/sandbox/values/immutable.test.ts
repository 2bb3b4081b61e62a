import I from "immutable";
import { expect, it } from "vitest";
import { equal } from "../../../src/sandbox/values/compare.js";
import { decode } from "../../../src/sandbox/values/decode.js";
import { encode } from "../../../src/sandbox/values/encode.js";
import { USUAL_LOOK } from "../../../src/sandbox/values/views.js";

const returned = (value) => decode(JSON.parse(encode(value, { look: USUAL_LOOK })));
const Point = I.Record({ x: 0, y: 0 });

it.each([
  ["List", I.List([1, 2]), I.List([0, 1]).push(2).shift(), I.List([2, 1])],
  ["Map", I.Map({ a: 1, b: 2 }), I.Map({ b: 2 }).set("a", 1), I.Map({ a: 1, b: 3 })],
  ["Set", I.Set([1, 2]), I.Set([3, 2, 1]).delete(3), I.List([1, 2])],
  ["OrderedSet", I.OrderedSet([1, 2]), I.OrderedSet([1]).add(2), I.OrderedSet([2, 1])],
  [
    "OrderedMap",
    I.OrderedMap({ a: 1, b: 2 }),
    I.OrderedMap({ a: 1 }).set("b", 2),
    I.OrderedMap({ b: 2, a: 1 }),
  ],
  ["Record", Point({ x: 1 }), Point({ y: 5 }).merge({ x: 1, y: 0 }), Point({ y: 1 })],
  [
    "endless Seq",
    I.Range(1, Infinity),
    I.Range(0, Infinity).map((n) => n + 1),
    I.Range(2, Infinity),
  ],
  [
    "nested List",
    I.fromJS([{ a: [1] }]),
    I.List([I.Map().set("a", I.List().push(1))]),
    [{ a: [1] }],
  ],
])("compares a %s of immutable by what it holds", (_, value, same, other) => {
  for (const expected of [value, returned(value)]) {
    expect(equal(expected, returned(same))).toBe(true);
    expect(equal(expected, returned(other))).toBe(false);
  }
});
