- file: player.ts
  on: .sort(
  why: The order in which legal moves are preferred is a tactic, which only the strength check judges.
- file: player.ts
  on: const isSafe
  why: Looking ahead is one tactic among many, and the handout demands none of them.
- file: player.ts
  on: drop(board
  why: Looking ahead is one tactic among many, and the handout demands none of them.
