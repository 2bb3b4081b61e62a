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
  for (const file of standIns.files) modules.set(`graded:${file}`, ours(file));
  for (const { file } of standIns.functions) modules.set(lentModuleId(file), ours(file));
  return { modules, notes: student.notes };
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
