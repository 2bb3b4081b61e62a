import { existsSync } from "node:fs";
import type { CheckResult, Graded } from "../../base/results.js";
import { deriveSeed } from "../../base/seeds.js";
import type { Sources } from "../../base/sources.js";
import { plural } from "../../base/text/plural.js";
import { sumPoints } from "../../base/text/points.js";
import { wordDoubt } from "../../gradebook/marks/doubt-kinds.js";
import { buildPack } from "../../grading/assignment/build-pack.js";
import type { Folders } from "../../grading/assignment/locate.js";
import { findPart } from "../../grading/assignment/parts.js";
import {
  readRightSamples,
  readWrongSamples,
  type Sample,
  type WrongSample,
} from "../../grading/assignment/samples.js";
import type { CheckOutline, Outline, Pack } from "../../grading/assignment/types.js";
import { gradeReading } from "../../grading/grade-reading.js";
import { packAssignment } from "../../grading/pack-assignment.js";
import { selectChecks } from "../../grading/submission/select.js";
import { mapInFlight } from "../../grading/workers/in-flight.js";
import type { Executor } from "../../grading/workers/jobs.js";
import { createPool } from "../../grading/workers/pool.js";
import { readFolder } from "../../intake/folder.js";
import { readExplanations } from "./explanations.js";
import {
  fairnessWarnings,
  scoreOf,
  seedWarnings,
  type FairnessWarning,
  type GradedWrong,
  type WrongScore,
} from "./fairness.js";
import { judgesBehaviour, tryMutants, type MutationReport } from "./mutation.js";

export interface VerifyOptions {
  seed: number;
  /** How many seeds right solutions are graded on. */
  seeds: number;
  mutants: boolean;
  jobs?: number;
  progress(label: string): (done: number, total: number) => void;
}

export interface VerifiedClaim {
  claim: string;
  /** Empty when the claim holds. */
  problems: string[];
}

export interface Verification {
  formatVersion: 1;
  assignment: string;
  seed: number;
  passed: boolean;
  findings: VerifiedClaim[];
  /** What each known-wrong solution scores, on the first seed. */
  wrongSolutions: WrongScore[];
  /** Checks that are lost for another check's fault, or by luck. They leave `passed` as it is. */
  warnings: FairnessWarning[];
  mutants?: MutationReport;
}

/** The share of mutants to be killed, not counting those that the author has shown to be right. */
const KILL_SHARE = 0.95;
/** Wrong solutions, and checks that play whole games, get one seed for this many. */
const COSTLY_SEED_RATIO = 10;
/** A wrong solution whose part plays games gets this many seeds, to show whether they move its score. */
const GAME_SEEDS = 5;

interface Proof extends VerifyOptions {
  pack: Pack;
  pool: Executor;
}

async function grade(
  { pool, seed }: Proof,
  sources: Sources,
  checks: CheckOutline[],
  round: number,
  triesSkipped = false,
): Promise<Graded> {
  const reading = { status: "read", sources, notes: [] as string[] } as const;
  const secret = deriveSeed(seed, "verify", round);
  return gradeReading(pool, checks, reading, secret, { mode: { triesSkipped } });
}

/** Runs `test` on every sample in every round, and gives each sample's first problem, if any. */
async function problemsOf<Kind extends Sample>(
  proof: Proof,
  label: string,
  samples: Kind[],
  roundsOf: (sample: Kind) => number,
  test: (sample: Kind, round: number) => Promise<string | undefined>,
): Promise<(string | undefined)[]> {
  // Round by round, so that a worker generates each seed's inputs only once.
  const tries = Array.from({ length: Math.max(0, ...samples.map(roundsOf)) }, (_, round) =>
    samples.filter((sample) => round < roundsOf(sample)).map((sample) => ({ sample, round })),
  ).flat();
  const report = proof.progress(label);
  let done = 0;
  const problems = await mapInFlight(tries, proof.pool.capacity, async ({ sample, round }) => {
    const problem = await test(sample, round);
    report(++done, tries.length);
    return problem && `${sample.name}: ${problem}`;
  });
  return samples.map((sample) => problems.find((each, at) => each && tries[at]!.sample === sample));
}

function account({ part, title, message }: CheckResult): string {
  return `${part}, "${title}": ${message}`;
}

/** The first sample is the solution, and the second result says whether it has full marks. */
async function rightOnesPass(proof: Proof, samples: Sample[]): Promise<[VerifiedClaim, boolean]> {
  const { checks } = proof.pack.outline;
  const problems = await problemsOf(
    proof,
    "Right solutions:",
    samples,
    () => proof.seeds,
    async ({ sources }, round) => {
      const chosen = checks.filter(({ slow }) => !slow || round % COSTLY_SEED_RATIO === 0);
      const { checks: results, holds: [hold] = [] } = await grade(proof, sources, chosen, round);
      if (hold) return wordDoubt(hold).reason;
      const lost = results.find(({ status }) => status !== "passed");
      return lost && account(lost);
    },
  );
  const gameSeeds = checks.some(({ slow }) => slow)
    ? ` (strength on ${Math.ceil(proof.seeds / COSTLY_SEED_RATIO)})`
    : "";
  const claim = `Full marks for ${plural(samples.length, "right solution")} on ${plural(proof.seeds, "seed")}${gameSeeds}`;
  return [{ claim, problems: problems.flatMap((each) => each ?? []) }, !problems[0]];
}

async function starterFallsShort(proof: Proof, sources: Sources): Promise<VerifiedClaim> {
  const { checks, parts } = proof.pack.outline;
  const { checks: results } = await grade(proof, sources, checks, 0);
  const isEarned = (part: string): boolean =>
    results.every((result) => result.part !== part || result.status === "passed");
  const problems = results
    .filter(({ status }) => status === "grader-error")
    .slice(0, 1)
    .map(account);
  if (parts.every(isEarned)) problems.push("The starter passes every check.");
  return { claim: "The starter does not earn full marks", problems };
}

/** With tests, the folder of a wrong solution may name no part. Any check may then catch it. */
function placed(sample: WrongSample, outline: Outline): (Sample & { part?: string })[] {
  const hasTests = outline.checks.some(({ kind }) => kind === "test" || kind === "own tests");
  if (!hasTests || findPart(outline.parts, sample.part))
    return [{ ...sample, part: selectChecks(outline, { only: [sample.part] })[0]!.part }];
  return outline.checks.some(judgesBehaviour) ? [{ ...sample, part: undefined }] : [];
}

async function wrongOnesFail(
  proof: Proof,
  samples: (Sample & { part?: string })[],
): Promise<[VerifiedClaim, GradedWrong[]]> {
  const bySeed = new Map(samples.map(({ name }) => [name, [] as CheckResult[][]]));
  const rounds = Math.ceil(proof.seeds / COSTLY_SEED_RATIO);
  const playsGames = (part?: string): boolean =>
    proof.pack.outline.checks.some((check) => check.slow && check.part === part);
  const problems = await problemsOf(
    proof,
    "Wrong solutions:",
    samples,
    ({ part }) => Math.max(rounds, playsGames(part) ? Math.min(GAME_SEEDS, proof.seeds) : 0),
    async ({ name, sources, part }, round) => {
      const chosen = proof.pack.outline.checks.filter(
        // A wrong solution's types and style matter only if they are its mistake.
        (check) => check.part === part || (!check.slow && judgesBehaviour(check)),
      );
      const { checks: results } = await grade(proof, sources, chosen, round, round === 0);
      bySeed.get(name)![round] = results;
      if (round >= rounds) return undefined;
      const failed = results.filter(({ status }) => status === "failed");
      // A test runs the work as a whole, with nothing of ours standing in, so it may fail in any part.
      const isOfExport = (id: string): boolean => !chosen.find((check) => check.id === id)!.kind;
      const stray =
        results.find(({ status }) => status === "grader-error") ??
        failed.find(
          (result) => part !== undefined && result.part !== part && isOfExport(result.id),
        );
      if (stray) return `it should fail only ${part ?? "on its fault"}, but see ${account(stray)}`;
      return failed.length > 0
        ? undefined
        : `it passes ${part ?? "every check"}. Add a check that catches it.`;
    },
  );
  const claim = `Each of ${plural(samples.length, "known-wrong solution")} fails its own part and no other`;
  const graded = samples.map(({ name, part }) => ({
    name,
    part,
    results: bySeed.get(name)![0]!,
    bySeed: bySeed.get(name)!,
  }));
  return [{ claim, problems: problems.flatMap((each) => each ?? []) }, graded];
}

async function checksAssert({ pack, pool, seed }: Proof): Promise<VerifiedClaim> {
  const idle = await pool.run({ kind: "probe", seed });
  const problems = pack.outline.checks
    .filter(({ id }) => idle.includes(id))
    .map(
      ({ id, title }) =>
        `"${title}" (${id}) asserts nothing: it passes even when every answer is made wrong.`,
    );
  return { claim: "Every check notices wrong answers", problems };
}

function mutantsDie({ total, killed, survivors, graderErrors }: MutationReport): VerifiedClaim {
  const explained = survivors.filter(({ why }) => why !== undefined).length;
  const share = total === explained ? 1 : killed / (total - explained);
  const aside =
    explained > 0 ? `, not counting ${explained} more that survivors.yaml shows to be right` : "";
  const claim = `${killed} of ${plural(total - explained, "mutant")} killed (${Math.floor(100 * share)}%)${aside}`;
  const cure = "Add a check for each survivor, or say in survivors.yaml why it is right too.";
  const shortfall = share < KILL_SHARE ? [`That is under ${100 * KILL_SHARE}%. ${cure}`] : [];
  return { claim, problems: [...shortfall, ...graderErrors.slice(0, 5)] };
}

/** Proves a grader before students meet it. */
export async function verifyAssignment(
  folders: Folders,
  options: VerifyOptions,
): Promise<Verification> {
  const pack = await packAssignment(folders);
  // A kit's pack is built only because that throws if grader.ts would leak the solution.
  await buildPack(folders, { studentOf: pack });
  const { outline } = pack;
  const wanted = { ...outline, project: pack.project?.layout };
  const right = [
    { name: "solution", sources: pack.solution! },
    ...(await readRightSamples(folders, wanted)),
  ];
  const wrong = (await readWrongSamples(folders, wanted)).flatMap((one) => placed(one, outline));
  const starter = existsSync(folders.starter) && (await readFolder(folders.starter, wanted));
  const explanations = readExplanations(folders.grader);
  const proof = { ...options, pack, pool: createPool(pack, { ...options, jail: "if-possible" }) };
  try {
    const [onRightOnes, isSolutionRight] = await rightOnesPass(proof, right);
    const findings = [onRightOnes];
    let mutants: MutationReport | undefined;
    let graded: GradedWrong[] = [];
    // While the solution fails a check, the other proofs would only repeat that.
    if (isSolutionRight) {
      if (starter) findings.push(await starterFallsShort(proof, starter.sources));
      const [finding, results] = await wrongOnesFail(proof, wrong);
      findings.push(finding);
      graded = results;
      if (outline.checks.some(({ kind }) => !kind)) findings.push(await checksAssert(proof));
      if (options.mutants && outline.checks.some(judgesBehaviour)) {
        mutants = await tryMutants(
          pack,
          proof.pool,
          explanations,
          options.seed,
          options.progress("Mutants:"),
        );
        findings.push(mutantsDie(mutants));
      }
    }
    if (pack.testFaults)
      findings.push({ claim: "Every test and every fault counts", problems: pack.testFaults });
    const maxScore = sumPoints(outline.checks.map(({ points }) => points));
    const passed = findings.every(({ problems }) => problems.length === 0);
    return {
      formatVersion: 1,
      assignment: pack.id,
      seed: options.seed,
      passed,
      findings,
      wrongSolutions: graded.map(scoreOf),
      warnings: [...fairnessWarnings(graded), ...seedWarnings(graded, maxScore)],
      mutants,
    };
  } finally {
    await proof.pool.close();
  }
}
