import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { readZip, zipOf } from "../../src/base/storage/zip.js";
import { studentKey } from "../../src/marking/server/views.js";
import { chromiumPath, launchBrowser } from "../support/browser.js";
import { sampleCourse, startSite } from "../support/site.js";
import { RIGHT, WRONG } from "../support/sum.js";

const DEVICES = [
  ["a desktop", "aash", { viewport: { width: 1280, height: 800 } }],
  ["a phone", "bbirch", { viewport: { width: 390, height: 800 }, isMobile: true, hasTouch: true }],
];

describe.skipIf(!chromiumPath)("the way from a link to a released mark", () => {
  let cwd, site, browser;
  const faults = [];
  beforeAll(async () => {
    cwd = sampleCourse({
      "work/src/sum.ts": WRONG,
      "work/node_modules/big/index.js": "",
      "notes.txt": "",
      "hw1.yml":
        "timeZone: America/New_York\ndue: 2099-01-01 20:00\nrubric:\n  style: { title: Style, points: 5 }\n",
      "term.yml":
        "title: Sample course\nroster: roster.csv\nstaff: [mia, noor]\nassignments:\n  - { folder: hw1, assignment: sum, course: hw1.yml }\n",
    });
    [site, browser] = await Promise.all([startSite(cwd), launchBrowser()]);
  });
  afterEach(() => expect(faults.splice(0)).toEqual([]));
  afterAll(() => browser?.close());

  async function signIn(id, device) {
    const page = await browser.newPage(device);
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (line) => line.text().includes("Content Security") && faults.push(line.text()),
    );
    // The type checker takes seconds to start.
    await page.route("**/mark/review?*", (route) => route.abort());
    await page.goto(site.links[id], { waitUntil: "commit" });
    return Object.assign(page, {
      async see(text) {
        await page.getByText(text).filter({ visible: true }).first().waitFor();
        expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(
          device.viewport.width,
        );
      },
      follow: (name) => page.getByRole("link", { name }).first().click(),
      push: (name) => page.getByRole("button", { name }).first().click(),
    });
  }

  it.each(DEVICES)("gives feedback on %s", async (_, id, device) => {
    const page = await signIn(id, device);
    const { see } = page;
    async function handIn(chooser, files) {
      await page.getByLabel(chooser).setInputFiles(files);
      await page.getByRole("button", { name: "Hand in" }).click();
    }

    await see("2099-01-01 20:00 EST");
    expect(page.url()).toBe(`${site.address}/`);
    await page.getByRole("link", { name: "hw1: Sum" }).click();
    await handIn("Files or a zip", join(cwd, "notes.txt"));
    await see("Expected sum.ts, but found only notes.txt");
    await handIn("Or a folder", join(cwd, "work"));
    await see("Attempt 1 at hw1 was received");
    await see("list[0] + list[1]");
    expect(await page.locator(".total strong").innerText()).toMatch(/^4\D+10$/);

    await page.getByRole("link", { name: "Back to hw1" }).click();
    await handIn("Files or a zip", {
      name: "work.zip",
      mimeType: "application/zip",
      buffer: await zipOf({ "sum.ts": RIGHT }),
    });
    await see("list.reduce");
    expect(await page.locator(".total strong").innerText()).toMatch(/^10\D+10$/);

    await page.getByRole("link", { name: "Back to hw1" }).click();
    await page.getByRole("link", { name: /Attempt\s1/ }).click();
    await see("Open the latest, attempt 2");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Download this attempt" }).click(),
    ]);
    expect(await readZip(await download.path())).toEqual({ "src/sum.ts": WRONG });

    await page.getByRole("button", { name: "Sign out" }).click();
    await see("Open it, or paste it here");
    expect((await page.goto(site.address)).status()).toBe(401);
    await page.close();
  });

  it("lets two people mark at once, release, and answer a request, on both", async () => {
    const ids = DEVICES.map(([, id]) => id);
    const staff = await Promise.all(["mia", "noor"].map((id, at) => signIn(id, DEVICES[at][2])));
    const onBoth = (pages, act) => Promise.all(pages.map(act));

    await onBoth(staff, async (page) => {
      await page.follow("hw1: Sum");
      await page.see("2 of 4 have handed in");
      await page.follow("Cy Sample");
      await page.see("No mark yet");
    });
    // The second marker starts on other work than the first, and is told when they meet.
    const keys = ids.map((id) => studentKey("sum", id));
    for (const [at, page] of staff.entries()) {
      const heard = page.waitForResponse((one) => one.request().postData()?.includes('"open"'));
      await page.goto(`${site.address}/staff/hw1/mark`);
      await Promise.all([heard, page.see("list.reduce")]);
      expect(page.url()).toContain(keys[at]);
    }
    await staff[1].goto(`${site.address}/staff/hw1/mark#student=${keys[0]}`);
    await staff[0].see("This work is also open on the page of noor.");
    await staff[1].see("This work is also open on the page of mia.");
    await staff[1].goto(`${site.address}/staff/hw1/mark#student=${keys[1]}`);
    await onBoth(staff, (page) => page.getByText("also open").waitFor({ state: "detached" }));
    await staff[1].see("list.reduce");
    await onBoth(staff, async (page, at) => {
      await page.keyboard.press("c");
      await page.locator("textarea").fill(`Name it <b>better</b>, ${ids[at]}.`);
      await page.keyboard.press("Control+Enter");
      await page.see(/^Saved$/);
      await page.keyboard.press("d");
    });
    for (const page of staff) await page.see("2 of 2 marked · 1 by you");

    await staff[1].goto(`${site.address}/staff/hw1`);
    await staff[1].see("2 of 4 marks are settled");
    await staff[1].push("Release the marks");
    await staff[1].see("Released by noor");

    const students = await Promise.all(DEVICES.map(([, id, device]) => signIn(id, device)));
    await onBoth(students, async (page, at) => {
      await page.follow("See your mark and comments");
      await page.see(`Name it <b>better</b>, ${ids[at]}.`);
      expect(await page.locator(".total strong").innerText()).toMatch(/^20\D+20$/);
      expect(await page.content()).not.toContain(ids[1 - at]);
      await page.getByText("Ask staff to look again").click();
      await page.getByLabel("What do you think was missed?").fill(`<i>Why</i>, asks ${ids[at]}?`);
      await page.push("Send the request");
      await page.see("Staff have not answered yet.");
    });
    await onBoth(staff, async (page, at) => {
      await page.goto(`${site.address}/staff/hw1/requests`);
      const request = page.locator(".request", { hasText: `<i>Why</i>, asks ${ids[at]}?` });
      await request.getByLabel("Your answer").fill(`It is <u>short</u>, ${ids[at]}.`);
      await request.getByRole("button", { name: "Send the answer" }).click();
      await page.see("Add to the answer");
      await students[at].reload();
      await students[at].see(`It is <u>short</u>, ${ids[at]}.`);
      expect(await students[at].content()).not.toContain(ids[1 - at]);
    });
  });

  it("keeps the staff's pages up to date, and says when it cannot", async () => {
    await site.post("mia", "/staff/hw1/release");
    const [home, report] = await Promise.all(
      ["mia", "noor"].map((id, at) => signIn(id, DEVICES[at][2])),
    );
    for (const page of [home, report]) await page.follow("hw1: Sum");
    await home.getByLabel("Extra time").fill("2 da");
    await report.follow("Cy Sample");
    await report.see("No mark yet");

    await site.handIn("ccole", { "sum.ts": WRONG });
    await home.see("3 of 4 have handed in");
    expect(await home.locator("#not-handed-in").innerText()).toBe("Di Sample (ddale)");
    expect(await home.getByLabel("Extra time").inputValue()).toBe("2 da");
    await report.see("list[0] + list[1]");
    expect(await report.title()).toContain("Cy Sample");

    await site.stop("SIGTERM");
    for (const page of [home, report]) await page.see("This page may be out of date");
  });
});
