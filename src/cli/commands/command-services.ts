import { basename, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import type { Sources } from "../../base/sources.js";
import { writeOutput } from "../../base/storage/output.js";
import { loadGame, saveGame } from "../../base/storage/saved-game.js";
import type { CommandContext, Contestant, Task } from "../../checks/games/commands.js";
import type { Assignment } from "../../checks/verbs/assignment.js";
import type { Pack } from "../../grading/assignment/types.js";
import { wantedBy } from "../../grading/assignment/wanted.js";
import { mapInFlight } from "../../grading/workers/in-flight.js";
import type { Executor } from "../../grading/workers/jobs.js";
import { readFolder } from "../../intake/folder.js";

export type ProgressStarter = () => (done: number, total: number) => void;

/** What an assignment's `play` and `simulate` can ask of the engine. */
export function commandServices(
  pack: Pack,
  { tasks = {} }: Assignment,
  pool: Executor,
  startProgress: ProgressStarter,
): Omit<CommandContext, "flags" | "seed" | "folder"> {
  const sourcesOf = new Map<Contestant, Sources>();

  async function run<Input, Output>(
    task: Task<Input, Output>,
    contestants: Contestant[],
    input: Input,
  ): Promise<Output> {
    const name = Object.keys(tasks).find((each) => tasks[each] === task);
    if (name === undefined)
      throw new UserError(`The grader runs a task that its "tasks" does not list.`);
    const submissions = contestants.map((contestant) => sourcesOf.get(contestant)!);
    return (await pool.run({ kind: "task", name, submissions, input })) as Output;
  }

  return {
    players: pack.players.map(({ name }) => name),
    async contestant(nameOrFolder) {
      const player = pack.players.find(
        ({ name }) => name.toLowerCase() === nameOrFolder.toLowerCase(),
      );
      const { sources } = player ?? (await readFolder(nameOrFolder, wantedBy(pack)));
      const contestant = {
        name: player?.name ?? basename(resolve(nameOrFolder)),
        files: Object.keys(sources.entries),
      };
      sourcesOf.set(contestant, sources);
      return contestant;
    },
    run,
    runEach(task, contestants, inputs, gamesIn = () => 1) {
      const report = startProgress();
      const total = inputs.reduce((sum, input) => sum + gamesIn(input), 0);
      let done = 0;
      return mapInFlight(inputs, pool.capacity, async (input) => {
        const output = await run(task, contestants, input);
        report((done += gamesIn(input)), total);
        return output;
      });
    },
    save: async (file, data) => saveGame(file, data),
    load: async (file) => loadGame(file),
    async writeReplay(file, replay, names, extras) {
      const { renderReplayPage } = await import("../../tournament/pages/replay-page.js");
      const { outline, replayScript } = pack;
      writeOutput(
        file,
        "page",
        renderReplayPage({ ...extras, title: outline.title, names, replay, replayScript }),
      );
    },
  };
}
