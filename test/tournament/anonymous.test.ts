import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { contentsOf } from "../../src/base/storage/folders.js";
import { tournament } from "../../src/cli/api.js";
import { Aliases } from "../../src/tournament/aliases.js";
import { gradebox, projectRoot } from "../support/cli.js";
import { scratchFolder, writeFiles } from "../support/folders.js";
import { pageData } from "../support/replays.js";

const duel = join(projectRoot, "test/fixtures/duel");
const classOf = (...ids) =>
  scratchFolder(
    Object.fromEntries(ids.map((id) => [`${id}/Bidder.ts`, "export const bid = () => 1;"])),
  );

async function hold(out, ids, options) {
  const usual = { assignment: duel, games: 2, seed: 1, jobs: 1, anonymous: true };
  const { standings } = await tournament({ ...usual, source: classOf(...ids), out, ...options });
  return Object.fromEntries(standings.map(({ id, alias }) => [id, alias]));
}

describe("an alias", () => {
  // In a class this large two students draw the same words, and the second gets a number.
  const crowd = Array.from({ length: 200 }, (_, n) => ({ id: `s${n}` }));
  const { entrants } = new Aliases(scratchFolder()).giveTo({ entrants: crowd, absentees: [] }, 1);
  const second = entrants.find(({ alias }) => alias.endsWith(" 2"));
  const { id: late, alias } = entrants.find((each) => `${each.alias} 2` === second.alias);
  const early = second.id;

  it("stays with its owner when a late entry draws it too, whatever else changes", async () => {
    const out = scratchFolder();
    const first = await hold(out, [early, "other"]);
    expect(first[early]).toBe(alias);
    expect(await hold(out, [late, "other"])).toEqual({ [late]: `${alias} 2`, other: first.other });
    await hold(out, [early, "other"], { anonymous: false });
    const all = await hold(out, [early, late, "other"], { seed: 2 });
    expect(all).toEqual({ ...first, [late]: `${alias} 2` });
  });

  it.each([[[]], [["standings.json"]]])(
    "is taken from the results of a release that kept no list (without %j)",
    async (lost) => {
      const out = scratchFolder();
      await hold(out, [early, "other"]);
      for (const name of ["tournament-state/aliases.json", ...lost]) rmSync(join(out, name));
      await hold(out, [early, "other"], { anonymous: false });
      expect((await hold(out, [early, late]))[early]).toBe(alias);
    },
  );
});

it.each([true, false])("leaves no named page to publish (replays: %s)", async (replays) => {
  const out = scratchFolder();
  const ids = ["quimby", "xerxes"];
  await hold(out, ids, { anonymous: false });
  for (const page of ["public/final.html", "public/replays/replay-1.html"])
    expect((await gradebox(["replay", "1", out, "--html", join(out, page)])).code).toBe(0);
  const own = { "public/.nojekyll": "", "public/about.html": "<!doctype html>Ours" };
  writeFiles(out, own);

  await hold(out, ids, { replays });
  expect(Object.values(contentsOf(join(out, "public"))).join()).not.toMatch(/quimby|xerxes/);
  expect(Object.keys(own).filter((path) => !existsSync(join(out, path)))).toEqual([]);
  const { names } = pageData(join(out, "tournament-state/unpublished/final.html"));
  expect(names.toSorted()).toEqual(ids);
});
