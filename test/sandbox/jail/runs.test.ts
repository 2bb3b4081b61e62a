import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { contentsOf } from "../../../src/base/storage/folders.js";
import { scratchFolder } from "../../support/folders.js";
import { detaching, JAILS, openFolder, processesWith, request, script } from "./jails.js";

for (const { kind, works, open } of JAILS) {
  describe.skipIf(!works)(`the jail "${kind}"`, () => {
    let jail;
    beforeAll(async () => void (jail = await open()));
    const run = (given) => jail.start(given).ended;

    it("runs a line on the project's files, and gives back what it made", async () => {
      const heard = [];
      const started = jail.start(
        request(
          'bin/greet; echo wrong >&2; printf "é\\ntwo\\n" >>"$REPORT"; echo made >out.txt; exit 3',
          {
            files: { "bin/greet": "#!/bin/sh\ncat data.txt", "data.txt": Buffer.from("hello\n") },
            collect: ["out.txt", "absent.txt"],
            onReport: (line) => heard.push(line),
          },
        ),
      );
      expect(await started.ended).toEqual({
        code: 3,
        output: "hello\nwrong\n",
        collected: { "out.txt": "made\n" },
      });
      expect([jail.kind, heard]).toEqual([kind, ["é", "two"]]);
      expect(existsSync(started.places.project)).toBe(false);
    });

    it("gives runs in turn the same path, and runs side by side their own files", async () => {
      const paths = [await run(request("pwd")), await run(request("pwd"))];
      expect(paths[0].output).toBe(paths[1].output);
      const both = ["a", "b"].map((name) => run(request("ls", { files: { [name]: "" } })));
      expect((await Promise.all(both)).map(({ output }) => output)).toEqual(["a\n", "b\n"]);
    });

    it("has a fixed environment, but for the request's", async () => {
      const { output } = await run(
        script("console.log(JSON.stringify(process.env))", { env: { CI: "no", OWN: "a 'b' $c" } }),
      );
      const env = JSON.parse(output);
      expect(env).toMatchObject({ TZ: "UTC", NO_COLOR: "1", CI: "no", OWN: "a 'b' $c" });
      expect(env.VITEST).toBeUndefined();
      expect(env.HOME).not.toBe(process.env.HOME);
    });

    it("leads a workspace's link to the copy, and throws away what Vite writes", async () => {
      const real = openFolder({
        "node_modules/.pnpm/dep@1/node_modules/dep/index.js": 'module.exports = "dep"',
        "node_modules/.cache/old": "the solution, compiled",
        "packages/own/index.js": 'module.exports = "solution"',
      });
      const modules = join(real, "node_modules");
      mkdirSync(join(modules, "@course"));
      symlinkSync(".pnpm/dep@1/node_modules/dep", join(modules, "dep"));
      symlinkSync("../../packages/own", join(modules, "@course/own"));
      const before = contentsOf(real);
      const code = `
        const fs = require("fs");
        for (const name of [".vite", ".vite-temp", ".cache"]) {
          fs.mkdirSync("node_modules/" + name + "/deep", { recursive: true });
          fs.writeFileSync("node_modules/" + name + "/deep/file", "");
        }
        console.log(require("dep"), require("@course/own"), ...fs.readdirSync("node_modules/.cache"));`;
      const files = {
        "packages/own/index.js": 'module.exports = "student"',
        "node_modules/dep/index.js": 'module.exports = "forged"',
      };
      const { output } = await run(script(code, { files, packages: { node_modules: modules } }));
      expect(output).toBe("dep student deep\n");
      expect(contentsOf(real)).toEqual(before);
    });

    it("lets only a kept run change the shared cache, and keeps no link", async () => {
      const folder = join(scratchFolder(), "cache");
      const fill = 'cd "$CACHE"; mkdir a; echo one >a/b; ln -s a/b link; mkfifo fifo';
      await run(request(fill, { cache: { folder, isKept: true } }));
      const poison = 'cd "$CACHE"; cat a/b; echo two >a/b; cat a/b; touch a/c';
      expect((await run(request(poison, { cache: { folder } }))).output).toBe("one\ntwo\n");
      expect(readdirSync(folder, { recursive: true })).toEqual(["a", "a/b"]);
      expect(readFileSync(join(folder, "a/b"), "utf8")).toBe("one\n");
    });

    it("collects through no link and from no FIFO, and reads no report but its own", async () => {
      const secrets = openFolder({ "marks.txt": "secret\n" });
      const heard = [];
      const line = `ln -s ${secrets}/marks.txt link; ln -s ${secrets} folder; mkfifo fifo; mkdir dir
        ln -sf ${secrets}/marks.txt "$REPORT"; true`;
      const collect = ["link", "folder/marks.txt", "fifo", "dir"];
      const ending = await run(request(line, { collect, onReport: (each) => heard.push(each) }));
      expect([ending.code, ending.collected, heard]).toEqual([0, {}, []]);
    });

    it.each(["$PWD", "${PWD%/*}"])("collects nothing once %s has become a link", async (place) => {
      const secrets = openFolder({ "marks.txt": "secret", "project/marks.txt": "secret" });
      const line = `place=${place}; cd /; rm -rf $place; ln -s ${secrets} $place`;
      expect((await run(request(line, { collect: ["marks.txt"] }))).collected).toEqual({});
      expect(existsSync(join(secrets, "marks.txt"))).toBe(true);
    });

    it("refuses a file that would lie outside the project", async () => {
      await expect(run(request("true", { files: { "a/../../b": "" } }))).rejects.toThrow(
        /lies outside the project/,
      );
    });

    it("removes folders that are locked, or deeper than a path can be long", async () => {
      const started = jail.start(
        script(`
          const fs = require("fs");
          fs.mkdirSync("locked/in", { recursive: true });
          fs.chmodSync("locked", 0);
          for (let n = 0; n < 30; n++) fs.mkdirSync("d".repeat(200)), process.chdir("d".repeat(200));`),
      );
      expect((await started.ended).code).toBe(0);
      expect(existsSync(started.places.project)).toBe(false);
    });

    const hog = "globalThis.kept = Buffer.alloc(150 * 2 ** 20, 1); setTimeout(() => {}, 200_000)";
    const filler = (opening) => `
      const fs = require("fs");
      for (let n = 0; n < 100; n++) fs.writeSync(${opening}, Buffer.alloc(2 ** 20, 1));
      setTimeout(() => {}, 200_000);`;
    it.each([
      ["an endless loop", "seconds", script("for (;;);", { limits: { seconds: 0.3 } })],
      [
        "hogs that are each within the limit",
        "memoryMb",
        request("for n in 1 2 3; do node hog.js & done; wait", { files: { "hog.js": hog } }),
      ],
      [
        "a fork bomb",
        "processes",
        // It is seven levels deep, so that it would harm nothing even if the limit failed.
        request("b() { [ $1 = 0 ] || { b $(($1 - 1)) & b $(($1 - 1)) & }; sleep 200; }; b 7"),
      ],
      ["a disk filler", "diskMb", script(filler('fs.openSync("f" + n, "w")'))],
      [
        "a filler of /tmp",
        "diskMb",
        script(filler('fs.openSync(process.env.TMPDIR + "/" + n, "w")')),
      ],
      [
        "a filler of deleted files",
        "diskMb",
        script(filler('[fs.openSync("f", "w"), fs.unlinkSync("f")][0]')),
      ],
      ["a flood of output", "outputMb", request("yes")],
      ["a flood of the report", "outputMb", request('yes >>"$REPORT"')],
      [
        "a vast file to collect",
        "outputMb",
        request("head -c 2000000 /dev/zero >big", { collect: ["big"] }),
      ],
    ])("stops %s", async (_, overran, given) => {
      const ending = await run(given);
      expect(ending).toMatchObject({ code: null, overran });
      expect(ending.collected).toEqual({});
      expect(ending.output.length).toBeLessThan(70_000);
    });

    it("keeps the start and the end of long output", async () => {
      const { output } = await run(request("echo first; yes | head -c 500000; echo last"));
      expect(output).toMatch(/^first\n[y\n]+…\n[y\n]+last\n$/);
    });

    it("leaves no process behind, even one that has detached itself", async () => {
      const word = randomUUID();
      const { code } = await run(script(`${detaching(word)} isUp.then(() => process.exit(7))`));
      expect([code, processesWith(word)]).toEqual([7, []]);
    });

    it("stops when it is told to, at once or after a line of the report", async () => {
      const early = jail.start(request("sleep 200"));
      early.stop();
      const late = jail.start(
        request('echo ready >>"$REPORT"; sleep 200', { onReport: () => late.stop() }),
      );
      const stopped = { code: null, output: "", collected: {} };
      expect(await Promise.all([early.ended, late.ended])).toEqual([stopped, stopped]);
    });

    it.skipIf(process.platform !== "linux")("counts the CPU time of ended children", async () => {
      const spin = "while (process.cpuUsage().user < 200_000);";
      const started = jail.start(
        request('node spin.js; echo done >>"$REPORT"; sleep 200', { files: { "spin.js": spin } }),
      );
      await expect
        .poll(() => started.usage()?.cpuSeconds, { timeout: 60_000 })
        .toBeGreaterThan(0.15);
      started.stop();
      await started.ended;
    });
  });
}
