import { Command } from "commander";
import { sandboxNotice } from "../../sandbox/host/notice.js";
import { jobsOption, queueOption } from "../options.js";
import { warn } from "../output.js";

export function workerCommand(): Command {
  return new Command("worker")
    .description("do the jobs that grade and tournament send through a queue")
    .addOption(queueOption("the Redis or Valkey server to take jobs from").makeOptionMandatory())
    .addOption(jobsOption())
    .action(async ({ queue, jobs }: { queue: string; jobs?: number }) => {
      const notice = sandboxNotice();
      if (notice) warn(notice);
      await (await import("../../grading/queue/worker.js")).serveQueue(queue, jobs, warn);
    });
}
