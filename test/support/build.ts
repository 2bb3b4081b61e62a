import { execFileSync } from "node:child_process";

/** Workers and the command line run from dist/, so it must match the source under test. */
export function setup() {
  execFileSync(process.execPath, ["build.js"], { stdio: "inherit" });
}
