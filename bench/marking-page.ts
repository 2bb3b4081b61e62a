import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { distPath } from "../src/base/installation.js";
import { launchChromium } from "./browser.js";
import { studentId } from "./classes.js";
import { gradedClass } from "./graded-class.js";
import type { Figure } from "./measure.js";

const CLASS_SIZE = 1_000;
const PRESSES = 21;
/** Far less than anybody needs to read a student's code. */
const PAUSE_MS = 1_000;

/** In the browser: from a key going down, or Back or a link, until other code has been painted. */
async function timeNextStudent(page: Page, act: () => Promise<unknown>): Promise<number> {
  const timing = await page.evaluateHandle(() => {
    const before = document.querySelector("main");
    let started: number | undefined;
    for (const name of ["keydown", "popstate"]) {
      addEventListener(name, (event) => (started ??= event.timeStamp), {
        once: true,
        capture: true,
      });
    }
    const painted = new Promise<number>((resolve) => {
      const look = (): void => {
        const main = document.querySelector("main");
        // A task that a frame's callback queues runs after that frame is painted.
        if (main === before || !main?.querySelector(".line")) requestAnimationFrame(look);
        else setTimeout(() => resolve(performance.now() - started!));
      };
      requestAnimationFrame(look);
    });
    return { painted };
  });
  await act();
  return timing.evaluate(({ painted }) => painted);
}

export async function benchMarkingPage(): Promise<Figure[]> {
  const folder = await gradedClass("critters", CLASS_SIZE);
  const command = [distPath("cli.js"), "mark", folder, "--as", "Ann", "--no-open"];
  const server = spawn(process.execPath, command, { stdio: ["ignore", "pipe", "inherit"] });
  const [printed] = await once(server.stdout, "data");
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1360, height: 820 } });
    await page.goto(/http\S+/.exec(String(printed))![0]);
    await page.waitForSelector(".review:not(:has-text('checking'))", { timeout: 120_000 });

    async function figure(name: string, act: (turn: number) => Promise<unknown>): Promise<Figure> {
      const times: number[] = [];
      while (times.length < PRESSES) {
        await sleep(PAUSE_MS);
        times.push(await timeNextStudent(page, () => act(times.length)));
      }
      times.sort((a, b) => a - b);
      const detail = `the median of ${PRESSES}; the slowest took ${times.at(-1)!.toFixed(0)} ms`;
      return { name, value: times[(PRESSES - 1) / 2]!, unit: "ms", atMost: 100, detail };
    }
    return [
      await figure("The next unmarked of 1,000", () => page.keyboard.press("n")),
      await figure("Done, and the next", () => page.keyboard.press("d")),
      await figure("A student who was not fetched ahead", (turn) =>
        page.evaluate((id) => (location.hash = `student=${id}`), studentId(100 + 40 * turn)),
      ),
    ];
  } finally {
    await browser.close();
    server.kill();
    await once(server, "close");
  }
}
