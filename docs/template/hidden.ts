// The checks in this file run only in grading, and never go into a student's kit.
import { fc } from "gradebox";
import { median, middle } from "./grader.js";

const anyList = median.behavesLikeSolution("is right for any list", {
  points: 3,
  after: [middle],
  given: [fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: 1 })],
});

export default { anyList };
