import type { Bundle, BundledModule, CodeModule } from "./bundle.js";

/** The pieces of the solution that take the place of a student's own. */
export interface StandIns {
  files: string[];
  functions: { file: string; name: string }[];
}

/** The name under which a module's code receives the functions that stand in. */
export const LENT_PARAMETER = "__lent";

export function lentModuleId(file: string): string {
  return `lent:${file}`;
}

/** A student's modules with pieces of the solution swapped in. Nothing else of it is importable. */
export function withStandIns(student: Bundle, solution: Bundle, standIns: StandIns): Bundle {
  const modules = new Map<string, BundledModule>();
  for (const [id, module] of student.modules) {
    const names = standIns.functions.map(({ name }) => name);
    modules.set(id, "code" in module ? names.reduce(redirectFunction, module) : module);
  }
  for (const [id, module] of solution.modules) {
    if (!id.startsWith("graded:")) modules.set(id, module);
  }
  const ours = (file: string): BundledModule => solution.modules.get(`graded:${file}`)!;
  for (const file of standIns.files) {
    const links = { ours: `solution:standing in for ${file}`, theirs: `student:replaced ${file}` };
    const theirs = modules.get(`graded:${file}`)!;
    modules.set(links.ours, ours(file)).set(links.theirs, theirs);
    modules.set(`graded:${file}`, { code: overlayCode(exportedNames(theirs)), links });
  }
  for (const { file } of standIns.functions) modules.set(lentModuleId(file), ours(file));
  return { modules, notes: student.notes };
}

function exportedNames(module: BundledModule): string[] {
  if (!("code" in module)) return [];
  const listed = /^__export\(\w+, \{\n([^}]*)\}/m.exec(module.code)?.[1] ?? "";
  return [
    ...listed.matchAll(/^ {2}([\w$]+):/gm),
    ...module.code.matchAll(/^(?:module\.)?exports\.([\w$]+) =/gm),
  ].map(([, name]) => name!);
}

/**
 * Our file's exports, in the shape that the student's other files expect: with a default export,
 * and with the student's further exports. Their file is run only if one of those is used.
 */
function overlayCode(theirNames: string[]): string {
  return `
const ours = require("ours");
const names = Object.keys(ours);
const offer = (name, get) => Object.defineProperty(exports, name, { get, enumerable: true });
Object.defineProperty(exports, "__esModule", { value: true });
for (const name of names) offer(name, () => ours[name]);
let fallback;
const findDefault = () => {
  let theirs;
  try { theirs = require("theirs"); } catch { return names.length === 1 ? ours[names[0]] : ours; }
  const given = theirs.__esModule ? theirs.default : theirs;
  if (names.some((name) => given?.[name] !== undefined)) return { ...given, ...ours };
  const meant = names.find((name) => theirs[name] === given) ?? names.find((name) => !(name in theirs));
  return meant === undefined ? given : ours[meant];
};
for (const name of new Set(["default", ...${JSON.stringify(theirNames)}])) {
  if (name in exports) continue;
  offer(name, name === "default" ? () => (fallback ??= findDefault()) : () => require("theirs")[name]);
}`;
}

/** Points a top-level function's name at the lent one. esbuild starts only such lines unindented. */
function redirectFunction(module: CodeModule, name: string): CodeModule {
  const pattern = name.replaceAll("$", "\\$");
  const declared = new RegExp(`^((async )?function |const |let |var )${pattern}(?![\\w$])`, "m");
  const assigned = new RegExp(`^(module\\.)?exports\\.${pattern} =`, "m");
  const lent = `${LENT_PARAMETER}.${name}`;
  let { code } = module;
  if (declared.test(code)) {
    // "let  " is as long as "const", which keeps the source map true.
    code = `${code.replace(declared, (line) => line.replace(/^const/, "let  "))}\n${name} = ${lent};`;
  }
  if (assigned.test(code)) code += `\nmodule.exports.${name} = ${lent};`;
  return code === module.code ? module : { ...module, code };
}
