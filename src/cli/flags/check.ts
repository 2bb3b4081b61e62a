import { Command, Option } from "commander";
import { withHeadStart } from "../../grading/workers/worker-process.js";
import type { Checked, CheckCommandOptions } from "../commands/check.js";
import { jsonOption, onlyOption, seedOption } from "../options.js";
import { printJson, warn } from "../output.js";

type Flags = CheckCommandOptions & { json?: boolean };

export function checkCommand(): Command {
  return new Command("check")
    .description("run the public checks on your own work")
    .argument(
      "[assignment]",
      "an assignment's id or folder (default: the one your files belong to)",
    )
    .argument("[dir]", "the folder with your files (default: this one)")
    .addOption(new Option("--watch", "check again whenever a file changes").conflicts("json"))
    .option("--strength", "with --watch, play the strength games too")
    .addOption(onlyOption())
    .addOption(seedOption("repeat an earlier run's inputs"))
    .option("--html <file>", "also write the results as a web page")
    .option("--junit <file>", "also write the results as JUnit XML")
    .addOption(jsonOption())
    .action((assignment: string | undefined, dir: string | undefined, flags: Flags) =>
      withHeadStart(() => checkAndPrint({ ...flags, assignment, dir })),
    );
}

async function checkAndPrint({ json, ...options }: Flags): Promise<void> {
  if (options.watch && process.stdout.isTTY) return watchInTerminal(options);
  const [{ check }, { formatChecks, formatFirstFailure, formatSummary }] = await Promise.all([
    import("../commands/check.js"),
    import("../print/check.js"),
  ]);
  const runs = check({
    ...options,
    onResults: json ? undefined : (results) => process.stdout.write(formatChecks(results)),
    onFirstFailure: json
      ? undefined
      : (...failed) => process.stdout.write(formatFirstFailure(...failed)),
  });
  for await (const { results, footnotes, written } of runs) {
    const student = results.students[0]!;
    if (json) {
      printJson(results);
      footnotes.forEach(warn);
    } else process.stdout.write(formatSummary(student, footnotes));
    for (const file of written) warn(`Wrote ${file}`);
    if (options.watch) process.stdout.write("Watching for changes. Ctrl-C stops.\n");
    else if (student.status === "grader-error") process.exitCode = 2;
    else if (student.holds || student.checks.some(({ status }) => status !== "passed"))
      process.exitCode = 1;
  }
}

async function watchInTerminal(options: CheckCommandOptions): Promise<void> {
  const [{ check }, { formatFirstFailure }, { watchScreen }] = await Promise.all([
    import("../commands/check.js"),
    import("../print/check.js"),
    import("../print/watch-screen.js"),
  ]);
  const { stdout } = process;
  let latest: Checked | undefined;
  function draw(): void {
    console.clear();
    if (!latest) return void stdout.write("Checking…\n");
    const { results, footnotes, written } = latest;
    const screen = {
      columns: stdout.columns || 80,
      rows: stdout.rows || 24,
      colorDepth: stdout.getColorDepth(),
    };
    const remarks = [...written.map((file) => `Wrote ${file}`), ...footnotes];
    stdout.write(watchScreen(results.students[0]!, remarks, screen));
  }
  function onChange(): void {
    latest = undefined;
    draw();
  }
  stdout.on("resize", draw);
  const onFirstFailure: CheckCommandOptions["onFirstFailure"] = (...failed) =>
    stdout.write(formatFirstFailure(...failed));
  for await (latest of check({ ...options, onChange, onFirstFailure })) draw();
}
