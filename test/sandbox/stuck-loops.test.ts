import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { exported } from "../../src/index.js";
import { entrantOf, run } from "../checks/suites/project.js";

/** Calls `f()` in a real isolate. Nothing here would stop a loop that is not shown to be stuck. */
async function outcomeOf(code) {
  const { entrant } = await entrantOf({ "lib.js": code });
  const sandbox = entrant.open(exported("lib", "f"), { seed: 1 });
  try {
    return { value: sandbox.call([]).value };
  } catch (error) {
    if (!error.failure) throw error;
    return error.failure;
  } finally {
    sandbox.close();
  }
}

const LIST = "{ value: 1, next: { value: 2, next: null } }";
const STUCK = {
  "`position` never changes": `const numbers = [1, 2]; let total = 0, position = 0;
    while (position < numbers.length) total += numbers[position];`,
  "`i` and `n` never change": `let i = 0, n = 3, text = ""; do { text += i + " "; console.log(i, text); } while (i < n);`,
  "`at` never changes": `const word = "ab", counts = {}; let at = 0;
    while (at < word.length) { const letter = word.charAt(at); counts[letter] = (counts[letter] || 0) + 1; }`,
  "`j` never changes": `const rows = []; for (let i = 0; i < 3; i++) for (let j = 0; j < 3; i++) rows.push({ i, j });`,
  "`node` never changes": `let node = ${LIST}, size = 0; while (node.next) size++;`,
  "`queue` never changes": `const queue = [1], seen = new Set(); while (queue.length > 0) seen.add(queue[0]);`,
  "`done` never changes": `let done = false, turns = 0; while (true) { if (done) break; turns++; }`,
  "`k` never changes": `const isOdd = (n) => n % 2 === 1; let k = 1, odd = []; while (k < 9) if (isOdd(k)) odd.push(k);`,
  "`index` never changes": `index = 0; while (index < 2) { index + 1; }`,
  "`this.top` never changes": `class Stack { top = 1; #items = [1]; out = []; toString() {} get size() {}
    drain() { while (this.top > 0) this.out.push(this.#items[this.top - 1]); } } new Stack().drain();`,
  "`low` and `high` get stuck at 1 and 2": `const all = [1, 3, 5]; let low = 0, high = 2;
    while (low < high) { const middle = Math.floor((low + high) / 2); if (all[middle] < 4) low = middle; else high = middle; }`,
  "`i` gets stuck at 0": `const list = [2, 4], out = [], merge = globalThis.merge; let i = 0;
    while (i < list.length) { if (list[i] === list[i + 1]) { out.push(merge(list[i])); i += 2; } else out.push(list[i]); }`,
  "`row` gets stuck at 4": `let row = 0; outer: while (row < 9) { for (const cell of [row]) if (cell === 4) continue outer; row++; }`,
  "`stack` stops changing": `const stack = [1]; while (stack.length) stack.push(stack.pop());`,
  "`n` keeps coming back to the same values": `let n = 4;
    while (n !== 1) n = String(n).split("").reduce((sum, digit) => sum + digit ** 2, 0);`,
  "`i` only gets larger, and the condition stays true": `const word = "abc"; let back = "";
    for (let i = word.length - 1; i >= 0; i++) back += word[i];`,
  "`count` only gets smaller, and the condition stays true": `let count = 0; while (10 > count) count -= 2;`,
  "`x` only gets larger, and the condition stays true": `let x = 1; while (x !== 10) x = x + 2;`,
  "`left` gets stuck at NaN": `let left; while (left !== 0) left--;`,
  "The condition stays true, and no turn reaches a `break` or a `return`": `for (let i = 0; ; ) i++;`,
};

describe("a stuck loop", () => {
  it.each(Object.entries(STUCK))("is explained: %s", async (why, body) => {
    expect(await outcomeOf(`exports.f = function () {\n${body}\n};`)).toMatchObject({
      reason: `${why}, so this loop never ends.`,
      cause: { kind: "endless-loop" },
      location: { file: "lib.js" },
    });
  });

  it("is explained in a test, which cannot catch it, and by the names as they were written", async () => {
    const { tests } = await run(
      "jest",
      `import { f } from "./lib"; test("a", () => expect(f).toThrow()); test("b", () => {});`,
      {
        "size.ts": "export const SIZE = 3;",
        "lib.ts": `import { SIZE } from "./size"; export const i = 1;
          export function f() { let i = 0;\nwhile (i < SIZE) console.log(i); }`,
      },
    );
    expect(tests.map(({ outcome }) => outcome.kind)).toEqual(["failed", "passed"]);
    expect(tests[0].outcome.failure).toMatchObject({
      reason: "`i` never changes, so this loop never ends.",
      location: { line: 3 },
    });
  });

  it.each([
    `let text = ""; try { while (true) text += piece; } catch { return 1; }`,
    `const box = { text: "" }, fill = () => { while (box) box.text += piece; }; try { fill(); } catch { return 1; }`,
  ])("is not claimed where a text gets too long, and that is caught: %s", async (body) => {
    const code = `const piece = "-".repeat(9000); exports.f = function () { ${body} };`;
    expect(await outcomeOf(code)).toEqual({ value: 1 });
  });

  it("is not claimed where a test's spy ends it", async () => {
    const ending = (spied) => `test("${spied}", () => {
      let calls = 0; const spy = jest.spyOn(${spied}).mockImplementation(() => { if (++calls > 3000) throw new Error("enough"); return 0; });
      try { expect(f).toThrow("enough"); } finally { spy.mockRestore(); } });`;
    const { tests } = await run(
      "jest",
      `import { f } from "./lib"; ${['console, "log"', 'Math, "abs"', 'String.prototype, "trimEnd"'].map((each) => ending(each).replace(`"${each}"`, `'${each}'`)).join("\n")}`,
      { "lib.js": `export function f() { while (true) console.log(Math.abs(1), "a".trimEnd()); }` },
    );
    expect(tests.map(({ outcome }) => outcome.kind)).toEqual(["passed", "passed", "passed"]);
  });
});

// Each of these stands still, to the eye, for thousands of turns. Most then end their loop.
const SETUP = `let a = 0, b = 0, k = 0, text = "", node = { v: 0 }, hidden = 0;
const xs = [0, 0], ys = xs, out = [], box = { v: 0, xs }, same = box, map = new Map([[0, 0]]), set = new Set();
const late = () => (hidden++ / 3000) | 0, pure = (n) => n + b, viaHelper = () => late();
const getter = { get v() { return late(); } }, setter = { set v(n) { a = late(); } }, valued = { valueOf: late };
const proxy = new Proxy({ v: 0 }, { get: late }), inherited = Object.create(getter), wrapped = [valued];
class Odd { static n = 0; v = 0; has() { return late(); } push() { a = late(); } method() { return late(); } }
class Listed extends Array { constructor() { super(); a = late(); } }
const odd = new Odd(), listed = Listed.of(0), iterable = { *[Symbol.iterator]() { yield late(); } };
const chain = Array.from({ length: 3000 }).reduce((next) => ({ v: 0, next }), null), self = this;
const last = 5000; let link = chain, key = "v";`;
const VALUES = (
  "0;0;a;b;k / 3000 | 0;k / 3000 | 0;xs[0];ys[1];xs.length - 2;out.length / 3000 | 0;box.v;same.v;box[key];box.xs[0];this.v;self.v;this.#p;" +
  "map.get(0);set.size / 3000 | 0;text.length / 3000 | 0;node.v;late();pure(a);viaHelper();getter.v;getter[key];inherited.v;+valued;+wrapped;" +
  "proxy.v;odd.has();[0].map(odd.method)[0];[0].map(late)[0];[0].map(() => k / 3000 | 0)[0];[...iterable][0];listed.slice().length;" +
  "odd.constructor.n++ / 3000 | 0;(link = link.next).v;Math.floor(k / 3000);" +
  "(k < 3000 ? 0 : 1);(k > 3000 && 1) | 0;(k++, 0);xs[k / 3000 + 1 | 0] ?? 1;xs.at(k / 3000 + 1 | 0) ?? 1;+(k in { 3000: 1 });+'00001'.charAt(k / 1000)"
).split(";");
const TARGETS =
  "a b xs[0] ys[1] box.v same.v box[key] box.xs[0] this.v self.v this.#p node.v setter.v".split(
    " ",
  );
const value = fc.constantFrom(...VALUES).map((each) => `(${each})`);
const target = fc.constantFrom(...TARGETS);
const { statement } = fc.letrec((tie) => ({
  statement: fc.oneof(
    { maxDepth: 2 },
    fc
      .tuple(target, fc.constantFrom("=", "=", "+=", "||="), value)
      .map((parts) => `${parts.join(" ")};`),
    fc
      .tuple(
        fc.constantFrom(
          ...[
            "out.push(#);",
            "map.set(0, #);",
            "set.add(# + k);",
            "text += #;",
            "odd.push(#);",
            "node = { v: # };",
          ],
          ...[
            "[a, b] = [b, #];",
            "{ const own = #; b = own; }",
            "[0].forEach(() => { a = #; });",
            "xs.length = 2 - 3 * #;",
          ],
          ...[
            "for (const each of [#]) a = each;",
            "switch (#) { case 1: return 1; }",
            "b = [box, null][#].v;",
            "out[out.length] = #;",
          ],
        ),
        value,
      )
      .map(([shape, inner]) => shape.replace("#", () => inner)),
    fc
      .tuple(value, fc.constantFrom("break;", "continue;", "return 1;", "throw 1;", "ys.push(1);"))
      .map(([test, exit]) => `if ${test} ${exit}`),
    fc
      .tuple(value, tie("statement"), tie("statement"))
      .map(([test, yes, no]) => `if ${test} ${yes} else ${no}`),
  ),
}));
const condition = fc.oneof(
  fc.constantFrom(
    "true",
    "k >= 0",
    "k < 4000",
    "k !== 4000",
    "k !== last",
    "k != 4000 + a",
    "k > -1 && a < 1",
    "xs.length < 3",
    "k >= 9000 * b",
  ),
  fc.oneof(target, value).map((each) => `!${each}`),
);
const programOf = ([test, body]) => `exports.f = () => new (class { v = 0; #p = 0; run() {\n${SETUP}
while (${test}) { /*turn*/ k++; ${body.join(" ")} }
return 0; } })().run();`;

/** How many turns the loop makes under Node. */
function turnsOf(code, most) {
  const count = { turns: 0 };
  const counted = code.replace("/*turn*/", `if (++count.turns > ${most}) return;`);
  new Function("count", `const exports = {}; ${counted}; try { exports.f(); } catch {}`)(count);
  return count.turns;
}

it.each(["Math.random() > 0.00001", "Date.now() < until"])(
  "leaves a loop on %s to end",
  async (test) => {
    const code = `exports.f = () => { const until = Date.now() + 9000; while (${test}); return 1; };`;
    expect(await outcomeOf(code)).toEqual({ value: 1 });
  },
);

it("never says of a generated loop that it is stuck, if Node gets to its end", async () => {
  const runs = process.env.GRADEBOX_THOROUGH ? 5_000 : 300;
  const loop = fc.tuple(condition, fc.array(statement, { minLength: 1, maxLength: 3 }));
  const drawn = fc.sample(loop, { seed: 21, numRuns: runs });
  const direct = [...VALUES.map((each) => `!(${each})`), "k !== 4000", "last != k"].map((test) => [
    test,
    [],
  ]);
  const byAlias = TARGETS.flatMap((read) =>
    TARGETS.map((written) => [`!${read}`, [`${written} = k / 3000 | 0;`]]),
  );
  let longLoops = 0;
  for (const code of [...direct, ...byAlias, ...drawn].map(programOf)) {
    const turns = turnsOf(code, 13_000);
    if (turns < 1_200 || turns > 13_000) continue;
    longLoops++;
    expect((await outcomeOf(code)).cause?.kind, code).not.toBe("endless-loop");
  }
  expect(longLoops).toBeGreaterThan(runs / 4);
});
