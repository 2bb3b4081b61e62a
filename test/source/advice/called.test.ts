import { expect, it } from "vitest";
import { withCalledCode } from "../../../src/source/advice/called.js";

const files = {
  "src/shapes.ts": `export class Stack<T> {
  push(item: T): void {}
  // size() { is not here
  get size(): number { return 0; }
}
export class Queue {
  async push(
    item: number,
  ): Promise<void> {
    log(
      item,
    );
  }
}
export function parse(text: string)
{
  return text;
}
export const sum = (list: number[]): number =>
  list.length;
exports.half = function (n) { return n; };
const total = (1 +
  2);
function log() {}
const minus = (a, b) => a - b;
module.exports = { minus: log };
export { sum as plus };`,
  "src/app.js": `app.get("/notes/:id", (request, response) => {});
app.get("/notes/all", listAll);
app.post("/notes", (request, response) => {
  function add() {}
});
export const Card = ({ title }) => <p>{title}'s</p>;`,
};
const HEAD = `const add = (text) => api.post("/notes").send({ text });
beforeEach(() => {
  render(<Card />);
});
it("before", () => expect(half(2)).toBe(1));
it("fails", async () => {`;

/** The test fails at the last line of `body`. */
function calledBy(body, fields = {}) {
  const text = `${HEAD}\n${body}`;
  const test = { file: "a.test.ts", line: text.split("\n").length };
  const failure = { cause: { kind: "assertion" }, test, ...fields };
  return withCalledCode(failure, { "a.test.ts": `${text}\n});` }, { files, entries: {} }).called;
}

it.each([
  ["expect(sum(parse('1'))).toBe(1);", "sum:19"],
  ["expect(parse('sum(')).toEqual(sum([]));", "parse:15"],
  ["expect(minus(2, 1)).toBe(1);", "minus:24"],
  ["expect(plus([])).toBe(1);", "plus:19"],
  ["assert.equal(lib.half(4), 2);", "half:21"],
  ["expect(\nparse('1'),\n).toBe(1);", "parse:15"],
  ["const got = parse('1');\nsum([]);\nexpect(got).toBe(1);", "parse:15"],
  ["const stack = new Stack<number>();\nexpect(stack.size).toBe(0);", "size:4"],
  ["const one = new Queue();\nawait expect(one.push(1)).resolves.toBe(1);", "push:7"],
  ["const one = new Stack();\nexpect(one.push(1)).toBe(1);", "push:2"],
  ["const { status } = await add('a');\nexpect(status).toBe(201);", "POST /notes:3"],
  ["expect((await api.get(`/notes/${id}`)).body).toBe(1);", "GET /notes/:id:1"],
  ["expect((await api.get('/notes/all?q=1')).body).toBe(1);", "GET /notes/all:2"],
  ["expect(screen.getByText('a')).toBeVisible();", "Card:6"],
])("finds the function behind %j", (body, wanted) => {
  const { name, line } = calledBy(body);
  expect(`${name}:${line}`).toBe(wanted);
});

it("shows the function to its end", () => {
  expect(calledBy("expect(parse('1')).toBe(1);").source).toMatch(
    /^export function parse[^]*text;\n\}$/,
  );
  expect(calledBy("expect(sum([])).toBe(1);").source).toMatch(/=>\n {2}list.length;$/);
});

it("names no function where two fit, or where the failure has a line of its own", () => {
  expect(calledBy("expect(made.push(1)).toBe(1);")).toBeUndefined();
  expect(calledBy("expect(sum([])).toBe(1);", { location: { line: 1 } })).toBeUndefined();
});
