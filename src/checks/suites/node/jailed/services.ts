// Starts a suite's services, and ends when each of them listens. They go on until the jail ends.
import { spawn } from "node:child_process";
import { openSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { OWN_FOLDER } from "./protocol.js";
import { hideEntry, leave, plan, project, readFileSync, send } from "./session.js";

const LOOK_MS = 25;
const MOST_OUTPUT = 4_000;

function answers(port: number, host: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, host, () => (socket.destroy(), resolve(true)));
    socket.on("error", () => resolve(false));
  });
}

export async function startServices(): Promise<void> {
  hideEntry();
  for (const [name, command] of Object.entries(plan.services)) {
    const [port, log] = [Number(name), join(project, OWN_FOLDER, `${name}.log`)];
    const output = openSync(log, "a");
    const child = spawn(command, { shell: true, stdio: ["ignore", output, output] });
    const tell = (hasEnded: boolean): void =>
      send({
        kind: "service",
        port,
        hasEnded,
        text: readFileSync(log, "utf8").slice(0, MOST_OUTPUT),
      });
    tell(false);
    for (
      let looks = 1;
      !(await answers(port, "127.0.0.1")) && !(await answers(port, "::1"));
      looks++
    ) {
      // A command that ends well may have left its server in the background.
      const hasFailed = Boolean(child.exitCode || child.signalCode);
      if (hasFailed || looks % 40 === 0) tell(hasFailed);
      if (hasFailed) leave(1);
      await sleep(LOOK_MS);
    }
  }
  send({ kind: "service", port: 0, hasEnded: false, text: "" });
  leave();
}
