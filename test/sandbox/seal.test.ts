import { describe, expect, it } from "vitest";
import { loadAssignment } from "../../src/grading/load-assignment.js";
import { createPool } from "../../src/grading/workers/pool.js";
import { twoLoads } from "./platform/sandbox.js";

describe("a context is used again after code that", () => {
  it.each([
    ["keeps state in its module", "return (run.calls = (run.calls ?? 0) + 1);", 1],
    [
      "gives an object its own toString",
      'const o = {}; o.toString = () => "o"; return `${o}`;',
      "o",
    ],
    [
      "counts the word constructor",
      'const counts = {}; counts["constructor"] = 1; return counts.constructor;',
      1,
    ],
    [
      "names an error",
      'const error = new Error(); error.name = "Mine"; return error.name;',
      "Mine",
    ],
    ["gives an array its own push", "const all = []; all.push = () => 7; return all.push();", 7],
    ["leaves a match in RegExp.$1", "const seen = RegExp.$1; /(a)/.test('a'); return seen;", ""],
    [
      "marks a built-in method",
      "Reflect.set(Math.abs, 'left', (Math.abs.left ?? 0) + 1); return Math.abs.left;",
      undefined,
    ],
    [
      "sets the hook for stack traces",
      "const seen = Error.prepareStackTrace; Error.prepareStackTrace = () => 1; return seen;",
      undefined,
    ],
    [
      "marks its own wrapper",
      "const f = Function('return arguments.callee.caller')(); return f;",
      null,
    ],
  ])("%s", async (_, body, expected) => {
    expect(await twoLoads(body)).toEqual({ results: [expected, expected], contexts: 1 });
  });
});

describe("a context is not used again after code that", () => {
  const descriptor = (owner, key) => `Object.getOwnPropertyDescriptor(${owner}, "${key}")`;
  // What shows a change, and the change. Each must work, and leave no trace for the next load.
  it.each([
    ["adds a global", "globalThis.left", "globalThis.left = 1"],
    ["adds a method to arrays", "[].last", "Array.prototype.last = 1"],
    ["adds a symbol", "Math[Symbol.for('left')]", "Math[Symbol.for('left')] = 1"],
    [
      "replaces a method",
      "Date.prototype.getDay.name",
      "Date.prototype.getDay = function mine() {}",
    ],
    [
      "replaces a getter",
      `${descriptor("Map.prototype", "size")}.get.name`,
      'Map.prototype.__defineGetter__("size", () => 0)',
    ],
    ["deletes a method", "typeof escape", "delete globalThis.escape"],
    [
      "moves a method to the end",
      "Reflect.ownKeys(Math)[0]",
      `const d = ${descriptor("Math", "abs")}; delete Math.abs; Object.defineProperty(Math, "abs", d)`,
    ],
    [
      "makes a method read-only",
      `${descriptor("Math", "abs")}.writable`,
      'Object.defineProperty(Math, "abs", { writable: false })',
    ],
    [
      "makes a method enumerable",
      "Object.keys(Math).length",
      'Object.defineProperty(Math, "abs", { enumerable: true })',
    ],
    ["closes a built-in", "Object.isExtensible(JSON)", "Object.preventExtensions(JSON)"],
    ["gives a built-in another prototype", "JSON.left", "Object.setPrototypeOf(JSON, { left: 1 })"],
    [
      "marks the prototype of generators",
      "(function* () {})().left",
      "(function* () {}).constructor.prototype.prototype.left = 1",
    ],
    ["changes the length of stack traces", "Error.stackTraceLimit", "Error.stackTraceLimit++"],
  ])("%s", async (_, probe, change) => {
    const { results, contexts } = await twoLoads(
      `const before = ${probe}; ${change}; return [before, ${probe}];`,
    );
    expect(results[0][1]).not.toEqual(results[0][0]);
    expect([results[1], contexts]).toEqual([results[0], 2]);
  });
});

it("replays a game from its seed, whatever its entrants played before", async () => {
  const pack = await loadAssignment("critters");
  const counting = (counter) => ({
    entries: { Wolf: "Wolf.ts" },
    problems: {},
    files: {
      "Wolf.ts": `import { Color, NORTH, EAST, ROCK, PAPER } from "./critter";
        const games = (${counter} = (${counter} ?? 0) + 1);
        export class Wolf {
          getMove() { return Math.random() < 1 / (1 + games) ? NORTH : EAST; }
          fight() { return games > 1 ? ROCK : PAPER; }
          getColor() { return Color.RED; }
          toString() { return "W"; }
        }`,
    },
  });
  const seats = [counting("globalThis.games"), counting("Color.prototype.games")];
  const pool = createPool(pack, { jobs: 1 });
  const play = (seed) => pool.run({ kind: "match", seats, seed, record: true });
  const games = [await play(1), await play(2), await play(1)];
  await pool.close();
  expect(games[0].moves).toBeGreaterThan(0);
  expect(games[2]).toEqual(games[0]);
  expect(games[1]).not.toEqual(games[0]);
});
