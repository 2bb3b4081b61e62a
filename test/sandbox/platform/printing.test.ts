import { expect, it } from "vitest";
import { entrantOf, evaluate, orFailure, RUN, runMain } from "./sandbox.js";

async function printedBy(body, printStyle = "node") {
  const entrant = await entrantOf({ "main.js": `export function run() { ${body} }` });
  const sandbox = entrant.open(RUN, { seed: 1, printsBriefly: printStyle === "show" });
  sandbox.subject();
  const { printed } = sandbox;
  sandbox.close();
  return printed;
}

it("writes values as a failure does in the show style, where groups and counts are silent", async () => {
  const body = `console.group("g"); console.count(); console.assert(false);
    console.log([1, 2], { a: "b" }); console.error("%s and %d", [1], 2); console.table([1]);`;
  expect(await printedBy(body, "show")).toBe('[1, 2] { a: "b" }\n[1] and 2\n[1]\n');
});

it("times with the sandbox's clock", async () => {
  const entrant = await entrantOf({
    "main.js": `console.time("t"); setTimeout(() => console.timeLog("t", "so far"), 20);
      setTimeout(() => console.timeEnd("t"), 1500);`,
  });
  expect(runMain(entrant, { seed: 1 }).printed).toBe("t: 20ms so far\nt: 1.500s\n");
});

it.each(["node", "show"])("cannot throw in the %s style", async (style) => {
  const body = `const { proxy, revoke } = Proxy.revocable({}, {}); revoke();
    const angry = { toString() { throw 1; }, [Symbol.for("nodejs.util.inspect.custom")]() { throw 2; } };
    for (const name of "log dir table trace group assert count countReset time timeLog timeEnd groupEnd".split(" "))
      for (const value of [proxy, angry, Symbol()]) console[name](value), console[name]("%s", value);
    console.log("still here");`;
  expect(await printedBy(body, style)).toMatch(/still here\n$/);
});

it("does no work past the allowance", async () => {
  const looks = await evaluate(`let looks = 0;
    const watched = { toString: () => (looks++, "seen") };
    console.log("%s", watched);
    process.stdout.write("x".repeat(5_000));
    console.log("%s", watched);
    return looks;`);
  expect(looks).toBe(1);
});

it("prints a vast array without going through it", async () => {
  const body = "console.log(new Array(3e6).fill(0), new Uint8Array(1e7));";
  expect(await printedBy(body)).toMatch(/2999900 more items[^]*9999900 more items/);
});

it("shows a value with a million parts in brief", async () => {
  const body = "console.log(Array(100).fill(Array(100).fill(Array(100).fill(0))));";
  expect(await printedBy(body)).toMatch(/^\[\[\[0, 0, .*… 99 more\]\n$/);
});

it("is not taken for the use of a forbidden built-in, and nor are timers", async () => {
  const forbidden = ["Array.prototype.map", "Array.prototype.push", "Array.prototype.join", "Map"];
  const body = `console.log([1], "%s"); console.count(); console.time(); console.timeEnd();
    return new Promise((done) => setTimeout(done, 1, Object.groupBy([1], () => "a").a));`;
  expect(await evaluate(body, { forbidden })).toEqual([1]);
});

it("gives each awaited question its line of piped input, as a terminal would", async () => {
  const entrant = await entrantOf({
    "main.js": `import { createInterface } from "node:readline/promises";
      const lines = createInterface(process.stdin, process.stdout);
      console.log(Number(await lines.question("a? ")) + Number(await lines.question("b? ")));`,
  });
  expect(runMain(entrant, { seed: 1, stdin: "1\n2\n" })).toEqual({
    printed: "a? b? 3\n",
    exitCode: 0,
  });
});

it.each([
  [
    "in a promise that nothing awaits",
    "(async () => { await 0; console.log(1); process.exit(4); })();",
  ],
  [
    "in a loop that catches everything",
    "console.log(1); for (;;) try { process.exit(4); } catch { console.log(2); }",
  ],
])("ends a program that exits %s", async (_, code) => {
  const entrant = await entrantOf({ "main.js": code });
  expect(runMain(entrant, { seed: 1 })).toEqual({ printed: "1\n", exitCode: 4 });
});

it("shows a program's uncaught error with its line and its output", async () => {
  const entrant = await entrantOf({
    "main.js": 'console.log("a");\nsetTimeout(() => {\nthrow new Error("b");\n});',
  });
  expect(orFailure(() => runMain(entrant, { seed: 1 }))).toMatchObject({
    reason: "Your code threw Error: b",
    location: { line: 3 },
    printed: "a\n",
  });
});
