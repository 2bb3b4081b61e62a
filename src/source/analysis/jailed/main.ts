// The program in the jail. It lays out one submission after another, and runs the project's tool on each.
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../../base/errors.js";
import { isScriptFile } from "../../../base/file-kinds.js";
import { findProjectModule } from "../../../base/module-paths.js";
import { V8_ERRORS } from "../../../base/node/v8-errors.js";
import { isWrongLanguage, reportOf, wrongLanguage, type BareFinding } from "../findings.js";
import { isLinter, placeOf } from "../types.js";
import { unrunnable, withoutTypeSwitches } from "./defuse.js";
import { lint } from "./eslint.js";
import {
  OWN_FOLDER,
  type FromTool,
  type ToolAnswer,
  type ToolOutcome,
  type ToolPlan,
  type ToolRequest,
} from "./protocol.js";
import { checkTypes } from "./typescript.js";

const LOOK_MS = 15;
/** A process that has waited this long for a request ends, and frees its memory. */
const IDLE_MS = 60_000;

const project = process.cwd();
const { inbox, packages } = JSON.parse(
  fs.readFileSync(join(OWN_FOLDER, "plan.json"), "utf8"),
) as ToolPlan;
const packageFolders = Object.keys(packages);

function tell(message: FromTool): void {
  fs.appendFileSync(process.env.GRADEBOX_REPORT!, `${JSON.stringify(message)}\n`);
}

/** Removes all of the last submission, with whatever a compiler wrote beside it. */
function clear(folder: string, kept: string[]): void {
  for (const path of fs.readdirSync(folder).map((name) => join(folder, name))) {
    if (kept.some((each) => each.startsWith(path + sep))) clear(path, kept);
    else if (!kept.includes(path)) fs.rmSync(path, { recursive: true });
  }
}

function layOut(root: string, { files, judged }: ToolRequest, isLint: boolean): void {
  const defuse = isLint ? unrunnable : withoutTypeSwitches;
  for (const [path, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), judged.includes(path) ? defuse(path, text) : text);
  }
  if (root !== project)
    for (const path of packageFolders)
      fs.symlinkSync(join(project, path), join(root, path), "junction");
}

function withoutFolders(text: string, root: string): string {
  const names = [...Object.entries(packages), ["", root], ["", project]] as const;
  for (const [name, folder] of names)
    for (const [spelt, slash] of [[folder, sep] as const, [folder.replaceAll(sep, "/"), "/"]])
      text = text.replaceAll(spelt + slash, name && `${name}/`).replaceAll(spelt, name || ".");
  return text;
}

async function answer(request: ToolRequest, root: string, isLint: boolean): Promise<ToolAnswer> {
  const { places, files, judged, solutionPaths } = request;
  layOut(root, request, isLint);
  const untyped = judged.filter(
    (path) => !isLint && isWrongLanguage(path, findProjectModule(solutionPaths, path) ?? path),
  );
  const outcomes: ToolOutcome[] = [];
  for (const place of places) {
    const own = judged.filter((path) => placeOf(path, places) === place && !untyped.includes(path));
    if (own.length === 0) continue;
    const texts = new Map(own.map((path) => [path, files[path]!]));
    const onWork = (file?: string): void => tell({ working: { file } });
    const task = { tool: place.tool, root, folder: join(root, place.folder), texts, onWork };
    process.chdir(task.folder);
    outcomes.push(isLint ? await lint(task, project) : checkTypes(task));
  }
  const remarks: BareFinding[] = outcomes
    .flatMap((outcome) => outcome.remarks)
    .map((remark) => ({ ...remark, message: withoutFolders(remark.message, root) }));
  const report = reportOf(
    [...untyped.map(wrongLanguage), ...remarks],
    new Map(Object.entries(files)),
  );
  const isIdle = judged.some(isScriptFile) && !outcomes.some(({ hasChecked }) => hasChecked);
  // A workspace's links lead into the first submission's folder.
  const hasLinks = /"workspaces"|"(file|link|workspace):/.test(files["package.json"] ?? "");
  const staysPut = isLint && (hasLinks || "pnpm-workspace.yaml" in files);
  return {
    report: { ...report, isIdle },
    isReusable: !staysPut && outcomes.every(({ isReusable }) => isReusable),
  };
}

async function serve(): Promise<void> {
  // In CI, typescript-eslint would read each file from disk in place of the text that it is given.
  process.env.TSESTREE_SINGLE_RUN = "false";
  for (let turn = 0; ; turn++) {
    for (let waited = 0; !fs.existsSync(inbox + turn); waited += LOOK_MS) {
      if (waited > IDLE_MS) process.exit();
      await sleep(LOOK_MS);
    }
    const request = JSON.parse(fs.readFileSync(inbox + turn, "utf8")) as ToolRequest;
    const isLint = request.places.some(isLinter);
    // ESLint's plugins remember files by path, so each later submission lies somewhere new.
    const root = isLint && turn > 0 ? join(tmpdir(), `project-${turn}`) : project;
    try {
      tell(await answer(request, root, isLint));
    } catch (error) {
      const isTooDeep = V8_ERRORS.stackOverflow.test(messageOf(error));
      tell(
        isTooDeep
          ? { report: { overran: "depth" } }
          : { error: withoutFolders(messageOf(error), root) },
      );
    }
    process.chdir(project);
    if (root !== project) fs.rmSync(root, { recursive: true });
    else
      clear(
        project,
        [OWN_FOLDER, ...packageFolders].map((path) => join(project, path)),
      );
  }
}

void serve();
