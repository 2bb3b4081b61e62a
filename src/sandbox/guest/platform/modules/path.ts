import type { FormatInputPathObject } from "node:path";
import library from "path-browserify";
import { withMissing } from "gradebox:runtime";
import { requireType } from "../errors.js";

type Method = (...parts: string[]) => unknown;

/** The library's own errors have neither Node's words nor its code. */
function checked(method: Method, takesMany = false): Method {
  return (...parts) => {
    for (const part of takesMany ? parts : [parts[0]]) requireType(part, "path", "string");
    return method(...parts);
  };
}

const path: Record<string, unknown> = {
  sep: "/",
  delimiter: ":",
  resolve: checked(library.resolve, true),
  join: checked(library.join, true),
  relative: library.relative,
  normalize: checked(library.normalize),
  isAbsolute: checked(library.isAbsolute),
  dirname: checked(library.dirname),
  basename: checked(library.basename),
  extname: checked(library.extname),
  parse: checked(library.parse),
  format: (parts: FormatInputPathObject) =>
    library.format({ ...parts, ext: parts.ext?.replace(/^[^.]/, ".$&") }),
  toNamespacedPath: (file: string) => file,
};
path.posix = path;
path.win32 = withMissing(
  "path.win32",
  { sep: "\\", delimiter: ";" },
  { 'Paths here are written with "/": use path itself.': Object.keys(path).join(" ") },
);

export default withMissing("path", path, { "Use a regular expression.": "matchesGlob" });
