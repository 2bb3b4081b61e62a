// Runs while the image of a project's grader is built: hosted-setup.js <the host's folder>
import { messageOf } from "../../base/errors.js";
import { setUp } from "./hosted-grading.js";

await setUp(process.argv[2]!).catch((error: unknown) => {
  console.error(`gradebox: ${messageOf(error)}`);
  process.exitCode = 2;
});
