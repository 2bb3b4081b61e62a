import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { writeFolder } from "../../src/base/storage/folders.js";
import { readZip } from "../../src/base/storage/zip.js";
import { gradebox, start } from "../support/cli.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import { linkDependencies } from "../support/installs.js";
import { RIGHT, SUM } from "../support/sum.js";

const OWN_MANIFEST = '{ "type": "module", "scripts": { "mine": "node mine.js" } }';

const npmHome = scratchFolder();
let requests;
const registry = createServer((request, response) => {
  requests.push(request.url);
  response.writeHead(404).end("{}");
});
beforeAll(() => once(registry.listen(0, "127.0.0.1"), "listening"));
beforeEach(() => void (requests = []));
afterAll(() => registry.close());

function npx(cwd, ...args) {
  const env = {
    npm_config_registry: `http://127.0.0.1:${registry.address().port}/`,
    npm_config_noproxy: "127.0.0.1",
    npm_config_cache: join(npmHome, "cache"),
    npm_config_prefix: npmHome,
    npm_config_update_notifier: "false",
    // The npm that runs these tests names this project here.
    npm_config_local_prefix: undefined,
  };
  return start("npx", ["gradebox", ...args], { cwd, env }).finished;
}

async function runIn(files, ...commands) {
  const cwd = scratchFolder({ ...SUM, ...files });
  for (const command of commands) {
    const { code, stderr } = await gradebox(command.split(" "), { cwd });
    expect(code, stderr).toBe(0);
  }
  return cwd;
}

const EXPORT = "export sum --format kit --out out";
const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

describe.skipIf(process.platform === "win32")("npx gradebox", () => {
  it("asks the registry in a folder that is no kit", async () => {
    await npx(scratchFolder({ "package.json": "{}" }), "check");
    expect(requests).toContain("/gradebox");
  });

  it.each([
    ["from init", async () => join(await runIn({}, "init sum kit"), "kit")],
    [
      "from kit.zip",
      async () => {
        const folder = scratchFolder();
        writeFolder(folder, await readZip(join(await runIn({}, EXPORT), "out/kit.zip")));
        return join(folder, "sum");
      },
    ],
    [
      "whose starter has a package.json",
      async () =>
        join(await runIn({ "sum/starter/package.json": OWN_MANIFEST }, EXPORT), "out/kit"),
    ],
    [
      "written around a student's package.json",
      async () => join(await runIn({ "kit/package.json": OWN_MANIFEST }, "init sum kit"), "kit"),
    ],
    [
      "whose package.json the instructor has edited",
      async () => {
        const cwd = writeFiles(await runIn({}, EXPORT), { "out/kit/package.json": OWN_MANIFEST });
        await gradebox(EXPORT.split(" "), { cwd });
        return join(cwd, "out/kit");
      },
    ],
  ])("never asks the registry in a kit %s", async (_, makeKit) => {
    const kit = join(scratchFolder(), "my kit");
    cpSync(await makeKit(), kit, { recursive: true });
    writeFiles(kit, { "sum.ts": RIGHT, "notes/plan.txt": "" });
    for (const cwd of [kit, join(kit, "notes")]) {
      expect(await npx(cwd, "check")).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(/not installed yet.*"npm install"/),
      });
    }
    linkDependencies(kit);
    expect(await npx(kit, "check")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("2 of 2 checks passed"),
    });
    expect(requests).toEqual([]);
  });
});

describe("a package.json that init finds", () => {
  it("keeps all that it had", async () => {
    const own = { name: "@me/mine", bin: "mine.js", devDependencies: { lodash: "4" } };
    const cwd = await runIn({ "kit/package.json": JSON.stringify(own) }, "init sum kit");
    expect(manifestOf(join(cwd, "kit"))).toEqual({
      name: "@me/mine",
      bin: { mine: "mine.js", gradebox: "run-gradebox.mjs" },
      devDependencies: { lodash: "4", gradebox: "file:.gradebox" },
    });
  });

  it("is left alone if it has the whole Gradebox, whose commands the kit's would hide", async () => {
    const own = { dependencies: { gradebox: "file:../gradebox-0.1.0.tgz" } };
    const cwd = await runIn({ "kit/package.json": JSON.stringify(own) }, "init sum kit");
    expect(manifestOf(join(cwd, "kit"))).toEqual(own);
  });

  it("is named if it is no JSON", async () => {
    const cwd = scratchFolder({ ...SUM, "kit/package.json": "{ name" });
    expect(await gradebox(["init", "sum", "kit"], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/package\.json is not a JSON object/),
    });
  });
});
