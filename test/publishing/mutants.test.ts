import { expect, it } from "vitest";
import { mutantsOf } from "../../src/source/mutants/mutants.js";

const replacements = (code) =>
  mutantsOf("file.ts", code).map(({ change }) => change.split(" → ")[1]);

// survivors.yaml files name mutants by this text, so its spelling must not change.
it.each([
  ["a%b", ["a * b"]],
  ["x = a < b", ["true", "false", "a <= b", "a >= b"]],
  ["x = a === b || c", ["true", "false", "a === b && c", "false", "a !== b"]],
  ["if (!a) { b++ }", ["a", "true", "false", "{}", "b--"]],
  ["while (a) b -= c", ["false", "b += c"]],
  ["for (;;);", ["for (; false;);"]],
  ["switch (a) { case b: c }", ["case b:"]],
  ["a ??= -b", ["a &&= -b", "+b"]],
  ["f([], [a], { a }, Array(n))", ['["Stryker was here"]', "[]", "{}", "Array()"]],
  ["f('', 'a', `${a}`, true)", ['"Stryker was here!"', '""', "``", "false"]],
  ["a.filter(f).every((x) => x)", ["a.filter(f).some(x => x)", "a", "() => undefined"]],
  ["a?.b", ["a.b"]],
  ["x = /^a+/g", ["/a+/g", "/^a/g"]],
  ["x = 7", ["8", "6"]],
  ["x = a + 'b'", ['""']],
  ["import a from 'a'; type T = 'b' | 1; require('c'); x.toString()", []],
  ["class A extends B { constructor(private a) { super() } }", []],
])("changes %s", (code, expected) => {
  expect(replacements(code)).toEqual(expected);
});

it("keeps the meaning of the code around a change, and gives its line", () => {
  expect(mutantsOf("file.ts", "\nx = a + b * c;")).toMatchObject([
    { line: 2, change: "a + b * c → a - b * c", text: "\nx = (a - b * c);" },
    { line: 2, change: "b * c → b / c", text: "\nx = a + (b / c);" },
  ]);
});

it("does not join a changed statement to one that has no semicolon", () => {
  const texts = (code) => mutantsOf("file.ts", code).map(({ text }) => text);
  expect(texts("f()\nthis.a.sort().b()")).toEqual(["f()\n;(this.a).b()"]);
  expect(texts("f();\nthis.a.sort().b()")).toEqual(["f();\n(this.a).b()"]);
  expect(texts("if (a)\nthis.a.sort().b()")).toContain("if (a)\n(this.a).b()");
});

it("changes the code within JSX, and passes over a project's other files", () => {
  const texts = (file, code) => mutantsOf(file, code).map(({ text }) => text);
  expect(texts("List.js", '<p id="a">{b + c}</p>')).toEqual([
    '<p id="">{b + c}</p>',
    '<p id="a">{(b - c)}</p>',
  ]);
  expect(texts("list.css", "p { margin: 0 }")).toEqual([]);
  expect(() => texts("List.js", "opaque type A = B;")).toThrow(/No mutants can be made of List.js/);
});
