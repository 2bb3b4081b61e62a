import type { ClassResults, StudentResult } from "../base/results.js";
import type { WordedDoubt } from "../gradebook/marks/doubt-kinds.js";
import type { Mark } from "../gradebook/types.js";
import type { CopiedPlayer } from "../similarity/players.js";

/** The options of every command that reads a class's work. */
export interface ClassOptions {
  /** A built-in id, an id in the current course folder, or a path. */
  assignment: string;
  /** A folder or a zip: one subfolder or zip for each student, or a course system's download. */
  source: string;
  onProgress?: (done: number, total: number) => void;
}

/** The options of the commands that also run that work. */
export interface WorkOptions extends ClassOptions {
  /** The default is the seed kept in `out`, which the first run draws in secret. */
  seed?: number;
  /** Worker processes. The default is one for each core. */
  jobs?: number;
  /** The URL of a Redis or Valkey server. `gradebox worker` processes then do the work. */
  queue?: string;
  /** Hears what is worth telling the user while the run goes on. */
  onNote?: (note: string) => void;
}

export interface GradeOptions extends WorkOptions {
  /** Where results and reports are kept. The default is `gradebox-out/<assignment id>`. */
  out?: string;
  /** The names of the parts to grade. The default is all of them. */
  only?: string[];
  /** A roster or exported gradebook. `out` remembers it, and `false` forgets it. */
  roster?: string | false;
  /** A course file. `out` remembers it, and `false` forgets it. */
  course?: string | false;
  /** Packages to install in the assignment's project before grading, such as "uuid@9". */
  allowPackages?: string[];
  /** Packages that students may not import. Work that does so then gets its mark. */
  refusePackages?: string[];
  /** Runs a project's tests even where no jail can be made. Only for a throwaway machine. */
  withoutJail?: boolean;
}

/** What `grade --json` prints. */
export interface GradeResults extends ClassResults {
  students: (StudentResult & { mark: Mark; doubts: WordedDoubt[]; copiedPlayer?: CopiedPlayer })[];
}

export interface TermOptions {
  /** The term file. */
  file: string;
  /** Where the page and CSV go. The default is `gradebox-out/<the file's name>`, beside the file. */
  out?: string;
  /** An exported gradebook. A copy with a column filled in for each assignment goes to `out`. */
  gradebook?: string;
  /** Fills in the marks so far where the rubric is not finished. */
  allowUnmarked?: boolean;
}

export interface TournamentOptions extends WorkOptions {
  /** Where games and reports are kept. The default is `gradebox-out/<assignment id>-tournament`. */
  out?: string;
  /** Games for each entrant. The default is 40. */
  games?: number;
  /** A roster or exported gradebook, for names and who is missing. */
  roster?: string;
  /** A course file, whose groups each enter once. */
  course?: string;
  /** Lets the assignment's own players join. */
  landmarks?: boolean;
  /** False writes no `public` folder, and records only the featured games of tournament.html. */
  replays?: boolean;
  /** Records every game. Otherwise it is each entrant's best win, two losses and first forfeit. */
  allReplays?: boolean;
  /** Shows aliases in the page. standings.json and standings.csv say who is who. */
  anonymous?: boolean;
  onRecording?: (done: number, total: number) => void;
}
