// Signs in the text of the code that it leans on something which the isolate does in its own way.
// None of these brings an error, so the run itself cannot show them.
import type { Suspect } from "../../../base/failure.js";
import { absentGlobals } from "../../../base/node/missing.js";
import { captures } from "../../../base/text/captures.js";
import type { CodeModule } from "../../../source/bundle/modules.js";

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"));

/** Each of these is undefined or has no effect in the isolate. */
const LACKED = anyOf(
  /\b(NODE_ENV|NODE_TEST_CONTEXT|JEST_WORKER_ID|VITEST\w*|npm_\w+)\b|\benv(\.|\[")(HOME|PATH|PWD|TZ|USER)\b/,
  /(?<=\$gb\.)meta\.(env|glob|resolve)\b/,
  /\brequire\d*\.(cache|extensions|resolve|main\.\w+)/,
  /(?<![\w$.])module\.(children|id|loaded|paths|require)\b/,
  /\bprocess\.(config|features|mainModule|report|versions\.(?!node)\w+)/,
  /\bconstants\.([OS]_[A-Z]+|errno|signals)\b|\bfs\.[FRWX]_OK|\butil\.(is(?!Deep|Array)[A-Z]\w+|log)\b/,
  /\b(copyBytesFrom|(read|write)BigUint64[BL]E|createObjectURL|maxByteLength|(to|from)Web)\b/,
  /\b(uncaughtException|unhandledRejection)\b/,
);

const BUILT_IN =
  /(?<![\w$.])(\w*Array|BigInt|Boolean|Date|\w*Error|Function|Intl|JSON|(Weak)?(Map|Set)|Math|Number|Object|Promise|Reflect|RegExp|String|Symbol)(\.prototype)?/
    .source;
/** What stands before a built-in that is only read. */
const HARMLESS = /(?<!(new|instanceof|typeof|==|!=|\} =) |\.(map|filter|every|some)\()/.source;

const LIMITED: [RegExp, what: string][] = [
  [
    // Outside strict mode, the seal refuses a change without a word.
    anyOf(
      new RegExp(String.raw`${BUILT_IN}\.[\w$]+ (\?\?|\|\|)?= |delete ${BUILT_IN}\.`),
      new RegExp(String.raw`${HARMLESS}${BUILT_IN}[;,)[\]]`),
      /definePropert(y|ies)\((globalThis|global|console|process)\b/,
      /(__proto__|constructor\.prototype|getPrototypeOf\(.{0,80}\))(\.[\w$]+|\[.{1,80}\]) = /,
    ),
    "the seal on built-ins",
  ],
  [
    /\btypeof (describe|expect|it|jest|test|vi)\b|\bglobal(This)?\.(describe|expect|it|jest|test|vi)\b/,
    "the runner's globals",
  ],
  [/\bDate(\.now\b|\(\))|\bperformance\b|\.(hrtime|uptime|cpuUsage)\b/, "the clock"],
  // The isolate's numbers have 32 bits, so they have fewer digits than Node's, and repeat sooner.
  [/\bMath\.random\b|\{[^{}]{0,200}\brandom\b[^{}]{0,200}\} = Math\b/, "random numbers"],
  [/Error\(\)\.stack\b/, "the text of a stack trace"],
  [/(?<![\w$.])eval\(/, "eval"],
];

const ABSENT_GLOBAL = new RegExp(String.raw`\b(${absentGlobals().join("|")})\b`, "g");

/** One module is asked about for each test file, and for each test that fails. */
function remembered<Value>(find: (code: string) => Value): (module: CodeModule) => Value {
  const known = new WeakMap<CodeModule, Value>();
  return (module) => {
    if (!known.has(module)) known.set(module, find(module.code));
    return known.get(module)!;
  };
}

export const telltaleIn = remembered((code): Suspect | undefined => {
  const [lacked] = LACKED.exec(code) ?? [];
  if (lacked) return { kind: "lacks", what: lacked.slice(0, 60).replace(/^meta/, "import.meta") };
  const [, what] = LIMITED.find(([pattern]) => pattern.test(code)) ?? [];
  return what === undefined ? undefined : { kind: "limit", what };
});

export const absentGlobalsIn = remembered((code) => [...new Set(captures(ABSENT_GLOBAL, code))]);
