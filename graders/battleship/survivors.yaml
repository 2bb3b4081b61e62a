- file: Gunner.ts
  on: const FACTOR
  why: The factors are tactics. Any that keep the shots legal and the mean under 48 are right.
- file: Gunner.ts
  on: SPOTS.forEach(({ name }, spot)
  why: Ruling out a sunk ship's other spots is a tactic. Without it the mean is still about 48.
- file: Gunner.ts
  on: name === result.ship && cells.every
  why: Which hits are taken for the wreck is a guess. Another guess breaks no rule.
- file: Gunner.ts
  on: if (result.outcome === "hit")
  change: result.outcome === "hit" → true
  why: It only widens the guess at where a wreck lies.
