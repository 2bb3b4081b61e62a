/** What the referee asks of the bridge, which is its one line into a player's sandbox. */
export const Order = {
  /** Mends FLEET first, so that changing it costs points only in the checks that look for that. */
  NewPlayer: 0,
  /** Writes each ship to the shared memory as four numbers: name, row, column, orientation. */
  PlaceShips: 1,
  /** Answers with a cell. */
  NextShot: 2,
  /** Answers with a list of one item: what the player last returned. */
  LastAnswer: 3,
  /** Answers 0 if FLEET is whole. If not, it puts FLEET right and answers with what it held. */
  MendFleet: 4,
  /** Answers with the sandbox's next random number. */
  Draw: 5,
  Miss: 6,
  Hit: 7,
  /** Plus the ship's index in FLEET. */
  Sunk: 8,
} as const;

/** The player's answer does not fit into numbers, so it must be fetched with LastAnswer. */
export const ODD = -1;

export const ORIENTATIONS = ["horizontal", "vertical"] as const;
