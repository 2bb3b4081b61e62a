import path from "node:path";
import { withMissing } from "gradebox:runtime";
import { nodeError, requireType, wrongType } from "../errors.js";
import { load, withLazy } from "../lazy.js";

/** A file URL that parsing would leave as it is. `import.meta.url` nearly always is one. */
const SIMPLE_FILE_URL = /^file:\/\/((?:\/[\w-][\w.-]*)+)$/;

function fileURLToPath(given: string | URL): string {
  const simple = typeof given === "string" && SIMPLE_FILE_URL.exec(given);
  if (simple) return simple[1]!;
  const url = typeof given === "string" ? new (load("node:internal/url").URL)(given) : given;
  if (!url?.href) throw wrongType("path", "of type string or an instance of URL", given);
  if (url.protocol !== "file:") {
    throw nodeError(TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  }
  return decodeURIComponent(url.pathname);
}

function pathToFileURL(file: string): URL {
  requireType(file, "path", "string");
  const whole = path.resolve(file).replace(/[^/]$/, file.endsWith("/") ? "$&/" : "$&");
  const escaped = encodeURI(whole).replace(/[#?]/g, encodeURIComponent).replaceAll("~", "%7E");
  return new (load("node:internal/url").URL)(`file://${escaped}`);
}

const url = withLazy(
  { fileURLToPath, pathToFileURL },
  {
    URL: () => load("node:internal/url").URL,
    URLSearchParams: () => load("node:internal/url").URLSearchParams,
  },
);

export default withMissing("url", url, {
  "Use new URL(text, base) and its fields.":
    "Url parse resolve resolveObject format URLPattern domainToASCII domainToUnicode urlToHttpOptions",
  "Use fileURLToPath.": "fileURLToPathBuffer",
});
