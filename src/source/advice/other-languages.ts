// Habits from Java and Python, each with how it is written here.
import { adviceFor, type AdviceTable } from "../../base/node/missing.js";

const JAVA_NAMES: AdviceTable = {
  "To print, write `console.log(…)`.": "System println printf",
  "Use an array: `const list: number[] = []`.": "ArrayList LinkedList List Vector ArrayDeque",
  "Use `new Map()`.": "HashMap TreeMap Hashtable",
  "Use `new Set()`.": "HashSet TreeSet",
  "`Math.floor(Math.random() * n)` gives a whole number from 0 to n - 1.": "Random",
  "Use `Number(text)`, `Math.floor(x)` or `Infinity`.": "Integer Double Float Long",
  "Arrays have their own methods, such as `fill`, `sort` and `slice`.": "Arrays Collections",
  "Compare with `===`.": "Objects",
  "Join strings with `+`.": "StringBuilder StringBuffer",
  "A character is a string of length 1.": "Character",
  "Write `throw new Error(…)`.":
    "Exception RuntimeException IllegalArgumentException IllegalStateException " +
    "UnsupportedOperationException IndexOutOfBoundsException NoSuchElementException",
  "Delete `@Override`: a method needs no such mark.": "Override",
  "Numbers have the type `number`. Round down with `Math.floor(x)`, and make an array with `[]`.":
    "int double float long",
};

const PYTHON_NAMES: AdviceTable = {
  "Write `true` or `false`, in small letters.": "True False",
  "Write `null`.": "None",
  "Write `this`.": "self",
  "Write `list.length`.": "len",
  "To print, write `console.log(…)`.": "print",
  "Write `for (let i = 0; i < n; i++)`.": "range",
  "Write `String(x)`.": "str",
};

const METHODS: AdviceTable = {
  "The length of an array or a string takes no brackets: write `.length`.": "length",
  "An array or a string has `.length`, and a Set or a Map has `.size`, both without brackets.":
    "size",
  "Strings and numbers have no `equals`: compare them with `===`. Compare objects field by field.":
    "equals",
  "Compare `a.toLowerCase() === b.toLowerCase()`.": "equalsIgnoreCase",
  "Compare strings and numbers with `<` and `>`.": "compareTo",
  "To add to an array, use `push`.": "add append addLast offer",
  "To add all of another array, write `list.push(...other)`.": "addAll extend",
  "To read from an array, write `list[index]`.": "get",
  "To write to an array, write `list[index] = value`.": "set",
  "An array or a string has `includes`, and a Set or a Map has `has`.": "contains",
  "A Map has `has`.": "containsKey",
  "A Map has `set`.": "put",
  "With a Map, write `map.get(key) ?? fallback`.": "getOrDefault",
  "For an array or a string, write `.length === 0`.": "isEmpty",
  "An array has `splice(index, 1)`, and a Set or a Map has `delete`.": "remove",
  "To take an array's first item, use `shift`.": "poll removeFirst",
  "An array has `map` and `filter` itself.": "stream",
  "To copy an array, write `[...list]`.": "clone copy",
  'To get the characters of a string, use `split("")`.': "toCharArray",
  "`Math.floor(Math.random() * n)` gives a whole number from 0 to n - 1.": "nextInt randint",
  "To print, write `console.log(…)`.": "println print printf",
};

const TYPE =
  "(?:int|long|short|double|float|boolean|char|void|number|string|[A-Z]\\w*(?:<[^=()]*>)?)(?:\\[\\])*";
const TYPED_NAME = `(?<type>${TYPE}) (?<name>\\w+)`;
const MODIFIERS = "(?:(?:public|private|protected|static|final) )*";
const TYPE_FIRST = "A type before the name is Java.";

/** For a line that does not compile. The first that matches counts. `$name` and `$type` are its groups. */
const SYNTAX: [RegExp | string, string][] = [
  [/[“”‘’]/, 'This line has curly quotes, as a word processor makes. Type straight ones: `"`.'],
  [/^(?:import (?:static )?javax?\.|package [\w.]+;)/, "That line is Java. Delete it."],
  [/^public (?:final )?class (?<name>\w+)/, "`public class` is Java. Write `export class $name`."],
  [`\\bfor ?\\(${TYPED_NAME} ?:`, "That is a Java loop. Write `for (const $name of list)`."],
  [/\bfor ?\((?:let|const|var) (?<name>\w+) ?: ?[\w.()]+\)/, "Write `for (const $name of list)`."],
  [`\\bfor ?\\(${TYPED_NAME}`, `${TYPE_FIRST} Write \`for (let $name = …\`.`],
  [
    `^${MODIFIERS}[A-Z]\\w* ?\\(${TYPED_NAME}`,
    "That is a Java constructor. Here, write `constructor($name: $type)`.",
  ],
  [
    `^(?:export )?${MODIFIERS}${TYPED_NAME} ?\\(`,
    `${TYPE_FIRST} Here it comes last: \`$name(…): $type {\`. Outside a class, \`function\` goes first.`,
  ],
  [
    `^(?:public|private|protected) ${MODIFIERS}${TYPED_NAME}`,
    `${TYPE_FIRST} Write \`private $name: $type\`.`,
  ],
  [
    `^${MODIFIERS}${TYPED_NAME} ?(?:[=;,]|$)`,
    `${TYPE_FIRST} Write \`let $name: $type\` for a variable, and the same without \`let\` for a field.`,
  ],
  [`[(,] ?${TYPED_NAME} ?[,)]`, `${TYPE_FIRST} Write \`$name: $type\`.`],
  [
    /\bnew \w+\[|= ?\{ ?(?:\d|[A-Z_]+,)/,
    "That is a Java array. Write `[1, 2, 3]`, or `new Array(n).fill(0)` for n zeros.",
  ],
  [/\((?:int|long)\) ?[\w(]/, "`(int)` is a Java cast. Round down with `Math.floor(…)`."],
  [
    /\bnew \w+<>/,
    "`<>` is Java. For a list, write `[]`; there are also `new Set()` and `new Map()`.",
  ],
  [/\bfinal \w/, "`final` is Java. Write `readonly` for a field, and `const` for a variable."],
  [/\) throws \w/, "`throws` is Java. Delete it and the names after it."],
  [/[\w)] ?-> /, "`->` is Java. A function's arrow is `=>`, and a `case` ends in `:`."],
  [/\belse ?\(.*\) ?\{/, "`else` takes no condition. Write `else {`, or `else if (…) {`."],
  [/ =< /, "Write `<=`, with the `=` last."],
  [/\b(?:elif|elseif)\b/, "Write `else if`."],
  [
    /[\w)] +(?:and|or) [\w("!]|" +(?:and|or) |\(not \w/,
    "Write `&&` for and, `||` for or, and `!` for not.",
  ],
  [/^(?<name>if|while) [^(]/, "The condition needs round brackets: `$name (…) {`."],
  [
    /^def (?<name>\w+)/,
    "`def` is Python. Write `function $name(…) {`, or just `$name(…) {` in a class.",
  ],
  [/^# /, "A comment starts with `//`."],
];

function typeHere(javaType: string): string {
  return javaType
    .replace(/\b(int|long|short|double|float|Integer|Double)\b/g, "number")
    .replace(/\b(String|char|Character)\b/g, "string")
    .replace(/\b(?:Array|Linked)?List<(\w+)>/, "$1[]")
    .replace(/\b(?:Hash|Tree)(Map|Set)\b/, "$1");
}

export function foreignName(name: string): string | undefined {
  const [java, python] = [adviceFor(JAVA_NAMES, name), adviceFor(PYTHON_NAMES, name)];
  if (java) return `\`${name}\` belongs to Java. ${java}`;
  return python && `\`${name}\` belongs to Python. ${python}`;
}

export function foreignMethod(name: string): string | undefined {
  return adviceFor(METHODS, name);
}

/** `line` holds no comments and no strings. */
export function foreignSyntax(line: string): string | undefined {
  const code = line.trim().replace(/\s+/g, " ").slice(0, 200);
  for (const [pattern, advice] of SYNTAX) {
    const found = new RegExp(pattern).exec(code);
    if (!found) continue;
    const { name = "", type = "" } = found.groups ?? {};
    return advice.replace(/\$(name|type)/g, (group) => (group === "$name" ? name : typeHere(type)));
  }
  return undefined;
}
