import { UserError } from "../../base/errors.js";
import { decodeText } from "../../base/text/decode.js";
import { formatBytes, LIMITS } from "../limits.js";
import { isFolder, type FileItem, type Item } from "../tree.js";
import type { ClassIntake, Submission } from "../types.js";

/** Some of one student's files. Claims with the same id and attempt are put together. */
export interface Claim extends Pick<
  Submission,
  "id" | "name" | "ids" | "feedback" | "submittedAt" | "markedLate" | "group"
> {
  /** Text or a link that was typed into the course system. */
  isTyped?: boolean;
  /** Names the attempt, where a download can hold several. */
  attempt?: string;
  /** The attempt is complete and never changes, so it is read alone and known by its name. */
  isSealed?: boolean;
  /** The assignment's title, where the download's names hold it. */
  title?: string;
  notes?: string[];
  /** The top-level item that this accounts for. */
  from?: Item;
  /** The student's files, under their own names. Absent from a claim that brings none. */
  items?(): Item[];
}

export interface Layout {
  name: ClassIntake["layout"];
  /** Whether a top-level item is named as this course system names them. */
  recognises(item: Item): boolean;
  /** The system's own files, which are no strays. */
  ownFiles?: RegExp;
  claim(items: Item[]): Claim[] | Promise<Claim[]>;
}

/** What a folder holds, or a file under the name that its student gave it. */
export function contents(item: Item, ownName: string, upload?: number): () => Item[] {
  return () => (isFolder(item) ? item.children() : [{ ...item, name: ownName, upload }]);
}

export async function readMetadata(file: FileItem): Promise<string> {
  if (file.size > LIMITS.metadataBytes) {
    throw new UserError(`${file.name} is over the limit of ${formatBytes(LIMITS.metadataBytes)}.`);
  }
  return decodeText(await file.read());
}
