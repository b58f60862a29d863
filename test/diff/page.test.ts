import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { find } from "../../scripts/lib/toolchain.mjs";
import { largeScene } from "../scenes/fixtures.ts";
import { cli } from "../support/entrances.ts";
import { temporaryFolder, writeFiles } from "../support/project.ts";
import { editedExample, editFile, scene } from "./edited-example.ts";

const executablePath = process.env.SCENEWARD_CHROMIUM || find("chromium")?.program;
const quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
const poll = (read) => expect.poll(read, { timeout: 60_000 });

describe.skipIf(!executablePath)("the review page", () => {
  const hostile = `</script><img src=x onerror="document.title='ran'"><!--`;
  let browser;
  let example;

  async function writePage(...args) {
    const out = join(temporaryFolder(), "review.html");
    expect(await cli(["diff", ...args, "--format", "html", "--out", out])).toEqual({ code: 0, stdout: "", stderr: "" });
    return out;
  }

  /** `problems` gathers errors, refusals of the page's policy, and every request but the one for the page itself. */
  async function open(file, options) {
    const page = await browser.newPage(options);
    const url = pathToFileURL(file).href;
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => problems.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || problems.push(request.url()));
    await page.goto(url, { timeout: 120_000 });
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return page.evaluate(
        () => (document.activeElement.querySelector(".head .name, .head, .path") ?? document.activeElement).textContent,
      );
    };
    const changed = () => page.locator("section:not([hidden]) .has-changes > .head > .name").allTextContents();
    return { page, problems, press, changed };
  }

  beforeAll(async () => {
    const { chromium } = await import("playwright-core");
    browser = await chromium.launch({ executablePath, args: quiet });
    const root = editedExample();
    editFile(root, scene, ["m_Name: Padlock", `m_Name: ${JSON.stringify(hostile)}`]);
    example = await writePage("--project", root, "--text");
  });
  afterAll(() => browser?.close());

  test("shows the summary, each hierarchy with its changes, and colours, and loads nothing", async () => {
    const { page, problems, changed } = await open(example);
    expect(await page.textContent("#headline")).toBe("12 changes in 4 files");
    expect(await changed()).toEqual([
      "Glow",
      "Directional Light",
      "Player",
      "Right Hand",
      "Torch",
      "Prize",
      hostile,
      "Pause Menu",
      "Gold",
    ]);
    expect(await page.locator(".row", { hasText: "speed" }).locator(".value").allTextContents()).toEqual(["4.5", "6"]);
    const swatch = page.locator(".swatch").nth(-2);
    expect(await swatch.evaluate((it) => getComputedStyle(it).backgroundImage)).toContain("rgb(255, 199, 51)");
    expect(await page.getByText("First Coin").count()).toBe(0);
    expect(await page.textContent(".lines .new")).toBe("+// Worth more at night.\n");
    expect([await page.locator("img").count(), await page.title()]).toEqual([0, "Changes from HEAD to disk"]);
    expect(problems).toEqual([]);
    expect(readFileSync(example, "utf8")).toContain("default-src 'none'");
  });

  test("works by keyboard alone", async () => {
    const { page, press, changed } = await open(example);
    expect(await press("j", "j")).toBe("Directional Light");
    expect(await press("k")).toBe("Glow");
    expect(await press("n")).toBe(scene);
    expect(await press("Tab", "End", "Home")).toBe("Main Camera");
    expect(await press("j", "j", "ArrowLeft", "ArrowDown")).toBe("Pickups");
    expect(await changed()).not.toContain("Torch");
    expect(await press("ArrowRight", "ArrowRight")).toContain("First Coin");
    expect(await press("ArrowLeft", "k", "Enter", "j", "j")).toBe("Torch");
    expect(await page.getByText("m_Range").last().isVisible()).toBe(true);
    await press("v");
    expect(await page.getByText("m_Range").last().isVisible()).toBe(false);

    await press("/");
    await page.keyboard.type("main.unity light");
    expect(await press("Enter")).toBe("Directional Light");
    expect(await changed()).toEqual(["Directional Light", "Torch"]);
    await press("/", "Escape", "Tab", "Tab", "Tab", "Enter");
    await poll(changed).toEqual(["Pause Menu"]);
  });

  test("follows the system's light or dark, and can be switched", async () => {
    const { page } = await open(example, { colorScheme: "dark" });
    const brightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
    expect(await brightness()).toBeLessThan(50);
    await page.click("#theme");
    expect(await brightness()).toBeGreaterThan(200);
  });

  test("holds 10,000 changes, and folds the objects between them", async () => {
    const folder = temporaryFolder();
    const old = largeScene(10_010, { roots: 20, breadth: 8 });
    const fresh = old.replace(/m_Layer: 0(?=\n {2}m_Name: Rock \d{1,4}\n)/g, "m_Layer: 3");
    writeFiles(folder, { "old.unity": old, "new.unity": fresh });
    const file = await writePage("--before", join(folder, "old.unity"), "--after", join(folder, "new.unity"));
    const { page, problems, press, changed } = await open(file);
    expect(await page.locator(".has-changes").count()).toBe(10_000);
    expect(await page.getByText("Rock 10005").count()).toBe(0);
    await page.locator(".folded").last().focus();
    expect(await press("Enter")).toMatch(/^Rock 100\d\d$/);
    await page.fill("#filter", "9999");
    await poll(changed).toEqual(["Rock 9999"]);
    expect(problems).toEqual([]);
  });
});
