import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { systemMounts } from "../../../src/sandbox/jail/mounts.js";
import { openJail } from "../../../src/sandbox/jail/open-jail.js";
import { otherUserJail } from "../../../src/sandbox/jail/other-user.js";
import { findProgram } from "../../support/browser.js";
import { hasBubblewrap } from "../../support/bubblewrap.js";
import { projectRoot, start } from "../../support/cli.js";
import { scratchFolder } from "../../support/folders.js";
import { isLinuxRoot, openFolder, request, script } from "./jails.js";

const postgres = existsSync("/usr/lib/postgresql") && readdirSync("/usr/lib/postgresql").at(-1);

describe.skipIf(!hasBubblewrap)("bubblewrap", () => {
  const run = async (given) => (await openJail("required")).start(given).ended;

  it("shows none of the instructor's files, variables or processes", async () => {
    vi.stubEnv("COURSE_TOKEN", "secret");
    onTestFinished(vi.unstubAllEnvs);
    const course = openFolder({ "solution.js": "", "node_modules/dep/index.js": "" });
    const hidden = [`${course}/solution.js`, "node_modules/../solution.js", `${projectRoot}/src`];
    hidden.push("/etc/shadow", "/opt", "/usr/src", "/usr/local/src", "/dev/tty", "/sys");
    const line = `for path in ${hidden.join(" ")}; do [ -e $path ] && echo $path; done
      grep -ls COURSE_TOKE[N]= /proc/[0-9]*/environ; ls /proc | grep -c '^[0-9]'`;
    const packages = { node_modules: join(course, "node_modules") };
    expect((await run(request(line, { packages }))).output).toMatch(/^[2-4]\n$/);
  });

  it("covers a course that lies within a folder of the system's", async () => {
    const system = openFolder({ "tool/file": "", "course/solution/answer.js": "" });
    const folders = ["/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", system];
    const mounts = systemMounts(folders, [], [join(system, "course/solution")]);
    const { stdout } = await start("bwrap", [...mounts, "find", system, "-type", "f"]).finished;
    expect(stdout).toBe(`${system}/tool/file\n`);
  });

  it("lets nothing change packages or tools, even in a private folder", async () => {
    const [tool, packages] = [openFolder({ file: "1" }), scratchFolder({ "dep/file": "2" })];
    const places = `${tool}/file ${tool}/new node_modules/dep/file node_modules/new /usr/bin/new`;
    const line = `for path in ${places}; do (echo 0 >$path) 2>/dev/null && echo $path; done
      touch node_modules/.vite/new; cat ${tool}/file node_modules/dep/file`;
    const given = request(line, { tools: [tool], packages: { node_modules: packages } });
    expect((await run(given)).output).toBe("12");
  });

  it("has a loopback of its own, on which localhost resolves", async () => {
    const outside = createServer((socket) => socket.end("outside"));
    await once(outside.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void outside.close());
    const { port } = outside.address();
    const code = `
      require("net").connect(${port}, "127.0.0.1").on("data", () => process.exit(1)).on("error", (error) => {
        require("http").createServer((_, response) => response.end("inside")).listen(${port}, async () => {
          const text = await (await fetch("http://localhost:${port}")).text();
          console.log(error.code, text, ...Object.keys(require("os").networkInterfaces()));
          process.exit();
        });
      });`;
    expect((await run(script(code))).output).toBe("ECONNREFUSED inside lo\n");
  });

  it("runs as a named user who is not root, and can make no namespace", async () => {
    const line =
      "id -un; grep CapEff /proc/self/status; unshare --user true 2>/dev/null || echo no";
    expect((await run(request(line))).output).toBe("student\nCapEff:\t0000000000000000\nno\n");
  });

  it("counts what is written to Vite's folders and to shared memory", async () => {
    const packages = { node_modules: openFolder() };
    const line = "for to in node_modules/.vite /dev/shm; do head -c 20M /dev/zero >$to/f; done";
    expect((await run(request(line, { packages }))).overran).toBe("diskMb");
  });

  it.skipIf(!findProgram("redis-server"))("can hold a Redis server", async () => {
    const line = `redis-server --daemonize yes >/dev/null
      until redis-cli -h localhost ping 2>/dev/null; do sleep 0.05; done`;
    expect((await run(request(line))).output).toBe("PONG\n");
  });

  it.skipIf(!postgres)("can hold a PostgreSQL server", async () => {
    const line = `PATH=/usr/lib/postgresql/${postgres}/bin:$PATH
      initdb -N -A trust db >log && pg_ctl -D db -l log -w start >>log
      psql -h localhost -Atc "select 6 * 7" postgres || cat log`;
    expect((await run(request(line, { limits: { diskMb: 200 } }))).output).toBe("42\n");
  });

  it("runs vitest", async () => {
    const files = {
      "vitest.config.mjs": "export default { test: { globals: true } }",
      "a.test.js": 'it("adds", () => expect(1 + 1).toBe(2))',
    };
    const packages = { node_modules: join(projectRoot, "node_modules") };
    const limits = { memoryMb: 1024 };
    const { code, output } = await run(request("vitest run", { files, packages, limits }));
    expect([code, output]).toEqual([0, expect.stringContaining("Tests  1 passed")]);
  });
});

describe.skipIf(!isLinuxRoot)("another user", () => {
  it("cannot use root's private files, and leaves nothing in /tmp for the next", async () => {
    const secrets = scratchFolder({ "marks.txt": "secret" });
    const line = `cat ${secrets}/marks.txt || echo 0 >${secrets}/marks.txt; mktemp /tmp/gradebox-test-XXXXXX`;
    const { output } = await (await otherUserJail()).start(request(line)).ended;
    const [reading, writing, left] = output.split("\n");
    expect(`${reading}\n${writing}`).toMatch(/Permission denied\n.*Permission denied/);
    expect([left, existsSync(left)]).toEqual([expect.stringMatching(/^\/tmp\//), false]);
    expect(readFileSync(join(secrets, "marks.txt"), "utf8")).toBe("secret");
  });
});
