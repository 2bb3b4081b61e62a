import { labelled, withMissing } from "gradebox:runtime";
import { MODULES, builtInName } from "../../../../base/node/catalogue.js";
import { load } from "../lazy.js";

function requireBuiltIn(specifier: string): unknown {
  const name = builtInName(specifier);
  if (name) return load(name as "node:fs");
  const message = `Cannot import "${specifier}": import createRequire at the top of the file`;
  throw new Error(labelled("unresolved-import", specifier, message));
}

const modules = {
  // A file that imports this module gets its own `require` in place of this one, which finds only Node's.
  createRequire: () => requireBuiltIn,
  builtinModules: [...MODULES],
  isBuiltin: (name: string) => builtInName(name) !== undefined,
};

export default withMissing("module", modules, {
  "Load modules with import, or with createRequire.":
    "Module syncBuiltinESMExports registerHooks runMain register enableCompileCache findPackageJSON " +
    "flushCompileCache getCompileCacheDir stripTypeScriptTypes findSourceMap SourceMap " +
    "getSourceMapsSupport setSourceMapsSupport",
});
