- file: Gunner.ts
  on: const WEIGHT
  why: The weights are tactics. Any that keep the shots legal and the mean under 48 are right.
