import { createRequire } from "node:module";
import type IsolatedVm from "isolated-vm";
import { messageOf, UserError } from "../../base/errors.js";
import { installedEngines } from "./notice.js";
import { tuneCompilers } from "./tuning.js";

export type Engine = typeof IsolatedVm;
export type Isolate = IsolatedVm.Isolate;
export type Context = IsolatedVm.Context;
export type Script = IsolatedVm.Script;
export type CodeCache = IsolatedVm.ExternalCopy<ArrayBuffer>;
export type Reference = IsolatedVm.Reference;

let engine: Engine | undefined;

/** Loads the newest isolated-vm that works on this Node. */
export function loadEngine(): Engine {
  if (engine) return engine;
  tuneCompilers();
  const problems: string[] = [];
  for (const name of installedEngines()) {
    try {
      return (engine = createRequire(import.meta.url)(name) as Engine);
    } catch (error) {
      problems.push(messageOf(error));
    }
  }
  throw new UserError(`The sandbox (isolated-vm) did not load. ${diagnose(problems.join("\n"))}`);
}

type System = Pick<NodeJS.Process, "platform" | "arch" | "version">;

/** The systems for which isolated-vm 6.2.0 and 7.0.2 hold a build. */
const PREBUILT = ["linux x64", "linux arm64", "darwin arm64", "win32 x64"];
const SYSTEM_NAMES: Record<string, string> = {
  "darwin x64": "Intel Macs",
  "win32 arm64": "Windows on ARM",
};
const TOOLS: Record<string, string> = {
  darwin: 'the command line tools ("xcode-select --install")',
  win32: "Python and Visual Studio's C++ build tools",
};
const REINSTALL = 'Then delete node_modules and run "npm install".';

/** The cause and the cure, given what loading said. That is nothing if no build is installed. */
export function diagnose(problems: string, { platform, arch, version }: System = process): string {
  const system = `${platform} ${arch}`;
  const tools = TOOLS[platform] ?? "a C++ compiler, Python and Node's headers";
  const wasNeverBuilt = problems === "" || /No native build|Cannot find module/.test(problems);
  if (wasNeverBuilt && !PREBUILT.includes(system)) {
    const otherWay = {
      "darwin x64": " On Apple silicon, use Node's arm64 build instead.",
      "win32 arm64": " Node 24 for x64, which Windows emulates, needs none of this.",
    }[system];
    return (
      `It does not come prebuilt for ${SYSTEM_NAMES[system] ?? system}, so it must be compiled. ` +
      `Install ${tools}, and let npm run install scripts. ${REINSTALL}${otherWay ?? ""}`
    );
  }
  if (/NODE_MODULE_VERSION|undefined symbol|No native build/.test(problems)) {
    return `It was installed under another version of Node. Delete node_modules and run "npm install" with this one (${version}).`;
  }
  if (!wasNeverBuilt) return problems.split("\n")[0]!;
  if (Number.parseInt(version.slice(1)) >= 22) {
    return `npm left it out, as it does under another version of Node or with --omit=optional. Delete node_modules and run "npm install" with this Node (${version}).`;
  }
  return (
    `On Node 20 it is compiled during the install, which needs ${tools}, and is skipped with ` +
    `--ignore-scripts. Set that right, or use Node 22 or 24, where it comes prebuilt. ${REINSTALL}`
  );
}
