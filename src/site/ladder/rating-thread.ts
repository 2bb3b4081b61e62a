// Rating a large class would hold up the site's answers, so it runs in a thread.
import { parentPort, workerData } from "node:worker_threads";
import { rate } from "../../tournament/ratings/rate.js";

parentPort!.postMessage(rate(...(workerData as Parameters<typeof rate>)));
