// Finds a project's lines in what a jail has said, and takes the jail out of that text.
import { posix } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import type { Location } from "../../../base/failure.js";
import { packageRoot } from "../../../base/installation.js";
import type { JailPlaces } from "../../../sandbox/jail/types.js";
import { locateLine } from "../../../source/bundle/places.js";
import type { LaidProject } from "./types.js";

const MOST_FRAMES = 100;
/** A system's choice of port lies above 32767, and differs from run to run. */
const CHOSEN_PORT = /(?<=(?:localhost|127\.0\.0\.1|::1\]?|::):)[3-6]\d{4}\b/g;

export class ProjectText {
  readonly #students: Set<string>;
  readonly #texts = new Map<string, string>();
  readonly #prefixes: [string, string][];

  constructor(
    readonly project: LaidProject,
    places: Pick<JailPlaces, "project">,
  ) {
    this.#students = new Set(project.studentFiles.filter((path) => this.has(path)));
    const folders = [
      [places.project, ""],
      ...Object.entries(project.packages).map(([path, real]) => [real, `${path}/`]),
      [posix.dirname(places.project.replaceAll("\\", "/")), "../"],
      [packageRoot, "gradebox/"],
    ] as [string, string][];
    this.#prefixes = folders.flatMap(([folder, short]) =>
      [pathToFileURL(folder).href, folder].flatMap((form): [string, string][] => [
        [`${form}/`, short],
        [`${form}\\`, short],
        [form, short || "."],
      ]),
    );
  }

  has(path: string): boolean {
    return Object.hasOwn(this.project.files, path);
  }

  isStudents(path: string): boolean {
    return this.#students.has(path);
  }

  textOf(path: string): string {
    if (!this.#texts.has(path))
      this.#texts.set(path, this.has(path) ? String(this.project.files[path]) : "");
    return this.#texts.get(path)!;
  }

  lineOf(path: string, line: number): Location {
    return locateLine({ path, text: this.textOf(path) }, line);
  }

  /** The same text on every machine and in every run, as far as that can be told. */
  clean(text: string): string {
    const plain = stripVTControlCharacters(text).replaceAll("\r\n", "\n");
    return this.#prefixes
      .reduce((rest, [whole, short]) => rest.replaceAll(whole, short), plain)
      .replace(CHOSEN_PORT, "PORT")
      .replace(/\(node:\d+\)/g, "(node)");
  }

  /** The lines of the project's files that a stack names, innermost first. */
  framesIn(stack: string): { file: string; line: number }[] {
    return this.clean(stack)
      .split("\n", MOST_FRAMES)
      .flatMap((frame) => {
        const [, place = "", line] =
          /^\s*at (?:async )?(.{1,1000}):(\d{1,7}):\d{1,7}\)?$/.exec(frame) ?? [];
        const written = [place, place.slice(place.indexOf("(") + 1)].map((each) =>
          each.replaceAll("\\", "/").replace(/\?.*/, ""),
        );
        const file = written
          .flatMap((each) => [each, decoded(each)])
          .find((each) => this.has(each));
        return file === undefined ? [] : [{ file, line: Number(line) }];
      });
  }

  /** The student's innermost line in a stack. */
  locate(stack: string): Location | undefined {
    const frame = this.framesIn(stack).find(({ file }) => this.isStudents(file));
    return frame && this.lineOf(frame.file, frame.line);
  }
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
