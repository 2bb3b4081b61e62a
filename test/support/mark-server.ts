import { once } from "node:events";
import { onTestFinished } from "vitest";
import { startGradebox } from "./cli.js";

/** Runs `gradebox mark` until `stop`, or the end of the test. */
export async function startMarking(folder, as = "Ann", ...flags) {
  const { child, output, finished } = startGradebox([
    "mark",
    folder,
    "--as",
    as,
    "--no-open",
    ...flags,
  ]);
  const stop = (signal = "SIGINT") => (child.kill(signal), finished);
  onTestFinished(() => stop());
  const ended = finished.then(({ stderr }) => Promise.reject(new Error(`mark ended: ${stderr}`)));
  while (!output.stdout.includes("Ctrl-C")) await Promise.race([once(child.stdout, "data"), ended]);
  return { address: /http\S+/.exec(output.stdout)[0], stop };
}

/** The marking page in a new tab. The type checker takes seconds to start, so it is opt-in. */
export async function openMarking(context, address, { review = false } = {}) {
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (line) => line.text().includes("Content Security") && faults.push(line.text()),
  );
  onTestFinished(() => {
    if (faults.length > 0) throw new Error(faults.join("\n"));
  });
  if (!review) await page.route("**/review", (route) => route.abort());
  await page.goto(address);
  await page.waitForSelector("main");

  const sees = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
  async function press(keys) {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  }
  return Object.assign(page, {
    sees,
    keys: press,
    write: (text) => page.keyboard.insertText(text),
    saved: () => sees(".saving", /^Saved$/),
    async showing(name) {
      await sees("h1", name);
      await page.waitForSelector("main");
    },
    /** Each comment in the code, as [the line above it, its text]. */
    comments: () =>
      page.$$eval("main .comment", (cards) =>
        cards.map((card) => [
          Number(card.closest(".slot")?.previousElementSibling.dataset.line ?? 0),
          card.querySelector(":scope > .account")?.textContent ??
            card.querySelector("textarea")?.value,
        ]),
      ),
  });
}
