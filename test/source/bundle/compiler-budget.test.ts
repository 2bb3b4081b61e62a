import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { bundleSubmission } from "../../../src/source/bundle/bundle.js";

const wanted = { files: ["Slow", "Quick"], provided: [] };

function submission(files) {
  return { files, entries: { Slow: "Slow.ts", Quick: "Quick.ts" }, problems: {} };
}

function compilerPid() {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8" });
  const own = new RegExp(`^\\s*(\\d+)\\s+${process.pid}\\s+[^Z]\\S*\\s.*esbuild`, "m");
  return Number(own.exec(rows)[1]);
}

const kinds = ({ modules }) => Object.fromEntries([...modules].map(([id, { kind }]) => [id, kind]));

it("spends one budget on a file's slow helpers, and still compiles the other graded file", async () => {
  // Each colon could start a type or end a choice, so the compiler reads the rest twice.
  const slow = (name) => `const ${name} = ${"a ? (b): c => ".repeat(17)}0${" : d".repeat(17)};`;
  const names = Array.from({ length: 14 }, (_, index) => `helper${index}`);
  const bundle = await bundleSubmission(
    submission({
      "Slow.ts": names.map((name) => `import "./${name}";`).join("\n"),
      "Quick.ts": "export const quick = 1;",
      ...Object.fromEntries(names.map((name) => [`${name}.ts`, slow(name)])),
    }),
    { wanted },
  );
  expect(bundle.modules.get("student:helper13.ts").failure.reason).toMatch(/too intricate/);
  expect(kinds(bundle)).toMatchObject({ "graded:Slow": "code", "graded:Quick": "code" });
});

it.skipIf(process.platform === "win32").each([
  ["held up for longer than the budget", "SIGSTOP", 3_000, "SIGCONT"],
  ["killed from outside", "SIGSTOP", 200, "SIGKILL"],
])("charges nothing for a compiler that is %s", async (name, first, wait, second) => {
  const files = (tag) => ({ "Slow.ts": `// ${name} ${tag}`, "Quick.ts": "" });
  await bundleSubmission(submission(files("to start it")), { wanted });
  const pid = compilerPid();
  process.kill(pid, first);
  const bundling = bundleSubmission(submission(files("to compile")), { wanted });
  await sleep(wait);
  process.kill(pid, second);
  expect(kinds(await bundling)).toEqual({ "graded:Slow": "code", "graded:Quick": "code" });
});
