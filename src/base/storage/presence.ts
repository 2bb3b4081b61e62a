// Tells what a live run has on disk from what a killed run left there. A run listens on a local
// socket, which the system closes however the run ends. A process id would not do: it is reused,
// and it lingers until the parent collects it.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect, createServer } from "node:net";

export interface Presence {
  /** A name for a file or a folder, which counts as in use until `end` or the end of the process. */
  name: string;
  end(): void;
}

const ID_LENGTH = 16;

export async function startPresence(prefix: string): Promise<Presence> {
  const name = prefix + randomBytes(ID_LENGTH / 2).toString("hex");
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(socketOf(name)), "listening");
  return { name, end: () => void server.close() };
}

/** The names in `folder` that `startPresence` gave for this prefix, to live runs or dead ones. */
export function presencesIn(folder: string, prefix: string): string[] {
  const id = new RegExp(`^[0-9a-f]{${ID_LENGTH}}$`);
  return readdirSync(folder).filter(
    (name) => name.startsWith(prefix) && id.test(name.slice(prefix.length)),
  );
}

export function isPresent(name: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(socketOf(name), () => {
      socket.destroy();
      resolve(true);
    });
    socket.on("error", ({ code }: NodeJS.ErrnoException) => {
      resolve(code !== "ECONNREFUSED" && code !== "ENOENT");
    });
  });
}

function socketOf(name: string): string {
  if (process.platform === "win32") return `\\\\.\\pipe\\gradebox${name}`;
  return process.platform === "linux" ? `\0gradebox${name}` : `/tmp/gradebox${name}`;
}
