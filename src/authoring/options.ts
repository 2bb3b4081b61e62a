// A grader is compiled without type checking, so a misspelt option would be ignored without a word.

export const EXPECTATIONS = ["returns", "throws", "prints", "leaves", "holds"] as const;

const KNOWN = [
  ...EXPECTATIONS,
  ...["points", "needs", "hint", "part", "args", "cases", "tolerance", "given", "runs", "examples"],
  ...["create", "model", "calls", "objects", "length", "weight", "isProperty", "updates"],
  ...["run", "fresh", "odds", "within", "outcome", "falseAlarm", "draw"],
  ...["games", "range", "atLeast", "atMost", "maxGames", "describe"],
];

/** Two names that share one of these differ by a letter added, dropped, changed or moved. */
function nearForms(name: string): string[] {
  const lower = name.toLowerCase();
  return [lower, ...Array.from(lower, (_, at) => lower.slice(0, at) + lower.slice(at + 1))];
}

const MEANT = new Map(KNOWN.flatMap((name) => nearForms(name).map((form) => [form, name])));

/** Other unknown names pass, since a grader's own helper may hand its options on. */
export function refuseMisspeltOptions(title: string, options: object): void {
  for (const name of Object.keys(options).filter((each) => !KNOWN.includes(each))) {
    const form = nearForms(name).find((each) => MEANT.has(each));
    if (!form) continue;
    throw new Error(`"${title}" has "${name}", which is no option. Is it "${MEANT.get(form)}"?`);
  }
}

/** For verbs whose expectations are worked out for each call, where `example` takes plain values. */
export function requireFunctions(title: string, options: object): void {
  for (const name of EXPECTATIONS) {
    const expectation: unknown = Reflect.get(options, name);
    const isErrorClass = expectation === Error || Object(expectation).prototype instanceof Error;
    if (expectation === undefined || (typeof expectation === "function" && !isErrorClass)) continue;
    throw new Error(`"${title}" needs a function that gives "${name}", as in ${name}: () => ….`);
  }
}
