import type { Bundle } from "./bundle.js";
import { linkOptionsFor } from "./compile.js";
import { link, type LinkOptions } from "./link.js";
import { moduleId, type Module, type Modules } from "./modules.js";

/** The pieces of the solution that take the place of a student's own. */
export interface StandIns {
  files: string[];
  functions: { file: string; name: string }[];
}

/** A student's modules with pieces of the solution swapped in. Nothing else of it is importable. */
export function withStandIns(student: Bundle, solution: Bundle, standIns: StandIns): Bundle {
  const lent = standIns.functions.map(({ name }) => name);
  const modules: Modules = new Map(solution.modules);
  for (const [id, module] of student.modules)
    modules.set(id, lent.length === 0 ? module : relinked(module, { lent }));
  for (const file of [...standIns.files, ...standIns.functions.map((each) => each.file)]) {
    modules.set(moduleId("lent", file), solution.modules.get(moduleId("graded", file))!);
  }
  for (const file of standIns.files) {
    const theirs = modules.get(moduleId("graded", file))!;
    const links = { ours: moduleId("lent", file), theirs: moduleId("replaced", file) };
    const exportNames = theirs.kind === "code" ? theirs.exportNames : [];
    modules.set(links.theirs, theirs);
    modules.set(moduleId("graded", file), { kind: "overlay", links, exportNames });
  }
  return { modules, notes: student.notes };
}

/** A student's module with other options for linking. Any other comes back as it is. */
export function relinked(module: Module, options: LinkOptions): Module {
  if (module.kind !== "code" || !module.origin) return module;
  const { origin } = module;
  const { module: linked, edits } = link(origin.javascript, {
    ...linkOptionsFor(origin.path, origin.text),
    ...options,
  });
  return linked.code === module.code
    ? module
    : { ...module, code: linked.code, origin: { ...origin, edits } };
}
