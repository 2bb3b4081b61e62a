import { isFolder, type Item } from "../tree.js";
import type { FeedbackPlace } from "../types.js";
import { isZipName } from "../zip.js";
import { contents, type Claim, type Layout } from "./layout.js";

/** One way to read `name_[LATE_]user_attachment_file`. */
interface Split {
  name: string;
  late: boolean;
  user: string;
  /** Empty for text or a link typed into the course system. */
  attachment: string;
  file: string;
}

/** Both the student's name and the file's may hold digits and underscores, so there may be several. */
function splitsOf(item: Item): Split[] {
  const words = item.name.split("_");
  return words.flatMap((user, at) => {
    const before = words.slice(0, at).filter((word) => !/^late$/i.test(word));
    const name = before.join("_");
    const late = before.length < at;
    if (!/^\d+$/.test(user) && !(name === "anon" && /^(?!LATE$)[a-z\d]{5}$/i.test(user))) return [];
    const after = words.slice(at + 1).join("_");
    if (/^(text|link)\.html$/.test(after))
      return [{ name, late, user, attachment: "", file: after }];
    const [, attachment, file] = /^(\d+)_(.+)$/.exec(after) ?? [];
    return attachment && file ? [{ name, late, user, attachment, file }] : [];
  });
}

/**
 * Canvas takes the first two numbers in a name for the student and the attachment, and ignores a
 * file with no attachment or whose last word starts with "link".
 */
function feedbackPlace({ name, late, user, attachment, file }: Split): FeedbackPlace | undefined {
  if (attachment === "") return undefined;
  const words = name.split("_").filter((word) => !/^\d*$/.test(word));
  const path = [...words, ...(late ? ["LATE"] : []), user, attachment, "feedback"].join("_");
  return { path, only: isZipName(file) ? "zip" : "txt" };
}

function claim(items: Item[]): Claim[] {
  const readings = items.map((item) => ({ item, splits: splitsOf(item) }));
  // Attachments of one assignment were numbered at about the same time, so are about as long.
  const lengths = new Set(
    readings
      .filter(({ splits }) => splits.length === 1)
      .map(({ splits }) => splits[0]!.attachment.length),
  );
  const likelihood = ({ user, attachment }: Split): number =>
    1000 * Number(lengths.has(attachment.length)) +
    100 * Number(!(Number(user) > Number(attachment))) +
    Math.min(user.length, attachment.length);

  return readings.flatMap(({ item, splits }) => {
    const [best] = splits.sort((a, b) => likelihood(b) - likelihood(a));
    if (!best) return [];
    return {
      id: best.user,
      name: best.name === "anon" ? `Anonymous ${best.user}` : best.name || best.user,
      ids: [{ kind: best.name === "anon" ? "canvas-anonymous" : "canvas", value: best.user }],
      markedLate: best.late || undefined,
      isTyped: best.attachment === "",
      feedback: feedbackPlace(best),
      from: item,
      items: contents(item, best.file, Number(best.attachment)),
    };
  });
}

export const canvas: Layout = {
  name: "canvas",
  // A student's own zip may well be named like `jo_2026_10_05.zip`.
  recognises: (item) =>
    !isFolder(item) &&
    splitsOf(item).some(({ attachment }) => !isZipName(item.name) || attachment.length >= 4),
  claim,
};
