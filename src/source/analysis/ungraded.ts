// Type errors that cost nothing, and are shown only because they may explain a failure.
import { type Finding } from "../../base/failure.js";
import { isCodeFile, isJsonFile } from "../../base/module-paths.js";
import type { Sources, ExpectedFiles } from "../../base/sources.js";
import { DEFAULT_CPU_SECONDS, type Analysis } from "./types.js";

/** Ordinary code takes a hundredth of this. Slower code just gets no type errors shown. */
const TYPES_CPU_SECONDS = 3;

/** TypeScript's error codes, by what they say. Other errors, such as an implicit `any`, are mostly about code that works. */
const HELPFUL = {
  unknownName: [2304, 2552, 2662, 2663, 2693, 1361],
  unknownMember: [2339, 2551, 2576, 2561, 2820],
  unknownImport: [2305, 2724, 2459, 2460, 2613, 2614, 1192],
  noValueYet: [2564, 2565, 2454, 2448, 2449, 2729],
  unfinishedClass: [2420, 2720, 2416, 2689, 2393],
  wrongCall: [2554, 2555, 2348, 2349, 2351, 2774, 6234],
  noReturn: [2355, 2366],
  wrongKind: [2322, 2345, 2353, 2739, 2740, 2741, 2362, 2363, 2365, 2488],
  neverTrue: [2367, 2678, 2839, 2845, 2872, 2873],
  cannotChange: [2540, 2588],
};
/** The codes for "possibly undefined", which help only on the line that threw. */
const MAY_BE_NOTHING = [2531, 2532, 2533, 2683, 2722, 18047, 18048, 18049];
const IN_TYPESCRIPT = new Set(Object.values(HELPFUL).flat());
/** Without annotations, only a name that exists nowhere is sure to be wrong. */
const IN_JAVASCRIPT = new Set([...HELPFUL.unknownName, ...HELPFUL.unknownImport, 2551]);

/** These analyses need only what a pack or a stored class holds, and take any version of the tools. */
export function ungradedAnalyses(
  wanted: ExpectedFiles,
  starter: Record<string, string>,
): { types: Analysis; lint: Analysis } {
  const { files, optional, provided, aliases } = wanted;
  const code = Object.entries(starter).filter(([path]) => isCodeFile(path) || isJsonFile(path));
  const projectIn = (extension: string): Analysis["project"] => ({
    wanted: { files, optional, provided, aliases },
    solutionPaths: files.map((name) => name + extension),
    compilerOptions: { strict: true, useDefineForClassFields: false },
    provided: Object.fromEntries(code),
    // A package's types are not at hand, so all that it exports is `any`.
    packages: [],
    packageTypes: {},
    withoutNodeTypes: true,
  });
  return {
    // Judged as JavaScript, a file in either language is checked.
    types: { project: projectIn(".js"), cpuSeconds: TYPES_CPU_SECONDS, tools: {} },
    lint: { project: projectIn(".ts"), lint: {}, cpuSeconds: DEFAULT_CPU_SECONDS, tools: {} },
  };
}

function codeOf({ rule }: Finding): number {
  return Number(rule.slice("TS".length));
}

/** Whether an error is right about the types, although the code may well do what it should. */
function isHarmless(finding: Finding, text: string): boolean {
  const { message } = finding;
  const [, name = ""] = /^(?:Cannot find name|Property) '([\w$]+)'/.exec(message) ?? [];
  const word = name.replaceAll("$", "\\$");
  // A name in a JSDoc comment is no part of the code.
  if (/^(\/\*)?\*/.test(finding.source ?? "")) return true;
  // The checker is not given Node's own types.
  if (message.startsWith("Cannot find name"))
    return name in globalThis || /^(__\w+|exports)$/.test(name);
  if (/'(ImportMeta|ErrorConstructor)'/.test(message)) return true;
  if (HELPFUL.wrongKind.includes(codeOf(finding)))
    return /(\| |ype ')(null|undefined)'|'(never|unknown)(\[\])?'|'readonly |\[\]' is not assignable to type '\[|Type 'string' is not assignable to type '"/.test(
      message,
    );
  if (codeOf(finding) !== 2339) return false;
  return (
    /on type '(\{\}|object|never|unknown)'/.test(message) ||
    new RegExp(`\\.${word} ?=[^=]`).test(text)
  );
}

export function isHelpful(
  finding: Finding,
  { files }: Sources,
  threwAt?: { file: string; line: number },
): boolean {
  const code = codeOf(finding);
  if (MAY_BE_NOTHING.includes(code))
    return finding.file === threwAt?.file && finding.line === threwAt.line;
  const helpful = /js$/i.test(finding.file) ? IN_JAVASCRIPT : IN_TYPESCRIPT;
  return helpful.has(code) && !isHarmless(finding, files[finding.file] ?? "");
}
