import LibraryUrl from "core-js-pure/stable/url/index.js";
import LibraryParams from "core-js-pure/stable/url-search-params/index.js";
import type { InspectOptions } from "node:util";
import { nodeError } from "../errors.js";
import { inspect } from "../format.js";
import { INSPECT } from "../lazy.js";

const FIELDS =
  "href origin protocol username password host hostname port pathname search searchParams hash";

class URL extends LibraryUrl {
  constructor(input: string, base?: string) {
    try {
      super(input, base);
    } catch {
      const error = nodeError(TypeError, "ERR_INVALID_URL", "Invalid URL");
      throw Object.assign(error, { input: `${input}` }, base !== undefined && { base: `${base}` });
    }
  }

  static override parse(input: string, base?: string): URL | null {
    return URL.canParse(input, base) ? new URL(input, base) : null;
  }

  [INSPECT](_depth: number, options: InspectOptions): string {
    const fields = FIELDS.split(" ").map((name) => [name, this[name as keyof URL]]);
    return `URL ${inspect(Object.fromEntries(fields), options)}`;
  }
}

Object.defineProperty(LibraryParams.prototype, INSPECT, {
  value(this: URLSearchParams): string {
    const pairs = [...this].map(([name, value]) => `${inspect(name)} => ${inspect(value)}`);
    return `URLSearchParams {${pairs.length > 0 ? ` ${pairs.join(", ")} ` : ""}}`;
  },
});

export default { URL, URLSearchParams: LibraryParams };
