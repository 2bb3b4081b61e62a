// The interfaces and types of the provided modules, which only their text still has.
import { captures } from "../../base/text/captures.js";
import { wholeWord } from "./source-text.js";

export interface ProvidedType {
  name: string;
  methods: string[];
  fields: string[];
}

/** The text from the brace at `start` to its partner, without what further braces hold. */
function bodyAt(code: string, start: number): string {
  let [body, depth] = ["", 0];
  for (const character of code.slice(start)) {
    if (character === "}" && --depth === 0) break;
    if (depth === 1) body += character;
    if (character === "{") depth++;
  }
  return body;
}

/** `code` holds no comments and no strings. Types that extend another are left out. */
export function typesIn(code: string): ProvidedType[] {
  return [...code.matchAll(/\b(?:interface|type) ([\w$]+)(?:<[^>]*>)?(?: =)? \{/g)].map((found) => {
    const body = bodyAt(code, found.index + found[0].length - 1);
    const starts = "(?:^|[;\\n])\\s*(?:readonly )?([\\w$]+)\\??";
    return {
      name: found[1]!,
      methods: captures(new RegExp(`${starts}[(<]`, "g"), body),
      fields: captures(new RegExp(`${starts}:`, "g"), body),
    };
  });
}

/** The provided type that every annotation of `variable` in `code` gives it. */
export function typeOfVariable(
  variable: string,
  code: string,
  types: ProvidedType[],
): ProvidedType | undefined {
  const annotation = new RegExp(`${wholeWord(variable)}: ([\\w$]+(?:<[^>]*>)?(?:\\[\\])?)`, "g");
  const [only, other] = new Set(captures(annotation, code).map((type) => type.replace(/<.*>/, "")));
  return other ? undefined : types.find(({ name }) => name === only);
}
