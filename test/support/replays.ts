import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";

/** What a page's script is given. */
export function pageData(path) {
  return JSON.parse(/id="data">(.*?)<\/script>/.exec(readFileSync(path, "utf8"))[1]);
}

export function unpack(packed) {
  return JSON.parse(inflateSync(Buffer.from(packed, "base64")));
}

/** A game's replay, from the published folder. */
export function recordingOf(folder, game) {
  const name = pageData(join(folder, "index.html")).files[game];
  return unpack(readFileSync(join(folder, "replays", `${name}.js`), "utf8").split('"')[1]);
}

/** All that a published folder tells: the names of its files, its page, and its replays unpacked. */
export function everythingIn(folder) {
  const { files } = pageData(join(folder, "index.html"));
  return [
    ...readdirSync(folder, { recursive: true }),
    readFileSync(join(folder, "index.html"), "utf8"),
    ...Object.keys(files).map((game) => JSON.stringify(recordingOf(folder, game))),
  ].join("\n");
}
