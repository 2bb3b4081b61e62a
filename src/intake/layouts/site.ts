// The course's site keeps each attempt as one zip, whose name says whose it is and when it arrived.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { isFolder, type Item } from "../tree.js";
import { contents, type Claim, type Layout } from "./layout.js";

/** This file marks the folder as a site's, even before anybody has handed in. */
export const SITE_SIGN = "site.json";

const NAME = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)_(\d+)_(.+)\.zip$/;
/** What messages call an attempt's zip. */
const SHOWN_NAME = "upload.zip";

export interface SiteAttempt {
  /** The roster's id of the student who handed it in. */
  by: string;
  /** It counts from 1, over a whole group. */
  number: number;
  /** In UTC, to the millisecond. */
  at: string;
}

export function attemptsFolder(graded: string): string {
  return join(graded, "attempts");
}

export function attemptFileName({ by, number, at }: SiteAttempt): string {
  const escape = (unsafe: string): string =>
    Buffer.from(unsafe).toString("hex").replace(/../g, "%$&");
  return `${at.replaceAll(":", "-")}_${number}_${by.replace(/[^\w@.-]+/g, escape)}.zip`;
}

function parseName(name: string): SiteAttempt | undefined {
  const [, hour, minute, second, number, by] = NAME.exec(name) ?? [];
  if (by === undefined || !/^([^%]|%[\da-f]{2})+$/.test(by)) return undefined;
  return { by: decodeURIComponent(by), number: Number(number), at: `${hour}:${minute}:${second}` };
}

/** The attempts in a graded folder, oldest first. */
export function listAttempts(graded: string): SiteAttempt[] {
  const folder = attemptsFolder(graded);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.sort().flatMap((name) => parseName(name) ?? []);
}

/** An attempt that is in memory, as the layout gives one that is on the disk. */
export function zipItems(zip: Buffer): Item[] {
  return [{ name: SHOWN_NAME, size: zip.length, read: async () => zip }];
}

export const site: Layout = {
  name: "site",
  recognises: ({ name }) => name === SITE_SIGN || NAME.test(name),
  ownFiles: /^site\.json$/,
  claim: (items) =>
    items.flatMap((item): Claim[] => {
      const attempt = isFolder(item) ? undefined : parseName(item.name);
      if (!attempt) return [];
      const { by: id, at } = attempt;
      const person = { id, name: id, ids: [{ kind: "plain" as const, value: id }] };
      const work = { from: item, items: contents(item, SHOWN_NAME), isSealed: true };
      return [{ ...person, ...work, feedback: { path: id }, submittedAt: at, attempt: item.name }];
    }),
};
