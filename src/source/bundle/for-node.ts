// Compiles one file for Node itself to run, outside the sandbox. Bundling would rename variables and
// hide a `const` that is used too early, so each file stays a module of its own.
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type { AnyNode } from "acorn";
import { transform } from "esbuild";
import type { TypeScriptOptions } from "../../base/sources.js";
import { firstError } from "./esbuild-error.js";
import { declaredNames, isFunction, nameOf, readSyntax, textOf, type Syntax } from "./syntax.js";

/** A place where a file names another module. The offsets are those of the quoted name. */
export interface ImportSite {
  specifier: string;
  start: number;
  end: number;
  /** It is loaded whenever the file is, so its absence is sure to stop the program. */
  isCertain: boolean;
  /** Node can read a JSON file as it is for this request. */
  takesJson: boolean;
  /** The exports that an `import` asks for. */
  names: { name: string; start: number }[];
}

export interface NodeModule {
  javascript: string;
  map: string;
  isModule: boolean;
  requests: ImportSite[];
  /** Undefined where only running the file would tell. */
  exportNames?: string[];
  /** Running it would call nothing. */
  onlyDeclares: boolean;
}

export interface NodeOptions {
  isEntry: boolean;
  typescript: TypeScriptOptions;
}

export async function compileForNode(
  path: string,
  text: string,
  { isEntry, typescript }: NodeOptions,
): Promise<NodeModule | { error: string; line: number }> {
  const url = pathToFileURL(path).href;
  const [file, folder] = [JSON.stringify(path), JSON.stringify(dirname(path))];
  try {
    const { code, map } = await transform(text, {
      // As in grading, a .js file may hold types, and may import the names of types.
      ...(/\.json$/i.test(path) ? { loader: "json", format: "esm" } : { loader: "ts" }),
      tsconfigRaw: {
        compilerOptions: {
          ...typescript,
          ...(/js$/i.test(path) && { useDefineForClassFields: true }),
        },
      },
      target: "es2023",
      sourcemap: "external",
      logLevel: "silent",
      // The compiled file lies elsewhere, and must still know itself by the student's path.
      define: {
        ...{ __filename: file, "import.meta.filename": file },
        ...{ __dirname: folder, "import.meta.dirname": folder },
        "import.meta.url": JSON.stringify(url),
        "import.meta.main": String(isEntry),
        ...(isEntry && { "require.main": "module" }),
      },
    });
    const javascript = withFirstLine(code);
    const syntax = readSyntax(javascript);
    const { mappings, ...rest } = JSON.parse(map) as { mappings: string };
    return {
      javascript,
      map: JSON.stringify({ ...rest, mappings: `;${mappings}`, sources: [url] }),
      isModule: syntax.isModule || /\.m[jt]s$/i.test(path),
      requests: requestsIn(syntax),
      exportNames: exportNamesIn(syntax),
      onlyDeclares: onlyDeclares(syntax),
    };
  } catch (error) {
    if (!(error instanceof SyntaxError)) {
      const { text, location } = firstError(error);
      return { error: text, line: location?.line ?? 1 };
    }
    // esbuild leaves a few errors, such as a bad regular expression, to whatever reads its output.
    const message = error.message.replace(/ \(\d+:\d+\)$/, "");
    const culprit = /\/.+\//.exec(message)?.[0] ?? "";
    return {
      error: message,
      line: text.split("\n").findIndex((l) => l.includes(culprit)) + 1 || 1,
    };
  }
}

/**
 * VS Code waits at a file's first statement while it sets breakpoints. Were that inside a function,
 * the file would run on past them.
 */
function withFirstLine(code: string): string {
  const directive = /^(#!.*\n)?"use strict"/.test(code) ? '"use strict"; ' : "";
  return `${directive}globalThis;\n${code.replace(/^#!/, "//")}`;
}

function requestsIn({ visit }: Syntax): ImportSite[] {
  const requests: ImportSite[] = [];
  visit((node, around) => {
    const isRequire =
      node.type === "CallExpression" && "name" in node.callee && node.callee.name === "require";
    const source = isRequire ? node.arguments[0] : "source" in node ? node.source : undefined;
    const specifier = textOf(source);
    if (!source || specifier === undefined) return;
    const hasAttributes =
      ("attributes" in node && node.attributes.length > 0) || ("options" in node && !!node.options);
    requests.push({
      specifier,
      start: source.start,
      end: source.end,
      isCertain: !around.some((each) => isFunction(each) || /^(Try|If)Statement/.test(each.type)),
      takesJson: isRequire || hasAttributes,
      names: node.type === "ImportDeclaration" ? node.specifiers.flatMap(importedName) : [],
    });
  });
  return requests.sort((a, b) => a.start - b.start);
}

function importedName(node: AnyNode): ImportSite["names"] {
  if (node.type === "ImportDefaultSpecifier") return [{ name: "default", start: node.start }];
  return node.type === "ImportSpecifier"
    ? [{ name: nameOf(node.imported)!, start: node.start }]
    : [];
}

function exportNamesIn({ program, isModule }: Syntax): string[] | undefined {
  if (!isModule || program.body.some(({ type }) => type === "ExportAllDeclaration"))
    return undefined;
  return program.body.flatMap((node) => {
    if (node.type === "ExportDefaultDeclaration") return ["default"];
    if (node.type !== "ExportNamedDeclaration") return [];
    const listed = node.specifiers.map(({ exported }) => nameOf(exported)!);
    return [...declaredNames(node.declaration), ...listed];
  });
}

function onlyDeclares({ program, visit }: Syntax): boolean {
  let acts = program.body.some((node) => node.type === "ImportDeclaration" && !node.specifiers[0]);
  visit((node, around) => {
    acts ||= /^(Call|New|Import)Expression|^Throw/.test(node.type) && !around.some(isFunction);
  });
  return !acts;
}
