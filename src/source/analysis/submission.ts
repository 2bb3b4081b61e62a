// A submission as the tools see it: which files are judged, and where their imports lead.
import type TypeScript from "typescript";
import {
  findFile,
  findProjectModule,
  importedPath,
  isCodeFile,
  isDeclarationFile,
  isJsonFile,
  isOwnImport,
  moduleKey,
  pathInProject,
  resolveImport,
  specifierFor,
  withoutExtension,
  type Project,
} from "../../base/module-paths.js";
import type { Sources } from "../../base/sources.js";
import { belongsToTests, isTestFile } from "../../intake/test-files.js";
import { isUntouched } from "./findings.js";
import { typescript } from "./tools.js";
import type { ProjectSettings } from "./types.js";

/** What a bundler lets code import besides scripts. */
const ASSET =
  /\?|\.(s?css|sass|less|svg|png|jpe?g|gif|webp|avif|ico|mp[34]|wav|woff2?|html|md|txt|vue|svelte)$/i;

/** A file of the student's, or one of the assignment's own. */
export interface ProjectFile {
  owner: "student" | "provided";
  path: string;
}

export interface JudgedFile {
  path: string;
  text: string;
  /** The solution's file whose settings it gets: its namesake, or else its first importer's. */
  judgedAs: string;
}

/** Whether TypeScript can read the file by itself, which it cannot with Vue's and Svelte's. */
export function isPlainScript(path: string): boolean {
  return /\.([cm]?[jt]s|[jt]sx)$/i.test(path);
}

function findWithTypes(paths: string[], path: string): string | undefined {
  const stem = withoutExtension(path).replace(/\.d$/, "");
  return findFile(paths, path) ?? findFile(paths, `${stem}.d.ts`);
}

function specifiersIn(path: string, text: string): string[] {
  const ts = typescript();
  const found: string[] = [];
  // Not by recursion, as a long chain of `+` is a deep tree.
  const nodes: TypeScript.Node[] = [ts.createSourceFile(path, text, ts.ScriptTarget.Latest)];
  for (const node of nodes) {
    ts.forEachChild(node, (child) => void nodes.push(child));
    let named: TypeScript.Node | undefined;
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) named = node.moduleSpecifier;
    else if (ts.isExternalModuleReference(node)) named = node.expression;
    else if (ts.isCallExpression(node)) named = node.arguments[0];
    else if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument))
      named = node.argument.literal;
    if (named && ts.isStringLiteralLike(named)) found.push(named.text);
  }
  return found;
}

export class AnalysedSubmission {
  /** Code, JSON and declaration files, by path. */
  readonly texts: Map<string, string>;
  readonly #project: Project;

  constructor(
    private readonly settings: ProjectSettings,
    { files, entries, declarations }: Sources,
  ) {
    this.texts = new Map(Object.entries({ ...declarations, ...files }));
    const paths = [...this.texts.keys()];
    const find = (path: string): string | undefined => findWithTypes(paths, path);
    this.#project = { wanted: settings.wanted, entries, find };
  }

  get isProject(): boolean {
    return this.settings.isProject === true;
  }

  /** The paths of the files whose errors are the student's. */
  ownPaths(): string[] {
    return [...this.texts.keys()].filter(
      (path) =>
        !this.isProject ||
        !(belongsToTests(path) || isUntouched(this.texts.get(path)!, this.settings.provided[path])),
    );
  }

  /** Whether an import means a script of the project's, and neither a package nor an asset. */
  isOwnCode(specifier: string): boolean {
    return isOwnImport(specifier, this.settings.wanted) && !ASSET.test(specifier);
  }

  /** Where an import of one of the project's files leads, as in the sandbox. */
  follow(specifier: string, importer: ProjectFile): ProjectFile | undefined {
    const { entries, wanted } = this.#project;
    if (!isOwnImport(specifier, wanted)) return undefined;
    if (this.isProject)
      return this.#inProject(importedPath(specifier, importer.path, wanted.aliases));
    const graded = (name: string): ProjectFile | undefined =>
      entries[name] === undefined ? undefined : { owner: "student", path: entries[name] };
    if (importer.owner === "provided") {
      const path = importedPath(specifier, importer.path, wanted.aliases);
      const keys = [path, `${path}/index`].map(moduleKey);
      const name = wanted.files.find((each) => keys.includes(moduleKey(each)));
      return name ? graded(name) : (this.#provided(path) ?? this.#provided(`${path}/index`));
    }
    const target = resolveImport(specifier, importer.path, this.#project);
    if (target.kind === "file") return { owner: "student", path: target.path };
    if (target.kind === "nothing") return this.#givenDeclarations(target.path);
    return target.kind === "graded" ? graded(target.name) : this.#provided(target.name);
  }

  /**
   * The student's files other than tests, and all that they import, whatever that is named. Of a
   * whole project, every script that is their own.
   */
  judgedFiles(): JudgedFile[] {
    const { entries, wanted } = this.#project;
    const { solutionPaths } = this.settings;
    if (this.isProject)
      return this.ownPaths()
        .filter((path) => isPlainScript(path) && !isDeclarationFile(path))
        .map((path) => ({
          path,
          text: this.texts.get(path)!,
          judgedAs: findProjectModule(solutionPaths.filter(isPlainScript), path) ?? path,
        }));
    const judged = new Map<string, string>();
    const add = (place: ProjectFile | undefined, fallback: string): void => {
      if (place?.owner !== "student" || judged.has(place.path)) return;
      if (!isCodeFile(place.path) || isDeclarationFile(place.path)) return;
      const own = pathInProject(place.path, entries);
      const namesake = isTestFile(own) ? undefined : findFile(solutionPaths, own);
      judged.set(place.path, namesake ?? fallback);
    };
    const [name, path] = Object.entries(entries)[0] ?? [];
    for (const module of [...wanted.files, ...(wanted.optional ?? [])]) {
      if (name === undefined || path === undefined || isTestFile(module)) continue;
      const place: ProjectFile | undefined =
        entries[module] === undefined
          ? this.follow(specifierFor(module, name), { owner: "student", path })
          : { owner: "student", path: entries[module] };
      add(place, findFile(solutionPaths, module) ?? `${module}.ts`);
    }
    // The loop also visits what is added on the way.
    for (const [path, judgedAs] of judged) {
      for (const specifier of specifiersIn(path, this.texts.get(path)!))
        add(this.follow(specifier, { owner: "student", path }), judgedAs);
    }
    return [...judged].map(([path, judgedAs]) => ({ path, text: this.texts.get(path)!, judgedAs }));
  }

  /** In a whole project each file is in its place, and the student's lie over the starter's. */
  #inProject(meant: string): ProjectFile | undefined {
    const owners = {
      student: [...this.texts.keys()],
      provided: Object.keys(this.settings.provided),
    };
    for (const owner of ["student", "provided"] as const) {
      const paths = owners[owner].filter((path) => isPlainScript(path) || isJsonFile(path));
      const path =
        findProjectModule(paths, meant.replace(/\/$/, "")) ?? findWithTypes(paths, meant);
      if (path !== undefined) return { owner, path };
    }
    return undefined;
  }

  #provided(name: string): ProjectFile | undefined {
    const path = findWithTypes(Object.keys(this.settings.provided), name);
    return path === undefined ? undefined : { owner: "provided", path };
  }

  /** Nothing runs from a declaration file, so a student need not hand the starter's back in. */
  #givenDeclarations(path: string): ProjectFile | undefined {
    const place = this.#provided(pathInProject(path, this.#project.entries));
    return place?.path.endsWith(".d.ts") ? place : undefined;
  }
}
