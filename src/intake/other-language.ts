import { posix } from "node:path";
import { foldName, fileNameOf } from "../base/module-paths.js";
import type { ExpectedFiles } from "../base/sources.js";
import { earlierStems } from "./file-names.js";
import type { Concern, Entry } from "./types.js";

const LANGUAGES: Record<string, string> = {
  ".java": "a Java file",
  ".class": "a compiled Java file",
  ".kt": "a Kotlin file",
  ".scala": "a Scala file",
  ".py": "a Python file",
  ".ipynb": "a Jupyter notebook",
  ".cs": "a C# file",
  ".c": "a C file",
  ".cc": "a C++ file",
  ".cpp": "a C++ file",
  ".go": "a Go file",
  ".rs": "a Rust file",
  ".rb": "a Ruby file",
  ".php": "a PHP file",
  ".swift": "a Swift file",
  ".dart": "a Dart file",
  ".hs": "a Haskell file",
};
const DOCUMENTS: Record<string, string> = {
  ".pdf": "a PDF document",
  ".docx": "a Word document",
  ".rtf": "a rich-text document",
};

export interface OtherLanguage {
  path: string;
  text: string;
  /** It is named as the graded file is, and the text then says what to hand in. */
  isNamesake: boolean;
}

/** One file may be found for several graded files. It is one concern, with the most that is known. */
export function raiseOtherLanguage(concerns: Map<string, Concern>, other: OtherLanguage): void {
  const { path, text, isNamesake } = other;
  if (isNamesake || !concerns.has(path)) concerns.set(path, { kind: "language", text });
}

/** A file that may hold the work for `module`: one of its name, or else any other language's code. */
export function findOtherLanguage(
  entries: readonly Entry[],
  module: string,
  wanted: ExpectedFiles,
): OtherLanguage | undefined {
  const file = fileNameOf(module, wanted);
  const language = /tsx?$/.test(file) ? "TypeScript" : "JavaScript";
  let stranger: OtherLanguage | undefined;
  for (const { path } of entries) {
    const { name, ext } = posix.parse(foldName(path));
    const kind = LANGUAGES[ext] ?? DOCUMENTS[ext];
    if (!kind) continue;
    const text = `${path} is ${kind}, but this assignment is in ${language}.`;
    if (earlierStems(name).includes(foldName(posix.basename(module)))) {
      return { path, text: `${text} Hand in ${file}.`, isNamesake: true };
    }
    if (ext in LANGUAGES) stranger ??= { path, text, isNamesake: false };
  }
  return stranger;
}
