// A TypeScript program over files in memory. Each submission gets its own, and with it its own
// globals. Only the syntax trees of files that are no student's are shared.
import { readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import type TypeScript from "typescript";
import { hasBaseNameOf, isDeclarationFile } from "../../base/module-paths.js";
import { readDeclarations, typesPackageOf } from "./declarations.js";
import type { ProjectFile, AnalysedSubmission } from "./submission.js";
import { manifestOfTool, NODE_TYPES, typescript } from "./tools.js";
import type { ProjectSettings } from "./types.js";

const ROOTS = { student: "/student/", provided: "/provided/" };
const LIBRARIES = "/lib";
const PACKAGES = "/packages/node_modules/";
const NODE = "/node/node_modules/";
const UNTYPED_PACKAGES = "/packages/untyped.d.ts";

/** What the sandbox has beyond the ES libraries is Node's, and never a browser's. */
const DEFAULT_LIBRARY = "lib.esnext.d.ts";

export function fileNameOf({ owner, path }: ProjectFile): string {
  return posix.join(ROOTS[owner], path);
}

function readLibrary(name: string): string {
  return readFileSync(join(dirname(manifestOfTool("typescript")), "lib", name), "utf8");
}

function under(folder: string, files: Record<string, string>): [string, string][] {
  return Object.entries(files).map(([path, text]) => [folder + path, text]);
}

/** The options that make imports work as they do in the sandbox replace the assignment's. */
function optionsOf({ compilerOptions, isProject }: ProjectSettings): TypeScript.CompilerOptions {
  const ts = typescript();
  return {
    target: ts.ScriptTarget.ESNext,
    ...(isProject && { jsx: ts.JsxEmit.ReactJSX, allowUmdGlobalAccess: true }),
    ...(isProject && !("target" in compilerOptions) && { lib: [DEFAULT_LIBRARY, "lib.dom.d.ts"] }),
    ...(compilerOptions as TypeScript.CompilerOptions),
    module: ts.ModuleKind.Preserve,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    moduleDetection: ts.ModuleDetectionKind.Force,
    ...{ allowImportingTsExtensions: true, resolveJsonModule: true, allowJs: true, checkJs: true },
    ...{ esModuleInterop: true, allowSyntheticDefaultImports: true, skipLibCheck: false },
    ...{ types: [], noEmit: true, ignoreDeprecations: "6.0" },
  };
}

/** Takes from a student's file all that would switch errors off, or bring in other files. */
function withoutDirectives(file: TypeScript.SourceFile): TypeScript.SourceFile {
  // The first two are TypeScript's own fields for @ts-nocheck, @ts-ignore and @ts-expect-error.
  return Object.assign(file, {
    checkJsDirective: undefined,
    commentDirectives: undefined,
    referencedFiles: [],
    typeReferenceDirectives: [],
    libReferenceDirectives: [],
    hasNoDefaultLib: false,
  });
}

/** Makes the programs of one assignment. */
export class Programs {
  readonly #options: TypeScript.CompilerOptions;
  /** Every file that is no student's, by file name. */
  readonly #texts: Map<string, string>;
  readonly #trees = new Map<string, TypeScript.SourceFile>();
  readonly #resolutions: TypeScript.ModuleResolutionCache;

  constructor(private readonly settings: ProjectSettings) {
    const ts = typescript();
    this.#options = optionsOf(settings);
    this.#resolutions = ts.createModuleResolutionCache("/", (name) => name, this.#options);
    this.#texts = new Map([
      ...under(
        NODE,
        settings.withoutNodeTypes ? {} : readDeclarations([NODE_TYPES], manifestOfTool(NODE_TYPES)),
      ),
      ...under(PACKAGES, settings.packageTypes),
      ...under(ROOTS.provided, settings.provided),
    ]);
    const isTyped = (name: string): boolean =>
      [name, typesPackageOf(name)].some((each) => `${each}/package.json` in settings.packageTypes);
    // It is no fault of a student's that a package has no types.
    const untyped = settings.packages.filter((name) => !settings.isProject && !isTyped(name));
    const stubs = untyped.map((name) => `declare module "${name}"; declare module "${name}/*";`);
    this.#texts.set(UNTYPED_PACKAGES, stubs.join("\n"));
  }

  /** A program of the student's files at `paths`, and of their declaration files. */
  create(submission: AnalysedSubmission, paths: string[]): TypeScript.Program {
    const ts = typescript();
    const nameOf = (path: string): string => fileNameOf({ owner: "student", path });
    const own = new Map([...submission.texts.keys()].map((path) => [nameOf(path), path]));
    const host: TypeScript.CompilerHost = {
      fileExists: (name) => this.#texts.has(name),
      readFile: (name) => this.#texts.get(name),
      getSourceFile: (name, options) => {
        const text = own.has(name) ? submission.texts.get(own.get(name)!) : undefined;
        if (text === undefined) return this.#sharedTree(name, options);
        return withoutDirectives(ts.createSourceFile(name, text, options, true));
      },
      resolveModuleNameLiterals: (literals, name) =>
        literals.map(({ text }) => {
          const importer: ProjectFile | undefined = own.has(name)
            ? { owner: "student", path: own.get(name)! }
            : name.startsWith(ROOTS.provided)
              ? { owner: "provided", path: name.slice(ROOTS.provided.length) }
              : undefined;
          if (!importer) return this.#resolveInPackages(text, name, host);
          const place = submission.follow(text, importer);
          return place
            ? { resolvedModule: resolved(fileNameOf(place)) }
            : this.#resolveAllowed(text, host);
        }),
      getDefaultLibLocation: () => LIBRARIES,
      getDefaultLibFileName: (options) =>
        `${LIBRARIES}/${"target" in this.settings.compilerOptions ? ts.getDefaultLibFileName(options) : DEFAULT_LIBRARY}`,
      getCurrentDirectory: () => "/",
      getCanonicalFileName: (name) => name,
      useCaseSensitiveFileNames: () => true,
      getNewLine: () => "\n",
      writeFile: () => {},
    };
    const declarations = [...submission.texts.keys()].filter(isDeclarationFile);
    // A student may add to a declaration file of the starter's, and theirs then takes its place.
    const given = Object.keys(this.settings.provided).filter(
      (ours) => isDeclarationFile(ours) && !declarations.some((path) => hasBaseNameOf(path, ours)),
    );
    const roots = [
      ...(this.settings.withoutNodeTypes ? [] : [`${NODE}${NODE_TYPES}/index.d.ts`]),
      UNTYPED_PACKAGES,
      ...given.map((path) => fileNameOf({ owner: "provided", path })),
      ...[...declarations, ...paths].map(nameOf),
    ];
    const program = ts.createProgram(roots, this.#options, host);
    // Binds every file now, so that a failure is not taken for one of ESLint's parser.
    program.getTypeChecker();
    return program;
  }

  #sharedTree(
    name: string,
    options: TypeScript.ScriptTarget | TypeScript.CreateSourceFileOptions,
  ): TypeScript.SourceFile | undefined {
    if (!this.#trees.has(name)) {
      const isLibrary = posix.dirname(name) === LIBRARIES;
      const text = isLibrary ? readLibrary(posix.basename(name)) : this.#texts.get(name);
      if (text === undefined) return undefined;
      this.#trees.set(name, typescript().createSourceFile(name, text, options));
    }
    return this.#trees.get(name);
  }

  #resolveAllowed(specifier: string, host: TypeScript.ModuleResolutionHost): Resolution {
    const isAllowed = this.settings.packages.some((name) => `${specifier}/`.startsWith(`${name}/`));
    if (!isAllowed) return { resolvedModule: undefined };
    return this.#resolveInPackages(specifier, UNTYPED_PACKAGES, host);
  }

  #resolveInPackages(
    specifier: string,
    importer: string,
    host: TypeScript.ModuleResolutionHost,
  ): Resolution {
    const { resolveModuleName } = typescript();
    return resolveModuleName(specifier, importer, this.#options, host, this.#resolutions);
  }
}

type Resolution = TypeScript.ResolvedModuleWithFailedLookupLocations;

function resolved(resolvedFileName: string): TypeScript.ResolvedModuleFull {
  const extension = /(\.d(?=\.[cm]?ts$))?\.\w+$/i.exec(resolvedFileName)![0].toLowerCase();
  return { resolvedFileName, extension };
}
