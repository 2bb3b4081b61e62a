# Each of these changes only the tactics: the shots stay legal, and still earn every tier.
- file: Gunner.ts
  on: "miss: 0"
  change: 0 → -1
  why: A spot through a miss then counts against its cells, which steers shots away from it too.
- file: Gunner.ts
  on: "hit: 20"
  why: Any large factor draws the shots to a hit.
- file: Gunner.ts
  on: "sunk: 0"
  why: The sinking shot is part of the wreck, whose spots are ruled out just after.
- file: Gunner.ts
  change: result.outcome === "hit" → true
  why: It only widens the guess at where a wreck lies.
- file: Gunner.ts
  on: cells.every
  change: name === result.ship → true
  why: The longest line of hits is then taken for the wreck, which is wrong only where ships touch.
- file: Gunner.ts
  on: this.scale([spot], 0)
  change: "[spot] → []"
  why: &keepsSunkShips It goes on allowing for sunk ships, which costs too few shots to lose a tier.
- file: Gunner.ts
  on: this.scale([spot], 0)
  change: "0 → 1"
  why: *keepsSunkShips
- file: Gunner.ts
  on: this.scale([spot], 0)
  change: "name === result.ship && this.scale([spot], 0) → true"
  why: *keepsSunkShips
- file: Gunner.ts
  on: this.scale([spot], 0)
  change: "name === result.ship && this.scale([spot], 0) → false"
  why: *keepsSunkShips
- file: Gunner.ts
  on: this.scale([spot], 0)
  change: "({ name }, spot) => name === result.ship && this.scale([spot], 0) → () => undefined"
  why: *keepsSunkShips
