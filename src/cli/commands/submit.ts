import { resolve } from "node:path";
import { messageOf, UserError } from "../../base/errors.js";
import { packageRoot } from "../../base/installation.js";
import { isFolder } from "../../base/storage/folders.js";
import { packagedIds } from "../../grading/assignment/locate.js";
import { diskFolder, listFiles, UnreadableError } from "../../intake/tree.js";
import { isWithin } from "../../sandbox/jail/paths.js";
import { SiteClient } from "../../site/client/client.js";
import { recallLink, rememberLink } from "../../site/client/remembered-link.js";
import { whyTooLarge } from "../../site/limits.js";
import type { Overview, Taken } from "../../site/protocol.js";

export interface SubmitOptions {
  to?: string;
  link?: string;
}

export async function submit(
  dir: string | undefined,
  { to, link: given, onNote }: SubmitOptions & { onNote(note: string): void },
): Promise<{ site: SiteClient; taken: Taken }> {
  const [kitId, ...others] = packagedIds();
  const isKit = others.length === 0;
  const folder = dir ?? (isKit ? kitAround() : undefined) ?? ".";
  const link = given ?? recallLink(folder);
  if (link === undefined)
    throw new UserError(
      'Give your personal link once, as in: npx gradebox submit --link "https://…"',
    );
  const site = new SiteClient(link);
  const files = await readWork(folder, onNote);
  const overview = await site.overview();
  try {
    if (given !== undefined) rememberLink(folder, given);
  } catch (error) {
    onNote(`Your link could not be remembered. ${messageOf(error)}`);
  }
  const name = chooseAssignment(overview, to, isKit ? kitId : undefined);
  return { site, taken: await site.handIn(name, files) };
}

/** The top of the kit that the command was run in. Gradebox lies in its node_modules or .gradebox. */
function kitAround(): string | undefined {
  const kit = /^(.*)[/\\](node_modules[/\\][^/\\]+|\.gradebox)$/.exec(packageRoot)?.[1];
  return kit && isWithin(kit, process.cwd()) ? kit : undefined;
}

async function readWork(
  folder: string,
  onNote: (note: string) => void,
): Promise<[string, Buffer][]> {
  if (!isFolder(folder)) throw new UserError(`There is no folder ${folder}.`);
  const { entries, faults } = listFiles(diskFolder(resolve(folder)).children());
  const problem = whyTooLarge(entries.map(({ size }) => size)) ?? faults[0];
  if (problem) throw new UserError(`${problem} Nothing was handed in.`);
  const files: [string, Buffer][] = [];
  for (const { path, read } of entries) {
    try {
      files.push([path, await read()]);
    } catch (error) {
      if (error instanceof UnreadableError) throw error;
      onNote(`${path} was left out, as it ${messageOf(error)}`);
    }
  }
  return files;
}

function chooseAssignment(
  { assignments }: Overview,
  to: string | undefined,
  kitId: string | undefined,
): string {
  const fitting = assignments.filter(({ name, id }) =>
    to === undefined ? id === (kitId ?? id) : name === to,
  );
  const [chosen, rival] = fitting.length > 1 ? fitting.filter(({ isOpen }) => isOpen) : fitting;
  if (chosen && !rival) return chosen.name;
  const problem =
    to === undefined
      ? "Say which assignment this is with --to"
      : `The site has no assignment ${to}`;
  throw new UserError(
    `${problem}. Choose from: ${assignments.map(({ name }) => name).join(", ")}.`,
  );
}
