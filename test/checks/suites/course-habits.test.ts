// What the suites of ordinary courses do, beyond the runners' basics.
import { expect, it } from "vitest";
import { packPackages } from "../../../src/source/bundle/packages.js";
import { run, surprises } from "./project.js";

it("knows the matchers of jest 29 by their earlier names", async () => {
  const tests = `const spy = jest.fn(() => 1); spy(2);
    it("calls", () => { expect(spy).toBeCalledTimes(1); expect(spy).not.lastCalledWith(3); expect(spy).toReturnWith(1); });
    it("rejects", () => expect(Promise.reject(new Error("no"))).rejects.toThrowError("no"));
    it("other arguments failed", () => expect(spy).toBeCalledWith(3));
    it("no error failed", () => expect(spy).toThrowError());`;
  expect(surprises(await run("jest", tests))).toEqual([]);
});

it("does not take a print for a use of a built-in that is spied on", async () => {
  const tests = `import { loops, maps } from "./f.js";
    function uses(f) {
      const spy = jest.spyOn(Array.prototype, "map");
      f([1, { a: 2 }]);
      const count = spy.mock.calls.length;
      jest.restoreAllMocks();
      return count;
    }
    it("loop", () => expect(uses(loops)).toBe(0));
    it("map", () => expect(uses(maps)).toBe(1));`;
  const code = `export const loops = (list) => { console.log(list); console.table(list); };
    export const maps = (list) => console.log(list.map(String));`;
  expect(surprises(await run("jest", tests, { "f.js": code }))).toEqual([]);
});

it.each(["mocha", "node:test"])("lets %s catch console.log at process.stdout", async (runner) => {
  const tests = `import assert from "node:assert"; import { f } from "./f.js";
    it("prints", () => {
      const { write } = process.stdout;
      let printed = "";
      process.stdout.write = (text) => void (printed += text);
      f();
      process.stdout.write = write;
      f();
      assert.equal(printed, "a [ 1 ]\\nb");
    });`;
  const code = `export function f() { console.log("a", [1]); console.error("e"); process.stdout.write("b"); }`;
  expect(surprises(await run(runner, tests, { "f.js": code }))).toEqual([]);
});

it.each([
  ["jest", "jest"],
  ["vitest", "vi"],
])("under %s, mocks a module that needs what the sandbox lacks", async (runner, mocks) => {
  const tests = `import { query } from "./db.js"; import { count } from "./users.js";
    ${mocks}.mock("./db.js");
    it("counts", () => { query.mockReturnValue([1, 2]); expect(count()).toBe(2); });`;
  const code = {
    "db.js": `import { Pool } from "pg"; import https from "node:https";
      const pool = new Pool({ agent: new https.Agent() });
      export const query = (text) => pool.query(text);`,
    "users.js": `import { query } from "./db.js"; export const count = () => query("users").length;`,
  };
  expect(surprises(await run(runner, tests, code))).toEqual([]);
});

it("lets a package's class say what its instances are", async () => {
  const around = await packPackages(["zod"], process.cwd());
  const tests = `import { ZodError } from "zod"; import { parse, other } from "./f.js";
    it("its error", () => expect(parse).toThrow(ZodError));
    it("another failed", () => expect(other).toThrow(ZodError));`;
  const code = `import { z } from "zod";
    export const parse = () => z.string().parse(1);
    export const other = () => { throw new Error(); };`;
  expect(surprises(await run("vitest", tests, { "f.js": code }, { around }))).toEqual([]);
});

it("keeps what a plugin adds to chai, and opens to it only the member that is named", async () => {
  const tests = {
    "a.test.js": `import chai from "chai"; import { f } from "./f.js";
      chai.use((given) => {
        given.spy = { on: (owner, name, fake) => [Reflect.set(owner, name, fake), owner] };
      });
      it("spies", () => {
        const [, handed] = chai.spy.on(Math, "floor", () => 7);
        chai.expect(f(handed)).to.eql([7, 2]);
      });`,
  };
  const code = `export function f(math) {
      try { math.ceil = () => 7; } catch {}
      try { Math.ceil = () => 7; } catch {}
      return [Math.floor(1.5), Math.ceil(1.5)];
    }`;
  expect(surprises(await run("mocha", tests, { "f.js": code }))).toEqual([]);
});
