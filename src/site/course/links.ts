// Each person's secret follows from the site's one key, so a student who joins needs no new file.
import { createHmac, randomBytes } from "node:crypto";
import { dirname, join, parse } from "node:path";
import { z } from "zod";
import { withFolderLock } from "../../base/storage/lock.js";
import { readStored, writeStored } from "../../base/storage/stored.js";
import { formatOf } from "../../gradebook/folder/schemas.js";
import type { Member } from "./members.js";

export type Links = z.infer<typeof schema>;
const schema = z.object({
  key: z.string().min(32),
  /** An id for each time that a link was renewed. */
  renewed: z.array(z.string()),
  /** Where the site was last served. */
  url: z.string().optional(),
});
const FORMAT = formatOf<Links>(schema);

export function linksPath(termPath: string): string {
  return join(dirname(termPath), "gradebox-out", `${parse(termPath).name}-site`, "links.json");
}

export function readLinks(termPath: string): Links | undefined {
  return readStored(linksPath(termPath), FORMAT);
}

/** Makes the key if there is none, and stores any change. */
export function keepLinks(termPath: string, change = (links: Links) => links): Promise<Links> {
  const path = linksPath(termPath);
  async function keep(): Promise<Links> {
    const old = readLinks(termPath);
    const links = change(old ?? { key: randomBytes(32).toString("base64url"), renewed: [] });
    if (links !== old) writeStored(path, FORMAT, links, { durable: true, isPrivate: true });
    return links;
  }
  return withFolderLock(dirname(path), keep, { brief: true });
}

export function secretOf({ key, renewed }: Links, { role, id }: Member): string {
  const renewals = renewed.filter((each) => each === id).length;
  const digest = createHmac("sha256", key)
    .update(JSON.stringify([role, id, renewals]))
    .digest();
  return digest.subarray(0, 24).toString("base64url");
}
