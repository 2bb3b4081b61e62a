import { UserError } from "../../base/errors.js";
import { isFolder, type Item } from "../tree.js";
import { contents, readMetadata, type Claim, type Layout } from "./layout.js";

const NAME = /^((.+?_.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d))(?:_(.+)|\.txt)$/;

interface Receipt {
  name?: string;
  username?: string;
  /** Students' names for their files, by the names in the download. */
  originals: Map<string, string>;
}

async function readReceipt(item: Item): Promise<Receipt> {
  const text = isFolder(item) ? "" : await readMetadata(item).catch(ignoreDamage);
  const [, name, username] =
    /^[^:\n]+: *(.*) \(([^()\n]+)\)\s*$/.exec(text.split(/[\r\n]/, 1)[0]!) ?? [];
  const pairs = text.matchAll(/^\t[^:\n]+: *(.+)\r?\n\t[^:\n]+: *(.+_attempt_.+)$/gm);
  const originals = [...pairs].map(([, original, stored]): [string, string] => [
    stored!.trim(),
    original!.trim().split(/[/\\]/).at(-1)!,
  ]);
  return { name, username, originals: new Map(originals) };
}

/** The file names alone say nearly all that a receipt does. */
function ignoreDamage(error: unknown): string {
  if (error instanceof UserError) return "";
  throw error;
}

/** The assignment's title and its underscore. Titles and usernames may both hold underscores. */
function sharedTitle(owners: string[]): string {
  let title = owners[0] ?? "";
  do title = title.slice(0, title.slice(0, -1).lastIndexOf("_") + 1);
  while (!owners.every((owner) => owner.startsWith(title)));
  return title;
}

async function claim(items: Item[]): Promise<Claim[]> {
  const named = items.flatMap((item) => {
    const [, prefix, owner, date, clock, file] = NAME.exec(item.name) ?? [];
    return prefix
      ? [{ item, prefix, owner: owner!, time: `${date}T${clock!.replaceAll("-", ":")}`, file }]
      : [];
  });
  const receipts = new Map<string, Receipt>();
  const people = new Map<string, Receipt>();
  let title = sharedTitle(named.map(({ owner }) => owner));
  for (const { item, prefix, owner } of named.filter(({ file }) => !file)) {
    const receipt = await readReceipt(item);
    receipts.set(prefix, receipt);
    if (!receipt.username) continue;
    people.set(owner, receipt);
    if (owner.endsWith(`_${receipt.username}`)) title = owner.slice(0, -receipt.username.length);
  }
  return named.map(({ item, prefix, owner, time, file }) => {
    const titleLength =
      title && owner.startsWith(title) ? title.length : owner.lastIndexOf("_") + 1;
    const id = people.get(owner)?.username ?? owner.slice(titleLength);
    return {
      id,
      name: people.get(owner)?.name ?? id,
      ids: [{ kind: "login", value: id }],
      title: owner.slice(0, titleLength),
      submittedAt: time,
      attempt: time.replace("T", " "),
      feedback: { path: `${prefix}_feedback` },
      from: item,
      items: file
        ? contents(item, receipts.get(prefix)?.originals.get(item.name) ?? file)
        : undefined,
    };
  });
}

export const blackboard: Layout = {
  name: "blackboard",
  recognises: (item) => NAME.test(item.name),
  claim,
};
