import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, it } from "vitest";
import { lockFolder } from "../../../src/base/storage/lock.js";
import { keepSeed } from "../../../src/base/storage/seed.js";
import {
  firstFormat,
  isListOf,
  readStored,
  writeStored,
} from "../../../src/base/storage/stored.js";
import { projectRoot, start } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";

describe("lockFolder", () => {
  it("refuses a second run until the first lets go, and leaves nothing behind", async () => {
    const folder = scratchFolder();
    const first = await lockFolder(folder);
    await expect(lockFolder(folder)).rejects.toThrow("Another Gradebox run is using");
    first.release();
    (await lockFolder(folder)).release();
    expect(readdirSync(folder)).toEqual([]);
  });

  it("lets exactly one of several runs that start together go on", async () => {
    const folder = scratchFolder();
    const tries = await Promise.allSettled([1, 2, 3, 4].map(() => lockFolder(folder)));
    const held = tries.filter(({ status }) => status === "fulfilled");
    expect(held).toHaveLength(1);
    held[0].value.release();
  });

  it("takes over from a run that was killed", async () => {
    const folder = scratchFolder();
    const outfile = join(scratchFolder(), "holder.mjs");
    const contents = `import { lockFolder } from "./src/base/storage/lock.ts";
      await lockFolder(process.argv[2]); console.log("held"); setInterval(() => {}, 1000);`;
    const stdin = { contents, resolveDir: projectRoot };
    buildSync({ stdin, outfile, bundle: true, platform: "node", format: "esm" });
    const { child, finished } = start(process.execPath, [outfile, folder]);
    await once(child.stdout, "data");
    await expect(lockFolder(folder)).rejects.toThrow("Another Gradebox run");
    child.kill("SIGKILL");
    await finished;
    (await lockFolder(folder)).release();
    expect(readdirSync(folder)).toEqual([]);
  });
});

describe("keepSeed", () => {
  it("draws a secret once, and keeps a given seed in its place", () => {
    const folder = scratchFolder();
    const secret = keepSeed(folder, {});
    expect(secret).not.toBe(keepSeed(scratchFolder(), {}));
    expect(keepSeed(folder, {})).toBe(secret);
    expect(keepSeed(folder, { seed: 0 })).toBe(0);
    expect(keepSeed(folder, {})).toBe(0);
  });
});

describe("stored files", () => {
  const PEOPLE = firstFormat(({ people }) => isListOf(people, ({ name }) => name !== undefined));

  it("reads back what was written, and nothing where nothing was", () => {
    const path = join(scratchFolder(), "deep", "file.json");
    expect(readStored(path, PEOPLE)).toBeUndefined();
    writeStored(path, PEOPLE, { people: [{ name: "Åse" }] });
    expect(readStored(path, PEOPLE)).toEqual({ people: [{ name: "Åse" }] });
  });

  it("hands an earlier version to the format, which migrates it", () => {
    const path = join(scratchFolder({ file: '{"formatVersion": 1, "name": "Åse"}' }), "file");
    const parse = (fields, version) => (version === 1 ? { names: [fields.name] } : fields);
    const second = { version: 2, parse };
    writeStored(path, second, readStored(path, second));
    expect(readStored(path, second)).toEqual({ names: ["Åse"] });
    expect(() => readStored(path, PEOPLE)).toThrow("newer Gradebox (format 2)");
  });

  it.each([
    ['{"formatVersion": 2}', "newer Gradebox"],
    ['{"formatVersion": 1, "se', "damaged"],
    ["null", "damaged"],
    ["[null]", "damaged"],
    ['{"formatVersion": 0, "people": []}', "damaged"],
    ['{"formatVersion": 1, "people": [null]}', "damaged"],
  ])("refuses %s", (content, cause) => {
    expect(() => readStored(join(scratchFolder({ file: content }), "file"), PEOPLE)).toThrow(cause);
  });
});
