import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { launch, writePages } from "./browser";

// The runs are described in crates/wits-cli/src/report/tests/scenes.rs.
const HOSTILE = '</script><img src=x onerror=alert(1)>&amp; "é" @RECORDING@';

const folder = mkdtempSync(join(tmpdir(), "wits-report-"));
writePages(folder);
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A test on one page, which also fails at any error, dialog or request for another file. */
function onPage(name: string, address: string, body: (page: Page) => Promise<void>): void {
  void test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    const url = new URL(address, pathToFileURL(`${folder}/`));
    const complaints: string[] = [];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => complaints.push(message.text()));
    page.on("dialog", (dialog) => complaints.push(dialog.message()));
    page.on("request", (request) => {
      if (new URL(request.url()).pathname !== url.pathname) complaints.push(request.url());
    });
    await page.goto(url.href);
    await page.locator("#notice").waitFor({ state: "hidden" });
    await body(page);
    await page.close();
    assert.deepEqual(complaints, []);
  });
}

async function drawn(page: Page): Promise<void> {
  await page.evaluate(() => new Promise(requestAnimationFrame));
}

async function texts(page: Page, selector: string): Promise<string[]> {
  await drawn(page);
  const all = await page.locator(selector).allInnerTexts();
  return all.map((text) => text.replace(/\s+/g, " "));
}

async function timeAfter(page: Page, ...keys: string[]): Promise<number> {
  for (const key of keys) await page.keyboard.press(key);
  return Number(await texts(page, "#time"));
}

/** Where a point of the scripted run's level, 33 m by 17 m, is on the page when that is fitted. */
async function place(page: Page, x: number, z: number): Promise<[number, number]> {
  const box = await page.locator("#map").boundingBox();
  assert(box);
  const scale = (0.92 * box.width) / 33;
  return [box.x + box.width / 2 + (x - 16.5) * scale, box.y + box.height / 2 + (z - 8.5) * scale];
}

/** The red, green, blue and alpha of what is drawn over the level at a place on the page. */
async function pixel(page: Page, at: [number, number]): Promise<number[]> {
  await drawn(page);
  return page.locator("#map canvas:last-child").evaluate((canvas: HTMLCanvasElement, [x, y]) => {
    const { left, top } = canvas.getBoundingClientRect();
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy?.drawImage(canvas, Math.round(left - x), Math.round(top - y));
    return [...(copy?.getImageData(0, 0, 1, 1).data ?? [])];
  }, at);
}

async function colourAt(page: Page, x: number, z: number): Promise<string> {
  return `rgb(${(await pixel(page, await place(page, x, z))).slice(0, 3).join(", ")})`;
}

function legendColour(page: Page, name: string): Promise<string> {
  const swatch = page.locator("#states .row", { hasText: name }).locator(".swatch");
  return swatch.evaluate((element) => element.style.background);
}

async function goTo(page: Page, time: number): Promise<void> {
  await page.evaluate((hash) => (location.hash = hash), `t=${time}`);
  await page.locator("#time", { hasText: time.toFixed(2) }).waitFor();
}

onPage(
  "the address gives the time, and the legend counts then",
  "script.html#t=4.5",
  async (page) => {
    assert.equal(await timeAfter(page), 4.5);
    assert.equal(await page.locator("#play").getAttribute("aria-label"), "Play");
    assert.deepEqual(await texts(page, "#states .row"), [
      "Think entered 1× 1",
      "patrol 0",
      "chase 1",
      "windup 0",
      `${HOSTILE} entered 1× 1`,
      `${HOSTILE} 1`,
      "Strike 0",
    ]);
  },
);

onPage("each activity is drawn in the legend's colour for it", "script.html#t=0", async (page) => {
  const colours = new Set<string>();
  for (const [activity, time] of Object.entries({ patrol: 1, chase: 5, windup: 6.2 })) {
    await goTo(page, time);
    const colour = await colourAt(page, 4 + 2 * time, 8.5);
    assert.equal(colour, await legendColour(page, activity));
    colours.add(colour);
  }
  assert.equal(colours.size, 3);
  await page.getByLabel("Activities").uncheck();
  assert.equal(await colourAt(page, 16.4, 8.5), await legendColour(page, "Think"));
});

onPage("a state that no frame caught still flashes", "script.html#t=6.5", async (page) => {
  assert.equal(await colourAt(page, 17, 8.5), await legendColour(page, "Strike"));
  await goTo(page, 7.5);
  assert.equal(await colourAt(page, 19, 8.5), await legendColour(page, "patrol"));
});

onPage("walls cut sight, and routes and sight can be hidden", "script.html#t=4", async (page) => {
  const covered = async (x: number, z: number) =>
    (await pixel(page, await place(page, x, z)))[3] !== 0;
  assert.deepEqual(
    [await covered(15, 6), await covered(17.5, 4), await covered(10, 6)],
    [true, false, false],
  );
  await page.keyboard.press("v");
  assert.deepEqual([await covered(15, 6), await covered(28, 3)], [false, true]);
  await page.keyboard.press("r");
  assert.equal(await covered(28, 3), false);
});

onPage("a click shows a character's details and history", "script.html#t=5.025", async (page) => {
  await drawn(page);
  await page.mouse.click(...(await place(page, 14, 8.5)));
  assert.deepEqual(await texts(page, "#fields dd"), [
    "guards",
    "Think › chase",
    "-85.95, 0.00, 58.50",
    "2.0 m/s, facing 90°",
    "16.8 m to go",
    "8 m, 97°",
  ]);
  assert.deepEqual(await texts(page, "#history .row"), [
    "0.00 Think",
    "0.00 patrol",
    "4.00 chase",
    "6.00 windup",
    "6.42 Strike",
    "6.43 Think",
    "6.45 patrol",
  ]);
  await page.locator("#history").getByText("windup").click();
  assert.equal(await timeAfter(page), 6);
});

onPage("hostile names stay text everywhere", "script.html#t=6", async (page) => {
  await drawn(page);
  await page.mouse.click(...(await place(page, 20, 12)));
  assert.equal(await page.title(), `${HOSTILE} · Wits`);
  assert.deepEqual(await texts(page, "h1, #stopped, #warning"), [
    HOSTILE,
    "1 stopped brain",
    `Its brain has stopped: ${HOSTILE}`,
  ]);
  assert.deepEqual(await texts(page, "#history .text"), [
    "appears",
    HOSTILE,
    HOSTILE,
    `input: ${HOSTILE}`,
    `stopped: ${HOSTILE}`,
    "vanishes",
  ]);
  await page.locator("#scrubber").hover();
  assert.deepEqual(await texts(page, "#tip"), [`5.00 s #1 ${HOSTILE}`]);
  assert.equal(await page.locator("img").count(), 0);
  await goTo(page, 9);
  assert.deepEqual(await texts(page, "#groups .row"), ["guards 1", `${HOSTILE} 0`]);
});

onPage("the keyboard and the scrubber move through time", "script.html#t=1", async (page) => {
  assert.equal(await timeAfter(page, "ArrowRight", "."), 2.05);
  assert.equal(await timeAfter(page, "n"), 3);
  assert.equal(await timeAfter(page, "n", "n"), 6.42);
  assert.equal(await timeAfter(page, "p"), 5);
  assert.equal(await timeAfter(page, "End", "ArrowRight"), 10);
  await page.locator("#scrubber").click();
  assert(Math.abs((await timeAfter(page)) - 5) < 0.05);
  await timeAfter(page, "ArrowUp", "ArrowUp", "ArrowUp", " ");
  assert.equal(await page.locator("#speed").inputValue(), "8");
  await page.locator("#time", { hasText: "10.00" }).waitFor();
  assert.equal(await page.locator("#play").getAttribute("aria-label"), "Play");
});

onPage("zoom keeps the pointer's place, and a drag pans", "script.html#t=1", async (page) => {
  const [x, y] = await place(page, 6, 8.5);
  const guard = await pixel(page, [x, y]);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -500);
  await page.locator("#scale", { hasText: "1 m" }).waitFor();
  assert.deepEqual(await pixel(page, [x, y]), guard);
  await page.mouse.down();
  await page.mouse.move(x + 90, y - 60, { steps: 3 });
  await page.mouse.up();
  assert.deepEqual(await pixel(page, [x + 90, y - 60]), guard);
  assert.equal(await page.locator("#details").isVisible(), false);
});

onPage("a legend row picks out its characters", "script.html#t=5", async (page) => {
  await page.locator("#states").getByText("chase").click();
  const alpha = async (x: number, z: number) => (await pixel(page, await place(page, x, z)))[3];
  assert.equal(await alpha(14, 8.5), 255);
  assert(Number(await alpha(20.1, 11.9)) < 100);
  await page.keyboard.press("]");
  await page.keyboard.press("]");
  assert.deepEqual(await texts(page, "#who"), ["Character #0"]);
});

onPage("a crowd plays by itself, with everyone counted", "crowd.html", async (page) => {
  await page.waitForFunction(() => Number(document.getElementById("time")?.textContent) > 0.3);
  assert.deepEqual(await texts(page, "#groups .row"), ["intruders 200", "guards 800"]);
});

onPage("a run without frames opens, whatever the address", "empty.html#t=soon", async (page) => {
  assert.equal(await timeAfter(page, "]", "n", " "), 0);
});

void test("the page's policy runs no other script, and a damaged page says so", async () => {
  const path = join(folder, "damaged.html");
  const sound = readFileSync(join(folder, "script.html"), "utf8");
  const intruder = "<script>document.body.id = 'ran'</script>";
  writeFileSync(path, sound.replace('"recording">', "$&AAAA").replace("</body>", intruder));
  const page = await browser.newPage();
  await page.goto(pathToFileURL(path).href);
  await page.getByText("This report cannot be played").waitFor();
  assert.equal(await page.locator("#ran").count(), 0);
});
