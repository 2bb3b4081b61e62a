import { printable } from "../base/text/printable.js";

export function printJson(document: unknown): void {
  process.stdout.write(`${JSON.stringify(document, null, 2)}\n`);
}

/** Warnings go to standard error, so that `--json` output stays one document. */
export function warn(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Shows progress on standard error: one moving line on a terminal, a line a tenth otherwise. */
export function progressReporter(label: string): (done: number, total: number) => void {
  let lastTenth = 0;
  return (done, total) => {
    const line = `${label} ${done} of ${total}`;
    const tenth = Math.floor((10 * done) / total);
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? line : ""}`);
    else if (tenth > lastTenth) process.stderr.write(`${line}\n`);
    lastTenth = tenth;
  };
}

/** Prints paragraphs. Beside a JSON document they go to standard error. */
export function printBlocks(blocks: readonly string[], { json }: { json?: boolean } = {}): void {
  (json ? process.stderr : process.stdout).write(`${printable(blocks.join("\n\n"))}\n`);
}
