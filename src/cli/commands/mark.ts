import { Command } from "commander";
import { UserError } from "../../errors.js";
import { commandLine } from "../../text/command-line.js";
import { wholeNumber } from "../options.js";
import { printBlocks, warn } from "../output.js";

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
  const { serveMarking } = await import("../../mark/serve.js");
  const { listText } = await import("../../report/class-terminal.js");
  const { address, desk, stop } = await serveMarking(folder, { as, port });
  const stopped = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, resolve);
  });
  printBlocks([
    `Marking ${desk.book.stored.outline.title} as ${desk.marker}, at:\n${address}`,
    "Keep this running while you mark. Ctrl-C stops it.",
  ]);
  if (open) void openBrowser(address);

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

async function openBrowser(address: string): Promise<void> {
  const excuse = (): void => warn("No browser could be opened. Paste the address into one.");
  try {
    const { default: open } = await import("open");
    (await open(address)).once("exit", (code) => code && excuse());
  } catch {
    excuse();
  }
}
