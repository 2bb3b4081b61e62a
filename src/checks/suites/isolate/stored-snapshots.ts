import { parse } from "acorn";
import { posix } from "node:path";
import { nameOf, textOf } from "../../../source/bundle/syntax.js";

/** Each runner's file is a script of lines such as exports[`name 1`] = `text`. It is never run. */
function entriesOf(script: string): [string, string][] {
  try {
    return parse(script, { ecmaVersion: "latest" }).body.flatMap((statement) => {
      const line = statement.type === "ExpressionStatement" ? statement.expression : undefined;
      if (line?.type !== "AssignmentExpression") return [];
      const [key, text] = [nameOf(line.left), textOf(line.right)];
      return key === undefined || text === undefined ? [] : [[key, text]];
    });
  } catch (error) {
    // Its tests then report that their snapshots are missing.
    if (error instanceof SyntaxError) return [];
    throw error;
  }
}

/** The snapshots of one test file, as `Setup` has them. */
export function storedSnapshots(
  files: Record<string, string>,
  path: string,
): Record<string, string> {
  const { dir, base } = posix.parse(path);
  const scripts = [posix.join(dir, "__snapshots__", `${base}.snap`), `${path}.snapshot`];
  const whole = [
    ...(files[path] ?? "").matchAll(/toMatchFileSnapshot\(\s*["'`]([^"'`]+)/g),
  ].flatMap(([, named]) => {
    const text = files[posix.join(dir, named!)];
    return text === undefined ? [] : [[`file ${named}`, text]];
  });
  return Object.fromEntries([
    ...scripts.flatMap((script) => entriesOf(files[script] ?? "")),
    ...whole,
  ]);
}
