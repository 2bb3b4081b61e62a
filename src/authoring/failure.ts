export type { Failure, Location } from "../sandbox/failure.js";
