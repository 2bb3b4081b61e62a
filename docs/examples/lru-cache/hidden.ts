import { fc } from "gradebox";
import { cache, remembers } from "./grader.js";

const key = fc.constantFrom("", "2", "1", "constructor", "__proto__");
const anyKey = cache.behavesLikeSolution("takes any text as a key", {
  points: 2,
  after: [remembers],
  create: [fc.integer({ min: 1, max: 3 })],
  calls: { set: { given: [key, fc.nat(9)] }, get: { given: [key] }, has: { given: [key] } },
});

export default { anyKey };
