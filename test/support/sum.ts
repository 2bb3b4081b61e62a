export const RIGHT = "export const sum = (list: number[]) => list.reduce((a, b) => a + b, 0);\n";
/** Earns 4 of 10. */
export const WRONG = "export const sum = (list: number[]) => list[0] + list[1];\n";

/** The files of the cheapest assignment, `sum`, for tests that are not about grading. */
export const SUM = {
  "sum/solution/sum.ts": RIGHT,
  "sum/starter/sum.ts": "export function sum(list: number[]): number {\n  return NaN;\n}\n",
  "sum/grader.ts": `import { assignment, exported } from "gradebox";
const sum = exported<(list: number[]) => number>("sum", "sum");
const pair = sum.example("adds a pair", { points: 4, args: [[1, 2]], returns: 3 });
const three = sum.example("adds three", { points: 6, args: [[1, 2, 4]], returns: 7 });
export default assignment({ title: "Sum", checks: { pair, three } });
`,
};
