import { readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, it } from "vitest";
import { lockFolder } from "../../src/base/storage/lock.js";
import { gradebox } from "../support/cli.js";
import { scratchFolder } from "../support/folders.js";
import { startMarking } from "../support/mark-server.js";
import { deskAt, gradedFolder } from "../support/marking.js";

/** Asks the server at `address` for exactly this path, with the headers of its own page unless told. */
function ask(
  address,
  path,
  { body, headers = {}, method = body === undefined ? "GET" : "POST" } = {},
) {
  const { hostname, port, origin } = new URL(address);
  const all = { origin, "content-type": "application/json", ...headers };
  const sent = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
  return new Promise((resolve, reject) => {
    request({ hostname, port, path, method, headers: sent, agent: false }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, headers: response.headers, text });
    })
      .on("error", reject)
      .end(typeof body === "object" ? JSON.stringify(body) : body);
  });
}

const comment = (fields = {}) => ({
  id: crypto.randomUUID(),
  action: { kind: "comment", student: "amy", text: "Tidy.", ...fields },
});

it("answers only its own page, and stores nothing that it refuses", async () => {
  const folder = await gradedFolder();
  const { address } = await startMarking(folder);
  const { pathname: home, port, hostname } = new URL(address);
  expect(hostname).toBe("127.0.0.1");
  expect(home).toMatch(/^\/[\w-]{32}\/$/);

  const act = `${home}act`;
  const outside = { file: "../class.json", from: 1, to: 1 };
  const refusals = [
    [403, "/"],
    [403, "/page.js"],
    [403, `/${"a".repeat(32)}/`],
    [403, `${home.slice(0, -2)}/`],
    [403, "/act", { body: comment() }],
    [403, home, { headers: { host: `other.example:${port}`, origin: undefined } }],
    [403, home, { headers: { host: "127.0.0.1", origin: undefined } }],
    [403, home, { headers: { origin: "https://other.example" } }],
    [403, act, { body: comment(), headers: { origin: "http://127.0.0.1:1" } }],
    [403, act, { body: comment(), headers: { origin: "null" } }],
    [403, act, { body: comment(), headers: { origin: undefined } }],
    [404, `${home}class.json`],
    [404, `${home}../../package.json`],
    [404, `${home}%2e%2e%2fclass.json`],
    [404, act],
    [404, `${home}close`, { body: {} }],
    [404, act, { body: comment(), method: "PUT" }],
    [415, act, { body: comment(), headers: { "content-type": "text/plain" } }],
    [411, act, { body: comment(), headers: { "transfer-encoding": "chunked" } }],
    [413, act, { body: "{}", headers: { "content-length": "1000001" } }],
    [400, act, { body: "{" }],
    [400, act, { body: "null" }],
    [400, `${home}student`, { body: { student: 1 } }],
    [422, `${home}student`, { body: { student: "../class.json" } }],
    [422, act, { body: { ...comment(), action: null } }],
    [422, act, { body: comment({ kind: "erase" }) }],
    [422, act, { body: comment({ text: "x".repeat(20_001) }) }],
    [422, act, { body: comment({ lines: outside }) }],
    [422, act, { body: comment({ files: "older" }) }],
  ];
  for (const [status, path, options] of refusals) {
    const answer = await ask(address, path, options);
    expect(answer.status, `${path} ${JSON.stringify(options?.headers)}`).toBe(status);
    expect(answer.text).not.toContain(home.slice(1, -1));
  }
  expect((await deskAt(folder)).comments("amy")).toEqual([]);

  const { status, headers } = await ask(address, home, { headers: { origin: undefined } });
  expect(status).toBe(200);
  expect(headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(headers["content-security-policy"]).not.toContain("unsafe");
  expect(headers["referrer-policy"]).toBe("no-referrer");

  const twice = comment();
  for (const body of [twice, twice]) expect((await ask(address, act, { body })).status).toBe(200);
  expect((await deskAt(folder)).comments("amy")).toMatchObject([{ text: "Tidy.", by: "Ann" }]);

  const busy = await gradebox(["mark", folder, "--as", "Bo", "--no-open", "--port", port]);
  expect(busy).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`Port ${port} is in use`),
  });
});

it("saves while another run has the folder, and says which reports lag", async () => {
  const folder = await gradedFolder();
  const lock = await lockFolder(folder);
  const { address, stop } = await startMarking(folder);
  const body = comment({ kind: "done", done: true });
  expect((await ask(address, `${new URL(address).pathname}act`, { body })).status).toBe(200);
  const { code, stdout } = await stop();
  lock.release();
  expect(code).toBe(0);
  expect(stdout).toMatch(/1 of 3 marked[^]*Out of date[^]*grades\.csv/);

  expect((await (await startMarking(folder)).stop()).stdout).not.toContain("Out of date");
  expect(readFileSync(join(folder, "grades.csv"), "utf8")).toMatch(/^amy,.*,115,/m);
});

it("lets a command wait for the reports to be written, where it would refuse any other run", async () => {
  const folder = scratchFolder();
  const writing = await lockFolder(folder, { brief: true });
  setTimeout(writing.release, 700);
  const command = await lockFolder(folder);
  await expect(lockFolder(folder, { brief: true })).rejects.toThrow("Another Gradebox run");
  command.release();
});

it("names the cure for a missing marker, and for a folder without results", async () => {
  const empty = scratchFolder();
  const nameless = await gradebox(["mark", empty, "--no-open"]);
  expect(nameless).toMatchObject({ code: 2, stderr: expect.stringContaining("--as NAME") });
  const bare = await gradebox(["mark", empty, "--as", "Ann", "--no-open"]);
  expect(bare).toMatchObject({ code: 2, stderr: expect.stringContaining("holds no results") });
});
