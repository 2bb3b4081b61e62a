import { assignment, lints, ownTests, suite, typeChecks } from "gradebox";

export default assignment({
  title: "Library",
  packages: ["lodash"],
  checks: {
    tests: suite("test/*.test.ts", {
      command: "vitest run",
      points: 60,
      pointsFor: { "test/fines.test.ts": 15 },
    }),
    own: ownTests("test/own.test.ts", { points: 20, part: "own tests" }),
    types: typeChecks({ points: 10 }),
    lint: lints({ points: 10, rules: { eqeqeq: "error", "no-var": "error" } }),
  },
});
