import { UserError } from "../base/errors.js";
import { groupBy } from "../base/group-by.js";
import type { ExpectedFiles } from "../base/sources.js";
import { readAttempts } from "./attempts.js";
import { openDownload, type Download } from "./download.js";
import { compareText, parseSourceName } from "./file-names.js";
import {
  claimBundle,
  courseSystemOf,
  isBundle,
  isOneSubmission,
  modulesIn,
  plainlyNamed,
} from "./layouts/detect.js";
import type { Claim } from "./layouts/layout.js";
import { nameClones } from "./people/clones.js";
import { enrol } from "./people/enrol.js";
import { mayBeProjectWork } from "./project/recognise.js";
import { withAwaitedWork } from "./roster/awaited.js";
import { usualDeadline } from "./roster/moodle-status.js";
import { hashOfTimes, readRoster } from "./roster/roster.js";
import { stampAttempts } from "./stamp.js";
import { mayBeWork } from "./strays.js";
import { listFiles } from "./tree.js";
import type { ClassIntake, Submission } from "./types.js";

/** Opens a folder or zip of submissions. Students' files are read only when asked for. */
export async function openClass(
  path: string,
  wanted: ExpectedFiles,
  options: { roster?: string } = {},
): Promise<ClassIntake> {
  const source = await openDownload(path, wanted);
  try {
    const { layout, claims, strays, notes } = await sortOut(source, wanted);
    const mayBeEmpty = layout === "site" && options.roster !== undefined;
    if (claims.length === 0 && !mayBeEmpty) {
      const found =
        strays.length > 0
          ? `only ${strays.slice(0, 3).join(", ")}${strays.length > 3 ? ", …" : ""}`
          : "nothing";
      throw new UserError(
        `${path} holds no submissions (found ${found}). Give a course system's download, or a folder with one folder or zip for each student.`,
      );
    }
    const found = [...groupBy(claims, ({ id }) => id).values()].map((own) =>
      toSubmission(own, wanted),
    );
    const roster =
      options.roster === undefined ? undefined : await readRoster(options.roster, found);
    const rows = roster && withAwaitedWork(roster, claims[0]?.title);
    const works = layout === "folders" ? nameClones(found, rows) : found;
    const enrolled = rows ? enrol(works, rows) : { submissions: works, notes: [] };
    return {
      layout,
      submissions: enrolled.submissions.sort((a, b) => compareText(a.id, b.id)),
      strays: [...source.passed, ...strays],
      strayWork: strays.filter(
        (stray) =>
          mayBeWork(stray, wanted.files) || (wanted.project && mayBeProjectWork(stray, wanted)),
      ),
      notes: [...notes, ...(roster?.sheet.notes ?? []), ...enrolled.notes],
      rosterTimes: roster && hashOfTimes(roster),
      worksheetDue: roster && usualDeadline(roster.rows),
      close: async () => source.close(),
    };
  } catch (error) {
    source.close();
    throw error;
  }
}

async function sortOut(
  { name, items }: Download,
  wanted: ExpectedFiles,
): Promise<Pick<ClassIntake, "layout" | "strays" | "notes"> & { claims: Claim[] }> {
  const system = courseSystemOf(items);
  if (!system && isOneSubmission(items, wanted)) {
    const claims = [{ ...plainlyNamed(name), items: () => items }];
    return {
      layout: "folders",
      claims,
      strays: [],
      notes: [`Read ${name} as a single submission.`],
    };
  }
  const claims = (await system?.claim(items)) ?? [];
  const claimed = new Set(claims.map(({ from }) => from));
  const unclaimed = items.filter(
    (item) => !claimed.has(item) && !system?.ownFiles?.test(item.name),
  );
  // Work that came by email is often dropped into the download.
  const added = new Set(
    unclaimed.filter((item) => isBundle(item) && (!system || modulesIn([item], wanted).length > 0)),
  );
  return {
    layout: system?.name ?? "folders",
    claims: [...claims, ...[...added].map(claimBundle)],
    strays: listFiles(unclaimed.filter((item) => !added.has(item))).entries.map(({ path }) => path),
    notes: system
      ? [...added].map(
          (item) =>
            `${item.name} is not named like the rest of the download, and was read as one more student.`,
        )
      : [],
  };
}

function toSubmission(claims: Claim[], wanted: ExpectedFiles): Submission {
  const age = ({ submittedAt = "", attempt = "" }: Claim): string => `${submittedAt} ${attempt}`;
  const newestFirst = claims.toSorted((a, b) => compareText(age(b), age(a)));
  // An attempt that is only a comment is no reason to pass over, or call late, the one before it.
  const withFiles = newestFirst.filter(({ items }) => items);
  const attempts = [...groupBy(withFiles, ({ attempt = "" }) => attempt).values()].map((parts) => ({
    label: parts[0]!.attempt ?? "",
    submittedAt: parts[0]!.submittedAt,
    items: () => parts.flatMap((part) => part.items!()),
  }));
  const newest = withFiles[0] ?? newestFirst[0]!;
  const { id, name, ids, submittedAt, group, isSealed } = newest;
  const notes = [...new Set(claims.flatMap((claim) => claim.notes ?? []))];
  const hasFiles = withFiles.some(({ isTyped }) => !isTyped);
  const code = withFiles.find(
    ({ from, feedback }) => feedback?.only && parseSourceName(from!.name),
  );
  return {
    ...{ id, name: name.normalize("NFC"), ids, workId: id, submittedAt, group },
    markedLate: claims.some(({ markedLate }) => markedLate) || undefined,
    doubt: hasFiles
      ? undefined
      : "The download shows a submission, such as text or a link, but no file.",
    feedback: (code ?? withFiles.find(({ isTyped }) => !isTyped) ?? newest).feedback,
    attemptTimes: attempts.length > 1 ? attempts.map((one) => one.submittedAt ?? null) : undefined,
    read: (skip = 0) =>
      readAttempts(attempts.slice(skip, isSealed ? skip + 1 : undefined), wanted, notes),
    stamp: async () => (isSealed ? newest.attempt : stampAttempts(attempts, notes)),
  };
}
