import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findModule, findProjectModule } from "../../base/module-paths.js";
import { filesIn } from "../../base/storage/folders.js";
import { decodeText } from "../../base/text/decode.js";

/** An instructor's files by their paths in a student's project. They may lie in several folders. */
export class ProjectFiles {
  readonly paths: string[];

  /** `places` gives the file on disk for each path. */
  constructor(readonly places: Map<string, string>) {
    this.paths = [...places.keys()].sort();
  }

  /** Where several of the folders have a path, the last one's file counts. */
  static inFolders(...folders: string[]): ProjectFiles {
    const places = folders.flatMap((folder) =>
      filesIn(folder).map((path): [string, string] => [path, join(folder, path)]),
    );
    return new ProjectFiles(new Map(places));
  }

  only(isKept: (path: string) => boolean): ProjectFiles {
    return new ProjectFiles(new Map([...this.places].filter(([path]) => isKept(path))));
  }

  /** These files with those of `other` laid over them. */
  under(other: ProjectFiles): ProjectFiles {
    return new ProjectFiles(new Map([...this.places, ...other.places]));
  }

  contents(): Record<string, Buffer> {
    return Object.fromEntries(this.paths.map((path) => [path, this.bytes(path)]));
  }

  bytes(path: string): Buffer {
    return readFileSync(this.places.get(path)!);
  }

  /** These files in base64 by path. */
  encoded(paths: string[]): Record<string, string> {
    return Object.fromEntries(paths.map((path) => [path, this.bytes(path).toString("base64")]));
  }

  text(path: string): string {
    return decodeText(this.bytes(path)).replace(/\r\n?/g, "\n");
  }

  /** The file that an import of `path` means. */
  find(path: string): string | undefined {
    return findModule(this.paths, path) ?? findProjectModule(this.paths, path);
  }
}
