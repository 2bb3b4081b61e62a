import { Command } from "commander";
import { UserError } from "../../base/errors.js";
import { commandLine } from "../../base/text/command-line.js";
import { wholeNumber } from "../options.js";
import { printBlocks, warn } from "../output.js";
import { stopSignal } from "../stop-signal.js";

interface Flags {
  as?: string;
  port?: number;
  open: boolean;
}

export function markCommand(): Command {
  return new Command("mark")
    .description("comment on students' code and give rubric marks, in a browser")
    .argument("<out-dir>", "the folder that grade wrote to")
    .option("--as <name>", "who is marking (required)")
    .option("--port <number>", "the port to serve the page on", wholeNumber(0, 65535))
    .option("--no-open", "only print the page's address")
    .action(serveUntilStopped);
}

async function serveUntilStopped(folder: string, { as, port, open }: Flags): Promise<void> {
  if (!as?.trim()) {
    throw new UserError(
      "Say who is marking with --as, so that each marker's work can be told apart:\n" +
        `  ${commandLine(["gradebox", "mark", folder, "--as", "NAME"])}`,
    );
  }
  const { serveMarking } = await import("../../marking/serve.js");
  const { listText } = await import("../print/class.js");
  const { openBrowser } = await import("../../marking/open-browser.js");
  const server = await serveMarking(folder, { as, port });
  const { address, desk, stop } = server;
  const stopped = stopSignal();
  printBlocks([
    `Marking ${desk.book.stored.outline.title} as ${desk.marker}, at:\n${address}`,
    "Keep this running while you mark. Ctrl-C stops it.",
  ]);
  if (open)
    openBrowser(server).catch(() =>
      warn("No browser could be opened. Paste the address into one."),
    );

  await stopped;
  const stale = await stop();
  const { done, total } = desk.progress();
  printBlocks([
    `\n${done} of ${total} marked.`,
    stale.length > 0
      ? listText("Out of date, so not to be uploaded", stale)
      : `To write the feedback: ${commandLine(["gradebox", "report", folder])}`,
  ]);
}
