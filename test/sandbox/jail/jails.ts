import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { folderJail } from "../../../src/sandbox/jail/folder-jail.js";
import { openJail } from "../../../src/sandbox/jail/open-jail.js";
import { otherUserJail } from "../../../src/sandbox/jail/other-user.js";
import { hasBubblewrap } from "../../support/bubblewrap.js";
import { scratchFolder } from "../../support/folders.js";

export const isLinuxRoot = process.platform === "linux" && process.getuid() === 0;

export const JAILS = [
  { kind: "bubblewrap", works: hasBubblewrap, open: () => openJail("required") },
  { kind: "other-user", works: isLinuxRoot, open: otherUserJail },
  { kind: "none", works: process.platform !== "win32", open: () => folderJail("none", () => ({})) },
];

const LIMITS = { seconds: 120, memoryMb: 400, processes: 40, diskMb: 32, outputMb: 1 };

/** The line finds the run's places in REPORT and CACHE. */
export function request(line, { limits, env, ...rest } = {}) {
  return {
    files: {},
    packages: {},
    tools: [],
    command: ({ report, cache }) => ({ line, env: { REPORT: report, CACHE: cache, ...env } }),
    limits: { ...LIMITS, ...limits },
    ...rest,
  };
}

export function script(code, options = {}) {
  return request("node main.js", { ...options, files: { "main.js": code, ...options.files } });
}

/** A folder that any user may read, so that only the jail can keep a command out of it. */
export function openFolder(files) {
  const folder = scratchFolder(files);
  chmodSync(folder, 0o755);
  return folder;
}

/** The live processes that have `word` in their command line. */
export function processesWith(word) {
  return execFileSync("ps", ["-Aww", "-o", "args="], { encoding: "utf8" })
    .split("\n")
    .filter((line) => line.includes(word));
}

/** Starts a process that leaves its parent and its session, and bears `word`. It ends by itself. */
export function detaching(word) {
  const sleeper = 'console.log("up"); setTimeout(() => {}, 200_000)';
  return `
    const detached = require("child_process").spawn(
      process.execPath, ["-e", ${JSON.stringify(sleeper)}, "${word}"],
      { detached: true, stdio: ["ignore", "pipe", "inherit"] },
    );
    const isUp = require("events").once(detached.stdout, "data");`;
}

/** An environment whose bwrap fails as it does on Ubuntu 24.04. */
export function forbiddingNamespaces() {
  const folder = openFolder({
    bwrap: "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1",
  });
  chmodSync(`${folder}/bwrap`, 0o755);
  return { PATH: `${folder}:${process.env.PATH}` };
}
