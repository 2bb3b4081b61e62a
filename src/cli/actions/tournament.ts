import { join } from "node:path";
import { standingsText } from "../../report/tournament/standings-text.js";
import { tournament, type TournamentOptions } from "../../run/tournament.js";
import { sandboxNotice } from "../../sandbox/notice.js";
import { printable } from "../../text/printable.js";
import { defaultFolder } from "../../tournament/archive.js";
import { printJson, progressReporter, warn } from "../output.js";

type Flags = Omit<TournamentOptions, "assignment" | "source"> & { json?: boolean };

export async function tournamentAction(
  assignment: string,
  source: string,
  flags: Flags,
): Promise<void> {
  const notice = sandboxNotice();
  if (notice) warn(notice);
  const onProgress = progressReporter("Game");
  const result = await tournament({ ...flags, assignment, source, onProgress, onNote: warn });

  const page = join(flags.out ?? defaultFolder(result.assignment), "tournament.html");
  if (flags.json) printJson(result);
  else process.stdout.write(`${standingsText(result)}\nThe page is ${printable(page)}\n`);
}
