import { Command } from "commander";
import { sandboxNotice } from "../../sandbox/host/notice.js";
import { jobsOption, queueOption } from "../options.js";
import { warn } from "../output.js";

interface Flags {
  queue: string;
  jobs?: number;
  withoutJail?: boolean;
}

export function workerCommand(): Command {
  return new Command("worker")
    .description("do the jobs that grade and tournament send through a queue")
    .addOption(queueOption("the Redis or Valkey server to take jobs from").makeOptionMandatory())
    .addOption(jobsOption())
    .option("--without-jail", "run a project's tests even with no jail, on a throwaway machine")
    .action(async ({ queue, jobs, withoutJail }: Flags) => {
      const notice = sandboxNotice();
      if (notice) warn(notice);
      const { serveQueue } = await import("../../grading/queue/worker.js");
      const { jailPolicyOf } = await import("../commands/executor.js");
      await serveQueue(queue, { jobs, jail: jailPolicyOf({ withoutJail }) }, warn);
    });
}
