import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, it } from "vitest";
import { projectRoot, start } from "../support/cli.js";
import { scratchFolder } from "../support/folders.js";

// A real npm would compile for minutes. Every other test runs on what the real one made.
const WORKING_NPM = "mkdir -p node_modules/isolated-vm && touch node_modules/isolated-vm/index.js";

function installation(npm) {
  const root = scratchFolder({
    "install-sandbox.mjs": readFileSync(join(projectRoot, "scripts/install-sandbox.js")),
    "bin/npm": `#!/bin/sh\ncat package.json\n${npm}\n`,
  });
  chmodSync(join(root, "bin/npm"), 0o755);
  const env = { PATH: join(root, "bin") + delimiter + process.env.PATH };
  const under = (node) => {
    const pretend = `data:text/javascript,Object.defineProperty(process.versions,"node",{value:"${node}"})`;
    return start(process.execPath, ["--import", pretend, "install-sandbox.mjs"], { cwd: root, env })
      .finished;
  };
  return { modules: join(root, "node_modules"), under };
}

describe.skipIf(process.platform === "win32")("the install script", () => {
  it("does nothing on Node 22, and compiles 5.0.4 once on Node 20", async () => {
    const { modules, under } = installation(WORKING_NPM);
    expect(await under("22.0.0")).toMatchObject({ code: 0, stdout: "" });
    expect(existsSync(modules)).toBe(false);
    expect((await under("20.19.0")).stdout).toContain('"isolated-vm":"5.0.4"');
    expect(readdirSync(modules)).toEqual([".isolated-vm-5"]);
    expect(await under("20.19.0")).toMatchObject({ code: 0, stdout: "" });
  });

  it("lets the install go on when compiling fails, and leaves nothing half made", async () => {
    const { modules, under } = installation(`${WORKING_NPM}; exit 1`);
    expect(await under("20.19.0")).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("did not compile"),
    });
    expect(readdirSync(modules)).toEqual([]);
  });
});
