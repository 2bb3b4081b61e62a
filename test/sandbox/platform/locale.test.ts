import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, it } from "vitest";

// A process takes its locale when it starts, so this needs one of its own.
it.skipIf(process.platform === "win32")("is the same on a machine that is set to Swedish", () => {
  const uses = `[(1234.5).toLocaleString(), (1234.5).toLocaleString("zz"), [1000n].toLocaleString(), "ä".localeCompare("z"),
    new Date(0).toLocaleDateString(), new Date(0).toTimeString(), new Intl.Collator([]).resolvedOptions().locale]`;
  const contents = `import { evaluate } from "./sandbox.js";
    const inSandbox = await evaluate(${JSON.stringify(`return ${uses};`)});
    console.log(JSON.stringify({ inSandbox, outside: ${uses} }));`;
  const outfile = join(import.meta.dirname, "../../../node_modules/.cache/locale-test.mjs");
  const stdin = { contents, resolveDir: import.meta.dirname };
  buildSync({
    stdin,
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
  });
  const printed = execFileSync(process.execPath, ["--no-node-snapshot", outfile], {
    env: { LC_ALL: "sv_SE.UTF-8" },
  });
  const { inSandbox, outside } = JSON.parse(printed.toString());
  expect(inSandbox).toEqual([
    ...["1,234.5", "1,234.5", "1,000", -1, "1/1/1970"],
    ...["00:00:00 GMT+0000 (Coordinated Universal Time)", "en-US"],
  ]);
  expect(outside.filter((text, index) => text === inSandbox[index])).toEqual([]);
});
