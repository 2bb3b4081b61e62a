import { command, printableLine, runScreen, UserError, type Contestant } from "gradebox";
import { addRival, chooseSpecies, ownWork, planOf, WORLD_FLAGS } from "./cast.js";
import { pageOf } from "./page.js";
import { shoot, type Remark } from "./shoot.js";
import { Theatre } from "./theatre.js";

export const play = command({
  description: "watch the world, with the Bear, Lion, Tiger and Wolf in [dir]",
  flags: {
    ...WORLD_FLAGS,
    stock: { kind: "switch", description: "use our Bear, Lion and Tiger in place of yours" },
    html: {
      kind: "text",
      value: "file",
      writes: "page",
      description: "write the game as a web page instead",
    },
  },
  async run(context) {
    const { flags, folder = ".", seed } = context;
    const own = await ownWork(context, folder);
    const contestants: Contestant[] = [];
    const missing: Remark[] = [];
    const roles = chooseSpecies(flags.species, flags.count).filter((role) => {
      const { kind } = role;
      if (kind === "Stone" || (flags.stock && kind !== "Wolf")) return true;
      if (own.files.includes(kind)) {
        // An isolate for each class, so that one that runs out of memory takes no other with it.
        role.entrant = contestants.push(own) - 1;
        return true;
      }
      const text = `${kind} is left out. There is no readable ${kind}.ts in "${folder}".`;
      missing.push({ round: 0, label: kind, text, isNote: true });
      return false;
    });
    await addRival(context, roles, contestants);

    const show = await context.run(shoot, contestants, planOf(context, roles));
    show.remarks.unshift(...missing);
    const notes = show.remarks
      .filter(({ isNote }) => isNote)
      .map(({ text }) => printableLine(text));
    if (show.brokeIn.every((round) => round === 0))
      throw new UserError([...notes, "That leaves nobody to watch."].join("\n"));
    try {
      if (flags.html === undefined) {
        await runScreen(new Theatre(show, roles)).catch(suggestPage);
        console.log(`To see this game again, add --seed ${seed}.`);
      } else {
        const { replay, names, ...extras } = pageOf(show, roles);
        await context.writeReplay(flags.html, replay, names, { ...extras, notes });
        console.log(`Wrote the game with seed ${seed} to ${printableLine(flags.html)}.`);
      }
    } finally {
      for (const note of notes) console.error(note);
    }
  },
});

function suggestPage(error: unknown): never {
  if (!(error instanceof UserError)) throw error;
  throw new UserError(`${error.message} With --html FILE, the game is written as a web page.`);
}
