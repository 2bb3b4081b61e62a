import { buildSync } from "esbuild";
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { explainNoJail } from "../../../src/sandbox/jail/cures.js";
import { hasBubblewrap } from "../../support/bubblewrap.js";
import { projectRoot, start } from "../../support/cli.js";
import {
  detaching,
  forbiddingNamespaces,
  isLinuxRoot,
  openFolder,
  processesWith,
  script,
} from "./jails.js";

const patiently = { timeout: 60_000, interval: 50 };
const NOBODY = 65534;

// The probe is made once in a process, and some of these tests kill that process.
const home = openFolder({ "package.json": "{}" });
buildSync({
  stdin: {
    resolveDir: projectRoot,
    contents: `
      import { openJail } from "./src/sandbox/jail/open-jail.js";
      const jail = await openJail(process.argv[2]);
      const command = ({ report }) => ({ line: "node main.js", env: { REPORT: report } });
      const request = { ...JSON.parse(process.env.REQUEST), command, onReport: console.log };
      console.log(jail.kind, (await jail.start(request).ended).output);`,
  },
  bundle: true,
  format: "esm",
  platform: "node",
  outfile: join(home, "open.mjs"),
});

function open(policy, code, { env, uid } = {}) {
  return start(process.execPath, ["open.mjs", policy], {
    cwd: home,
    env: { REQUEST: JSON.stringify(script(code)), ...env },
    uid,
  });
}

const forbidden = forbiddingNamespaces();

describe.skipIf(process.platform !== "linux")("where no jail can be made", () => {
  it("a grader is refused, with the cause, the cure and the flag", async () => {
    const missing = await open("required", "", { env: { PATH: home } }).finished;
    expect(missing.stderr).toMatch(
      /UserError.*apt install bubblewrap.*\n.*throwaway.*--without-jail/,
    );
    const refused = await open("required", "", { env: forbidden }).finished;
    expect(refused.stderr).toMatch(/UserError.*namespaces.*\n.*setting up uid map/);
  });

  it("trusted code runs without one", async () => {
    const { stdout } = await open("if-possible", "console.log(1)", { env: forbidden }).finished;
    expect(stdout).toBe("none 1\n\n");
  });
});

it.each([
  ["win32", {}, /WSL/],
  ["darwin", {}, /sandbox-exec/],
  ["linux", { "/.dockerenv": "" }, /container.*--privileged/],
  ["linux", { "/proc/sys/kernel/apparmor_restrict_unprivileged_userns": "1" }, /AppArmor/],
  ["linux", { "/proc/sys/user/max_user_namespaces": "0" }, /max_user_namespaces=/],
])("names the cure on %s with %o", (platform, files, cure) => {
  expect(explainNoJail("", { platform, hasBwrap: true, read: (path) => files[path] })).toMatch(
    cure,
  );
});

describe.each([
  { kind: "bubblewrap", works: hasBubblewrap, policy: "required" },
  {
    kind: "bubblewrap",
    uid: NOBODY,
    works: hasBubblewrap && isLinuxRoot && canRunAs(NOBODY),
    policy: "required",
  },
  { kind: "other-user", works: isLinuxRoot, policy: "other-user", env: forbidden },
  { kind: "none", works: process.platform === "linux", policy: "if-possible", env: forbidden },
])("the jail $kind, opened as user $uid", ({ kind, works, policy, uid, ...rest }) => {
  it.skipIf(!works).each(["SIGINT", "SIGKILL"])("ends when Gradebox gets %s", async (signal) => {
    const word = randomUUID();
    const env = { ...rest.env, TMPDIR: openFolder() };
    const code = `${detaching(word)}
      isUp.then(() => require("fs").appendFileSync(process.env.REPORT, "up\\n"));`;
    const { child, output, finished } = open(policy, code, { env, uid });
    await vi.waitFor(() => expect(output).toEqual({ stdout: "up\n", stderr: "" }), patiently);
    expect(processesWith(word)).toHaveLength(1);
    child.kill(signal);
    await finished;
    await vi.waitFor(() => expect(processesWith(word)).toEqual([]), patiently);

    const next = await open(policy, "", { env, uid }).finished;
    expect([next.stdout.trim(), readdirSync(env.TMPDIR)]).toEqual([kind, []]);
  });
});

/** A Node under root's home is closed to other users. */
function canRunAs(uid) {
  return spawnSync(process.execPath, ["--version"], { uid }).status === 0;
}
