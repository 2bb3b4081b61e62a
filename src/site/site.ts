import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, UserError } from "../base/errors.js";
import type { FolderLock } from "../base/storage/lock.js";
import { readTermFile } from "../gradebook/term/file.js";
import type { Pack } from "../grading/assignment/types.js";
import { requireJail } from "../grading/project/engine.js";
import { facesNetwork, originOf, requireSoundSandbox } from "./address.js";
import { Assignment } from "./assignment.js";
import { keepLinks } from "./course/links.js";
import { LiveSettings } from "./course/settings.js";
import { claimAttempts } from "./folder/attempt-store.js";
import { Ladder } from "./ladder/ladder.js";
import { SITE_LIMITS } from "./limits.js";
import { loadPack } from "./load-pack.js";
import { GradingQueue, type QueueOptions } from "./queue/queue.js";
import type { Site } from "./types.js";
import { respond } from "./web/app.js";
import { ROUTES } from "./web/routes.js";
import { Throttle } from "./web/throttle.js";

/** Time alone changes a folder, as when a deadline passes for somebody who handed in nothing. */
const ROUTINE_UPDATE_MS = 15 * 60_000;
const SETTINGS_CHECK_MS = 2000;
/** How long requests under way may take, once the site is told to stop. */
const LAST_REQUESTS_MS = 5000;

export interface SiteOptions extends QueueOptions {
  host: string;
  port: number;
  url?: string;
  onNote(note: string): void;
}

export interface RunningSite {
  /** Where it listens, which with a proxy is not where students go. */
  address: string;
  /** Takes no more work, grades what it has taken, and brings each folder up to date. */
  stop(): Promise<void>;
}

export async function serveSite(termPath: string, options: SiteOptions): Promise<RunningSite> {
  const { host, onNote } = options;
  const origin = options.url === undefined ? undefined : originOf(options.url);
  const isPublic = facesNetwork(host, origin);
  const term = readTermFile(termPath);
  const listed = term.assignments.filter(({ assignment }) => assignment !== undefined);
  if (listed.length === 0) {
    throw new UserError(
      `${termPath} gives the site nothing to take work for. List an assignment as "{ folder: hw1, assignment: ./my-grader }".`,
    );
  }
  async function loadSafePack(reference: string): Promise<Pack> {
    const pack = await loadPack(reference, onNote);
    if (isPublic) await requireSoundSandbox([pack]);
    if (!options.isRemote) await requireJail(pack, "required");
    return pack;
  }
  const packs = new Map<string, Pack>();
  for (const { folder, assignment } of listed) packs.set(folder, await loadSafePack(assignment!));
  const outlines = new Map([...packs].map(([folder, { outline }]) => [folder, outline]));
  const settings = await LiveSettings.open(term, outlines, onNote);

  const queue = new GradingQueue(options);
  const site: Site = {
    ...{ settings, queue, onNote, origin },
    loadPack: loadSafePack,
    assignments: [],
    ladders: new Map(),
    throttle: new Throttle(),
  };
  const requestTimeout = SITE_LIMITS.requestSeconds * 1000;
  // A proxy keeps its connections for up to two minutes, and fails a request if ours ends first.
  const server = createServer({ requestTimeout, keepAliveTimeout: 130_000 }, respond(site, ROUTES));
  const locks: FolderLock[] = [];
  const timers: NodeJS.Timeout[] = [];
  const keepers = (): Assignment["keeper"][] => site.assignments.map(({ keeper }) => keeper);
  async function release(): Promise<void> {
    for (const keeper of keepers()) keeper.close();
    server.close();
    await Promise.all([queue.close(), ...site.assignments.map(({ desk }) => desk.close())]);
    for (const lock of locks) lock.release();
  }

  let address: string;
  try {
    for (const { folder } of listed) locks.push(await claimAttempts(folder));
    for (const one of listed)
      site.assignments.push(await Assignment.open(one, packs.get(one.folder)!, site));
    for (const one of site.assignments) site.ladders.set(one, new Ladder(one, site));
    address = await listen(server, options);
    const url = origin ?? address;
    await keepLinks(termPath, (links) => (links.url === url ? links : { ...links, url }));
  } catch (error) {
    await release();
    throw error;
  }
  for (const ladder of site.ladders.values()) void ladder.start();
  const updateAll = (): void => keepers().forEach((keeper) => keeper.updateSoon());
  settings.onChange = updateAll;
  timers.push(setInterval(updateAll, ROUTINE_UPDATE_MS));
  timers.push(setInterval(() => void settings.refresh(), SETTINGS_CHECK_MS));

  async function stop(): Promise<void> {
    timers.forEach(clearInterval);
    for (const ladder of site.ladders.values()) ladder.close();
    for (const keeper of keepers()) keeper.close();
    const closed = new Promise((resolve) => server.close(resolve));
    await Promise.race([closed, sleep(LAST_REQUESTS_MS, null, { ref: false })]);
    server.closeAllConnections();
    await site.throttle.uploadsEnded();
    // Feedback that nobody can fetch now is made when its page is next opened.
    queue.drop(({ priority }) => priority !== "marks");
    for (const { regrade } of site.assignments) if (regrade.isHolding) await regrade.finding;
    const problems: string[] = [];
    for (const keeper of keepers())
      await keeper.updateNow().catch((error) => problems.push(messageOf(error)));
    await release();
    if (problems.length > 0)
      throw new UserError(
        `${problems.join("\n")}\nEvery attempt is kept, and the site takes it up when it next starts.`,
      );
  }
  return { address, stop };
}

async function listen(server: Server, { host, port }: SiteOptions): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(
      `The site cannot listen on ${host}, port ${port} (${code}). Choose another --port or --host.`,
    );
  }
  const name = host.includes(":") ? `[${host}]` : host;
  return `http://${name}:${(server.address() as AddressInfo).port}`;
}
