// The program in the jail. It runs the project's own tool on one submission.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lint } from "./eslint.js";
import { ANSWER_FILE, TASKS_FILE, type ToolAnswer, type ToolTask } from "./protocol.js";
import { checkTypes } from "./typescript.js";

const root = process.cwd();

async function runTasks(): Promise<ToolAnswer> {
  const outcomes = [];
  for (const task of JSON.parse(readFileSync(TASKS_FILE, "utf8")) as ToolTask[]) {
    process.chdir(join(root, task.folder));
    outcomes.push(task.tool.startsWith("eslint") ? await lint(task, root) : checkTypes(task, root));
  }
  return { outcomes };
}

void runTasks()
  .catch((error?: Partial<Error>): ToolAnswer => ({ error: String(error?.message ?? error) }))
  .then((answer) => {
    writeFileSync(join(root, ANSWER_FILE), JSON.stringify(answer));
    // A plugin may have left a thread or a watcher running.
    process.exit();
  });
