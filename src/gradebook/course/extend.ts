// Extensions live in the course file alone, so that every command and the site agree on them.
import { readFileSync } from "node:fs";
import { isMap, parseDocument, Scalar, YAMLMap } from "yaml";
import { UserError } from "../../base/errors.js";
import { writeAtomically } from "../../base/storage/atomic.js";
import { decodeFile } from "../../base/text/decode.js";
import { Directory, soleOf } from "../../intake/people/directory.js";
import type { Person } from "../../intake/people/person.js";
import { COURSE_FIELDS } from "./course.js";
import { readExtensions } from "./deadlines.js";
import { Setting } from "./setting.js";
import { readMoment, readZone } from "./times.js";

export interface Grant {
  ids: readonly string[];
  /** As the course file words it, such as "2 days". Without it, their extensions are taken back. */
  extension?: string;
  /** It becomes a comment on the line. */
  note: string;
}

/** Edits the course file, and keeps its comments. When this returns, the edit is on the disk. */
export function writeExtension(path: string, students: readonly Person[], grant: Grant): void {
  const { text, encode } = decodeFile(readFileSync(path));
  const fieldsIn = (yaml: string): Map<string, Setting> =>
    Setting.parse(path, yaml).fields(COURSE_FIELDS);
  const key = fieldsIn(text).get("extensions")?.name ?? "extensions";
  const plain = text.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  const document = parseDocument(plain, { schema: "failsafe" });
  const found = document.get(key);
  const extensions = isMap(found) ? found : new YAMLMap();
  const directory = new Directory(students);
  extensions.items = extensions.items.filter((line) => {
    const name = String(line.key).trim();
    return !grant.ids.includes(soleOf(directory.lookUp(name, name))?.id ?? "");
  });
  for (const id of grant.extension ? grant.ids : [])
    extensions.set(id, Object.assign(new Scalar(grant.extension), { comment: ` ${grant.note}` }));
  extensions.flow = false;
  document.set(key, extensions);
  const edited = document.toString({ lineWidth: 0, flowCollectionPadding: false });

  const fields = fieldsIn(edited);
  const [due, zone] = [fields.get("due"), fields.get("timeZone")];
  if (!due) throw new UserError(`${path} has no due date to extend.`);
  readExtensions(fields.get("extensions")!, readMoment(due, zone && readZone(zone)));
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  writeAtomically(path, encode(edited.replaceAll("\n", lineEnd)), { durable: true });
}
