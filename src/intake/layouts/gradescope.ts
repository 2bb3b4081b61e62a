import { DateTime } from "luxon";
import { parse } from "yaml";
import { z } from "zod";
import type { PersonId } from "../people/person.js";
import { isFolder, type FileItem, type Item } from "../tree.js";
import { contents, readMetadata, type Claim, type Layout } from "./layout.js";

const METADATA = /^submission_metadata\.ya?ml$/;
const SUBMISSION = /^(submission_\d+)(\.zip)?$/;

const text = z.string().trim().catch("");
const recordSchema = z.object({
  ":submitters": z.array(z.object({ ":name": text, ":sid": text, ":email": text })).catch([]),
  ":created_at": text,
});
type SubmissionRecord = z.infer<typeof recordSchema>;

/**
 * The file holds every test's output for every past attempt, and stray "..." lines. Parsing only
 * the two fields that matter, entry by entry, is quick and keeps one bad entry from costing all.
 */
function readRecords(yaml: string): Map<string, SubmissionRecord> {
  const records = new Map<string, SubmissionRecord>();
  for (const block of yaml.replace(/\r\n?/g, "\n").split(/^(?=submission_\d+:)/m)) {
    const indent = /\n( +):/.exec(block)?.[1];
    if (!block.startsWith("submission_") || !indent) continue;
    const fields = block
      .replace(/^(\.\.\.|---).*$/gm, "")
      .split(new RegExp(`^(?=${indent}:)`, "m"))
      .filter((field) => /^ +:(submitters|created_at):/.test(field));
    try {
      const record: unknown = parse(fields.join(""), { schema: "failsafe", logLevel: "error" });
      records.set(block.slice(0, block.indexOf(":")), recordSchema.parse(record));
    } catch {
      // Its folder is still graded, under its own name and with a note.
    }
  }
  return records;
}

function readTime(written: string): string | undefined {
  const iso = written.replace(" ", "T").replace(" ", "");
  return DateTime.fromISO(iso, { zone: "utc" }).toISO({ suppressMilliseconds: true }) ?? undefined;
}

function idsOf(number: string, email: string, otherwise: string): PersonId[] {
  const ids: PersonId[] = [
    { kind: "number", value: number },
    { kind: "email", value: email },
  ];
  return number || email ? ids.filter(({ value }) => value) : [{ kind: "plain", value: otherwise }];
}

function claimsFor(
  key: string,
  item: Item | undefined,
  record: SubmissionRecord | undefined,
): Claim[] {
  const shared = {
    submittedAt: record && readTime(record[":created_at"]),
    attempt: key,
    from: item,
    items: item && contents(item, item.name),
  };
  const people = (record?.[":submitters"] ?? [])
    .map((person) => ({
      id: person[":sid"] || person[":email"] || person[":name"],
      name: person[":name"] || person[":email"] || person[":sid"],
      ids: idsOf(person[":sid"], person[":email"], person[":name"]),
    }))
    .filter(({ id }) => id);
  if (people.length === 0 && item) {
    const notes = ["submission_metadata.yml names no student for this submission."];
    const ids = idsOf("", "", key);
    return [{ ...shared, id: key, name: key, ids, feedback: { path: `${key}/feedback` }, notes }];
  }
  const group = people.length > 1 ? people.map(({ id }) => id) : undefined;
  return people.map((person, index) => ({
    ...shared,
    ...person,
    group,
    feedback: { path: `${key}/feedback${group ? `-${index + 1}` : ""}` },
  }));
}

function isMetadata(item: Item): item is FileItem {
  return !isFolder(item) && METADATA.test(item.name);
}

export const gradescope: Layout = {
  name: "gradescope",
  recognises: (item) => isMetadata(item) || SUBMISSION.test(item.name),
  ownFiles: METADATA,
  async claim(items) {
    const metadata = items.find(isMetadata);
    const records = readRecords(metadata ? await readMetadata(metadata) : "");
    const folders = new Map(
      items
        .filter(({ name }) => SUBMISSION.test(name))
        .map((item) => [item.name.replace(/\.zip$/, ""), item]),
    );
    const keys = new Set([...folders.keys(), ...records.keys()]);
    return [...keys].flatMap((key) => claimsFor(key, folders.get(key), records.get(key)));
  },
};
