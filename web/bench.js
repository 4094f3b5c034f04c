// Prints the time to the first picture, and the time of a frame while 64 disks are scrubbed.
import { chromium } from "@playwright/test";
import config from "./playwright.config.js";

const PAGE = new URL("dist/index.html#start=64", import.meta.url).href;
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)].toFixed(1);

const browser = await chromium.launch(config.use.launchOptions);
const [loads, frames, gaps] = [[], [], []];
for (let round = 0; round < 5; round++) {
  const page = await browser.newPage();
  await page.goto(PAGE);
  await page.locator("#picture svg").waitFor();
  loads.push(await page.evaluate(() => performance.getEntriesByName("first picture")[0].startTime));
  const times = await page.evaluate(async () => {
    const [slider, times] = [document.getElementById("timeline"), []];
    for (let stop = 1; stop <= 100; stop++) {
      const shown = await new Promise(globalThis.requestAnimationFrame);
      const began = performance.now();
      slider.value = stop * 997;
      slider.dispatchEvent(new Event("input"));
      // A task that is queued from an animation frame runs once that frame has been laid out and painted.
      await new Promise((resolve) => globalThis.setTimeout(resolve));
      times.push([performance.now() - began, shown]);
    }
    return times;
  });
  frames.push(...times.map(([work]) => work));
  gaps.push(...times.slice(1).map(([, shown], index) => shown - times[index][1]));
  await page.close();
}
await browser.close();
console.log(`first picture: ${quantile(loads, 0.5)} ms`);
console.log(`frame while scrubbing: median ${quantile(frames, 0.5)} ms, 99th percentile ${quantile(frames, 0.99)} ms`);
console.log(`time between frames: median ${quantile(gaps, 0.5)} ms`);
