import { posix } from "node:path";
import { foldName, pathsIn } from "../base/module-paths.js";
import type { Sources } from "../base/sources.js";
import { OwnNames } from "./names.js";
import { parseWithSlips, type Parsed } from "./repair.js";
import { parseProgram, piecesOf } from "./syntax.js";
import { tokensOf, type Piece, type Token } from "./tokens.js";

/** Tokens in a run: about one short statement. */
export const RUN = 6;

/** A function, method or field. Runs never cross pieces, so their order does not matter. */
export interface HashedPiece {
  path: string;
  /** Offsets in the file's text. */
  start: number;
  end: number;
  firstLine: number;
  /** The line of each token. */
  lines: Int32Array;
  /** Two hashes for the run that starts at each token: with its numbers and strings, and without. */
  hashes: Int32Array;
}

export interface Fingerprint {
  /** The pieces of each graded module, with those of the helpers that it imports. */
  modules: Map<string, HashedPiece[]>;
  /** Files whose syntax errors kept them from being compared. */
  unparsed: string[];
}

export interface FingerprintOptions {
  /** Whether to take the time to read past a few syntax errors. */
  forgiveSlips?: boolean;
  /** Whether a piece that is shorter than a run counts as one. */
  keepShort?: boolean;
}

export function fingerprint(
  sources: Sources,
  { forgiveSlips = true, keepShort = false }: FingerprintOptions = {},
): Fingerprint {
  const names = new OwnNames();
  const programs = new Map<string, Parsed>();
  const unparsed: string[] = [];
  // Nesting deep enough to overflow the stack is as unreadable as a syntax error.
  function attempt<Result>(path: string, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
      unparsed.push(path);
      return undefined;
    }
  }
  for (const [path, text] of Object.entries(sources.files)) {
    if (path.endsWith(".json")) continue;
    attempt(path, () => {
      const parsed = forgiveSlips
        ? parseWithSlips(text)
        : { program: parseProgram(text), offsetOf: (offset: number) => offset };
      names.add(parsed.program);
      programs.set(path, parsed);
    });
  }
  const piecesIn = (path: string): HashedPiece[] => {
    const program = programs.get(path);
    return (program && attempt(path, () => cutUp(program, path, names, keepShort ? 3 : RUN))) ?? [];
  };
  const modules = [...filesByModule(sources)].map(
    ([module, paths]) => [module, paths.flatMap(piecesIn)] as const,
  );
  return { modules: new Map(modules), unparsed };
}

/** The hashes of all the runs in these pieces. */
export function runsOf(pieces: HashedPiece[]): Set<number> {
  return new Set(pieces.flatMap(({ hashes }) => [...hashes]));
}

/** The files of each graded module. A helper belongs to the first module that imports it. */
function filesByModule({ files, entries }: Sources): Map<string, string[]> {
  const graded = new Set(Object.values(entries));
  const helpers = new Set(Object.keys(files).filter((path) => !graded.has(path)));
  const importedAs = (path: string): string =>
    foldName(posix.parse(path.replace(/\/index\.\w+$/, "")).name);
  return new Map(
    Object.entries(entries).map(([module, entry]) => {
      const paths = [entry];
      for (const path of paths) {
        const named = new Set(
          [...pathsIn(files[path]!)].flatMap((each) => [each, `${each}.ts`]).map(importedAs),
        );
        for (const helper of helpers)
          if (named.has(importedAs(helper)) && helpers.delete(helper)) paths.push(helper);
      }
      return [module, paths];
    }),
  );
}

function cutUp(
  { program, offsetOf }: Parsed,
  path: string,
  names: OwnNames,
  fewestTokens: number,
): HashedPiece[] {
  return piecesOf(program).flatMap((node) => {
    const tokens = tokensOf(node, names);
    if (tokens.length < fewestTokens) return [];
    const [start, end] = [offsetOf(node.start!), offsetOf(node.end!)];
    return hashPiece(path, { start, end, firstLine: node.loc!.start.line, tokens });
  });
}

export function hashPiece(path: string, { tokens, ...place }: Piece): HashedPiece {
  const lines = Int32Array.from(tokens, ({ line }) => line);
  return { path, ...place, lines, hashes: hashRuns(tokens) };
}

function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function hashText(text: string): number {
  let hash = 1;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

/** A name counts as the distance back to its last use in the run, which no renaming changes. */
function hashRuns(tokens: Token[]): Int32Array {
  const lastUse = new Map<string, number>();
  const codes = tokens.map(({ kind, text }, at) => {
    if (kind !== "name") return hashText(text);
    const distance = at - (lastUse.get(text) ?? -RUN);
    lastUse.set(text, at);
    return distance;
  });
  const length = Math.min(RUN, tokens.length);
  const hashes = new Int32Array(2 * (tokens.length - length + 1));
  for (let start = 0; start + length <= tokens.length; start++) {
    let exact = 1;
    let blind = 2;
    for (let offset = 0; offset < length; offset++) {
      const { kind } = tokens[start + offset]!;
      const code = kind === "name" && codes[start + offset]! > offset ? 0 : codes[start + offset]!;
      exact = mix(exact, code);
      blind = mix(blind, kind === "value" ? -1 : code);
    }
    hashes[2 * start] = exact;
    hashes[2 * start + 1] = blind;
  }
  return hashes;
}
