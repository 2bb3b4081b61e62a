import { posix } from "node:path";
import type { Sources } from "../../base/sources.js";
import { overlap } from "../../gradebook/comments/sameness.js";
import type { Lines } from "../../gradebook/comments/types.js";
import type { StoredStudent } from "../../gradebook/folder/stored-class.js";
import { moduleOf, namesDeclaredIn, piecesIn, type Piece } from "./pieces.js";

export interface PlacedPiece extends Piece {
  file: string;
  /** It is as the starter has it. */
  isUntouched: boolean;
}

/** The pieces of a class's code. Each student's file is parsed once, when it is first asked for. */
export class ClassCode {
  private readonly known = new Map<string, PlacedPiece[]>();
  private readonly starters = new Map<string, Starter>();

  constructor(
    private readonly starter: Readonly<Record<string, string>>,
    readonly sourcesOf: (student: StoredStudent) => Sources | undefined,
  ) {}

  /** The graded module that a file holds, or "" for a helper. */
  moduleIn(student: StoredStudent, file: string): string {
    const entries = Object.entries(this.sourcesOf(student)?.entries ?? {});
    return entries.find(([, path]) => path === file)?.[0] ?? "";
  }

  /** The pieces of a graded module, or with "" those of all the student's helpers. */
  piecesOf(student: StoredStudent, module: string): PlacedPiece[] {
    const key = `${student.files} ${module}`;
    if (this.known.has(key)) return this.known.get(key)!;
    const sources = this.sourcesOf(student);
    if (!sources) return [];
    const { files, entries = {} } = sources;
    const pieces = Object.keys(files)
      .filter((file) =>
        module ? entries[module] === file : !Object.values(entries).includes(file),
      )
      .flatMap((file) => {
        const { isFixed, codes } = this.starterOf(module, file);
        return piecesIn(files, file, isFixed).map((piece) => {
          return { ...piece, file, isUntouched: codes.has(piece.code) };
        });
      });
    this.known.set(key, pieces);
    return pieces;
  }

  /** The pieces that these lines touch. */
  piecesAt(student: StoredStudent, lines: Lines): PlacedPiece[] {
    const pieces = this.piecesOf(student, this.moduleIn(student, lines.file));
    return pieces.filter((piece) => overlap(piece, lines));
  }

  private starterOf(module: string, file: string): Starter {
    const name = posix.basename(moduleOf(module || file));
    const paths = Object.keys(this.starter).filter((one) => posix.basename(moduleOf(one)) === name);
    const path = paths.find((one) => moduleOf(one) === moduleOf(module || file)) ?? paths[0];
    // With no starter to say which names were asked for, any name in a graded file may be.
    if (path === undefined) return { isFixed: (one) => !!one && !!module, codes: new Set() };
    if (!this.starters.has(path)) {
      const names = new Set(["constructor", ...namesDeclaredIn(this.starter[path]!)]);
      const isFixed = (one: string): boolean => one !== "" && names.has(one);
      const codes = new Set(piecesIn(this.starter, path, isFixed).map(({ code }) => code));
      this.starters.set(path, { isFixed, codes });
    }
    return this.starters.get(path)!;
  }
}

interface Starter {
  isFixed: (name: string) => boolean;
  codes: Set<string>;
}
