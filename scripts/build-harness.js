// Builds the test harness, and the runners' own libraries, each as one CommonJS text.
// The libraries trust the value under test. Here each such place is led to src/sandbox/guest/harness/distrust.ts.
import { parse } from "acorn";
import { full } from "acorn-walk";
import { build } from "esbuild";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { writeLicences } from "./build-platform.js";

const FOLDER = "src/sandbox/guest/harness/libraries";

/** For each library's file, pairs of what must be found in it and what takes its place. */
const PATCHES = {
  "chai/index.js": [
    [/obj\[Symbol\.toStringTag\]/g, "undefined"],
    ["comparisonString.indexOf(errMatcher)", "`${comparisonString}`.indexOf(errMatcher)"],
    ["expected.indexOf(possibility)", "$guard.contains(expected, possibility)"],
    ['Object.defineProperty(Object.prototype, "should", {', "$guard.offerShould({"],
    // The rest is for speed: names, and wrappers that only word a misspelt assertion better.
    ["var __name = (target, value) =>", '$& !value.endsWith("Error") ? target :'],
    ["function addLengthGuard(fn, assertionName, isChainable) {", "$& return fn;"],
    ["function proxify(obj, nonChainableMethodName) {", "$& return obj;"],
    ["new EventTarget()", "$guard.pluginEvents"],
    ["extends Event {", "extends $guard.PluginEvent {"],
  ],
  "@vitest/expect/dist/index.js": [
    ["function isAsymmetric(obj) {", "$& return $guard.isMatcher(obj);"],
    ["this.sample = sample;", "$& $guard.trustLibraryMatcher(this);"],
    ["if (a.size !== undefined) {", "[a, b] = $guard.collections(a, b); if (!a) return false; $&"],
    [/typeof URL === "function" && a instanceof URL/g, "$guard.isUrl(a)"],
    // For speed: a second copy of every matcher, which only vitest's browser mode reads.
    [/utils\.addMethod\(globalThis\[JEST_MATCHERS_OBJECT\]\.matchers.*/g, ""],
  ],
  "@vitest/spy/dist/index.js": [
    ['"_isMockFunction" in fn && ', ""],
    [
      'Object.defineProperty(mock, "mock"',
      'Object.defineProperty($guard.addControls(mock), "mock"',
    ],
    ["mock[Symbol.dispose] =", "$guard.addControls(mock)[Symbol.dispose] ="],
  ],
  "@jest/expect-utils/build/index.js": [
    ["function isAsymmetric(obj) {", "$& return $guard.isMatcher(obj);"],
    ["if (a.size !== undefined) {", "[a, b] = $guard.collections(a, b); if (!a) return false; $&"],
    // Equal counts of keys are not enough where a getter changes its answer.
    ["if (bKeys.length !== size) {", "if (!$guard.haveSameKeys(aKeys, bKeys)) {"],
  ],
  "expect/build/index.js": [
    ["this.sample = sample;", "$& $guard.trustLibraryMatcher(this);"],
    [/const isSpy = .*/, "const isSpy = () => false;"],
    ["thrown.message.includes(expected)", "`${thrown.message}`.includes(expected)"],
    // It would make six functions for every matcher, and capture a stack, at each `expect`.
    [
      /const expectation = \{[^]*?return expectation;/,
      `const offer = (make, more) => new Proxy(allMatchers, { get: (all, given) => {
         const name = Object.hasOwn(all, given) ? given : $guard.EARLIER_NAMES.get(given);
         return more?.(given) ?? (name && make(name, all[name])); } });
       const chain = (make, more) => offer((...matcher) => make(false, ...matcher), (name) =>
         name === "not" ? offer((...matcher) => make(true, ...matcher)) : more?.(name));
       const later = (make) => chain((isNot, name, matcher) =>
         make(name, getPromiseMatcher(name, matcher) || matcher, isNot, actual, new JestAssertionError()));
       return chain((isNot, name, matcher) => makeThrowingMatcher(matcher, isNot, "", actual), (name) =>
         name === "resolves" ? later(makeResolveMatcher) : name === "rejects" ? later(makeRejectMatcher) : undefined);`,
    ],
    [
      /const utils = \{\s+\.\.\.matcherUtils,/,
      "const utils = makeThrowingMatcher.utils ??= { ...matcherUtils,",
    ],
  ],
  // The clock is kept apart from the function that it was set on, which is this proxy.
  "@sinonjs/fake-timers/src/fake-timers-src.js": [[/ClockDate\.clock/g, "ClockDateProxy.clock"]],
  "jest-mock/build/index.js": [
    ["Object.defineProperty(f, 'mock'", "Object.defineProperty($guard.addControls(f), 'mock'"],
    ["f[this._environmentGlobal.Symbol.dispose] =", "$guard.addControls(f)[Symbol.dispose] ="],
  ],
};

const patches = {
  name: "patches",
  setup({ onLoad, onResolve }) {
    onLoad({ filter: /node_modules.*\.js$/ }, ({ path }) => {
      const name = path.replaceAll("\\", "/").replace(/^.*node_modules\//, "");
      let contents = readFileSync(path, "utf8");
      for (const [found, replacement] of PATCHES[name] ?? []) {
        const patched = contents.replace(found, replacement);
        if (patched === contents) throw new Error(`${name} has changed: it lacks ${found}.`);
        contents = patched;
      }
      return { contents };
    });
    // One chai serves vitest's matchers and the tests that import it, as under vitest.
    onResolve({ filter: /^chai$/ }, ({ importer }) =>
      importer.includes("node_modules") ? { path: "chai", external: true } : undefined,
    );
  },
};

/** The same names as in src/checks/suites/isolate/test-edits.ts, and those that only the libraries use. */
const CONTROL = /^(mock([A-Z]\w*)?|getMock\w+|withImplementation|whenCalledWith|_protoImpl|clock)$/;
/** Methods that would hand the expected value, or the verdict, to the value under test. */
const ASKING = /^(indexOf|includes|match|some|every|filter|forEach|has|then)$/;

function guarded(code, { judges }) {
  const [openers, closers, skipped] = [[], [], new Set()];
  const open = ({ start }, text) => openers.unshift([start, start, text]);
  const close = (start, end, text) => closers.push([start, end, text]);
  const wrap = (node, name) => (open(node, ` $guard.${name}((`), close(node.end, node.end, "))"));
  const program = parse(code, { ecmaVersion: "latest", preserveParens: true });
  const written = new Set();
  full(program, (node) => {
    if (node.type === "AssignmentExpression") written.add(node.left);
    if (node.type === "NewExpression") skipped.add(node.callee);
  });
  const nameOf = (node) =>
    node.type === "MemberExpression" && !node.computed && node.object.type !== "Super"
      ? node.property.name
      : "";
  const isOptional = (node) => code.slice(node.start, node.end).includes("?.");
  full(program, (node) => {
    const name = skipped.has(node) ? "" : nameOf(node);
    if (name === "_isMockFunction" || CONTROL.test(name)) {
      const reading = name === "_isMockFunction" ? "onlyControls" : "controls";
      if (node.optional || !isOptional(node))
        wrap(node.object, written.has(node) ? "addControls" : reading);
    }
    if (!judges) return;
    if (node.type === "ThrowStatement") wrap(node.argument, "failing");
    else if (node.type === "BinaryExpression" && node.operator === "instanceof") {
      open(node, " $guard.isInstance(");
      close(node.left.end, node.right.start, ",");
      close(node.end, node.end, ")");
    } else if (node.type === "CallExpression" && ASKING.test(nameOf(node.callee))) {
      if (isOptional(node.callee) || node.optional) return;
      open(node, " $guard.ask(");
      const rest = node.arguments[0]?.start ?? node.end - 1;
      close(node.callee.object.end, rest, `,"${nameOf(node.callee)}",`);
    }
  });
  const edits = [...closers, ...openers].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  let [result, done] = ["", 0];
  for (const [start, end, text] of edits) {
    result += code.slice(done, start) + text;
    done = end;
  }
  return result + code.slice(done);
}

const OPTIONS = { bundle: true, format: "cjs", target: "es2023", legalComments: "none" };

export async function buildHarness() {
  const [libraries, harness] = await Promise.all([
    build({
      ...OPTIONS,
      entryPoints: readdirSync(FOLDER).map((file) => join(FOLDER, file)),
      outdir: "dist/assets",
      mainFields: ["main", "module"],
      conditions: ["require"],
      external: ["timers", "timers/promises", "perf_hooks", "util"],
      alias: Object.fromEntries(
        ["chalk", "jest-util", "jest-message-util"].map((name) => [
          name,
          "./src/sandbox/guest/harness/jest-parts.ts",
        ]),
      ),
      // Whatever a student adds to the real global object must mean nothing to a library.
      define: {
        ...Object.fromEntries(
          "window self process Buffer Node DOMTokenList Window Temporal"
            .split(" ")
            .map((name) => [name, "undefined"]),
        ),
        "process.env.NODE_ENV": '"production"',
        global: "$guard.globalObject",
        globalThis: "$guard.globalObject",
        "Object.prototype.toString": "$guard.toTag",
      },
      plugins: [patches],
      minifyWhitespace: true,
      metafile: true,
      write: false,
    }),
    build({
      ...OPTIONS,
      entryPoints: { harness: "src/sandbox/guest/harness/main.ts" },
      outdir: "dist/assets",
      banner: { js: '"use strict";' },
      minifyWhitespace: true,
      metafile: true,
    }),
  ]);
  for (const { path, text } of libraries.outputFiles) {
    const name = basename(path, ".js");
    const body = guarded(text, { judges: /^chai$|-expect$/.test(name) });
    const maker = `module.exports = (module, require, $guard) => {"use strict";${body}};`;
    writeFileSync(`dist/assets/harness-${name}.js`, maker);
  }
  writeLicences([libraries, harness], "dist/assets/harness-licences.txt");
}
