import { Command } from "commander";
import { availableParallelism } from "node:os";
import { commandLine } from "../../base/text/command-line.js";
import { formatTable } from "../../base/text/table.js";
import type { LinksOptions } from "../commands/links.js";
import { jobsOption, jsonOption, queueOption, wholeNumber } from "../options.js";
import { printBlocks, printJson, warn } from "../output.js";
import { stopSignal } from "../stop-signal.js";

const TERM_FILE = "the term file, with the roster, the staff and the assignments";

interface ServeFlags {
  port: number;
  host: string;
  url?: string;
  jobs?: number;
  queue?: string;
}

export function serveCommand(): Command {
  return new Command("serve")
    .description("run the course's site, where students hand in and get feedback")
    .argument("<file>", TERM_FILE)
    .option("--port <number>", "the port to listen on, or 0 for any", wholeNumber(0, 65535), 8080)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--url <address>", "the https address of the proxy in front of the site")
    .addOption(jobsOption())
    .addOption(queueOption())
    .action(serveUntilStopped);
}

export function linksCommand(): Command {
  return new Command("links")
    .description("print each person's link to the course's site")
    .argument("<file>", TERM_FILE)
    .option("--url <address>", "the site's address (default: where it was last served)")
    .option("--renew <id>", "give this person a new link, and end their old one")
    .addOption(jsonOption())
    .action(printLinks);
}

async function serveUntilStopped(file: string, flags: ServeFlags): Promise<void> {
  const { serveSite } = await import("../../site/site.js");
  const { openExecutor } = await import("../commands/executor.js");
  const { sandboxNotice } = await import("../../sandbox/host/notice.js");
  const { queue, jobs = availableParallelism() } = flags;
  const notice = sandboxNotice();
  if (notice) warn(notice);
  const { address, stop } = await serveSite(file, {
    ...flags,
    lanes: jobs,
    isRemote: queue !== undefined,
    open: (pack) => openExecutor(pack, { jobs: 1, queue, onNote: warn }),
    onNote: warn,
  });
  const stopped = stopSignal();
  printBlocks([
    `The site is ready at ${address}${flags.url ? `, behind ${flags.url}` : ""}`,
    `For everybody's links: ${commandLine(["gradebox", "links", file])}\nCtrl-C stops it.`,
  ]);
  await stopped;
  warn("Grading what has been handed in. Another Ctrl-C stops at once, and loses nothing.");
  await stop();
  printBlocks(["Every folder is up to date."]);
}

async function printLinks(file: string, flags: LinksOptions & { json?: boolean }): Promise<void> {
  const { listLinks } = await import("../commands/links.js");
  const { people, renewed } = await listLinks(file, flags);
  if (flags.json) return printJson({ formatVersion: 1, people });
  const shown = people.filter(({ id }) => renewed === undefined || id === renewed);
  printBlocks([
    formatTable(
      shown.map(({ id, name, role, link }) => [id, name, role, link]),
      [],
    ),
  ]);
  warn("A link is a password. Send each person only their own.");
}
