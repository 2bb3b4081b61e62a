export const STACK = `export class Stack {
  #items: number[] = [];
  push(item: number) {
    this.#items.push(item);
  }
  pop() {
    if (this.#items.length === 0) throw new Error("empty");
    return this.#items.pop();
  }
  size() {
    return this.#items.length;
  }
}
`;

export function stack(from, to) {
  if (!STACK.includes(from)) throw new Error(`The stack has no ${from}`);
  return { "src/stack.ts": STACK.replace(from, to) };
}

export const FIRST_IN = stack("#items.pop()", "#items.shift()");
export const NEVER_REFUSES = stack("=== 0", "< 0");

/** A vitest file that has `Stack`, and `of(…items)` to fill one. */
export function testFile(body) {
  return `import { describe, expect, it } from "vitest";
import { Stack } from "../src/stack.js";
const of = (...items) => { const stack = new Stack(); items.forEach((item) => stack.push(item)); return stack; };
${body}\n`;
}

export const ORDER = 'it("pops the newest", () => expect(of(1, 2).pop()).toBe(2));\n';
export const REFUSES = 'it("refuses", () => expect(() => of().pop()).toThrow());\n';
export const COUNTS = 'it("counts", () => expect(of(5, 5).size()).toBe(2));\n';

export function inside(folder, files) {
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]),
  );
}

export function graderWith(checks, fields = "") {
  return `import { assignment, exportedClass, ownTests, suite } from "gradebox";
export default assignment({ title: "Stack", ${fields} checks: { ${checks} } });\n`;
}

/** Folders under class/, from each student's files. */
export function classOf(students) {
  return Object.assign(
    {},
    ...Object.entries(students).map(([id, files]) => inside(`class/${id}`, files)),
  );
}
