import { fc } from "gradebox";
import { cache, calls, remembers } from "./grader.js";

const anyKey = cache.behavesLikeSolution("takes any text as a key", {
  points: 2,
  needs: [remembers],
  create: [fc.integer({ min: 1, max: 3 })],
  calls: calls(fc.constantFrom("", "2", "1", "constructor", "__proto__")),
});

export default { anyKey };
