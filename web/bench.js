// Times the page's jobs in Chromium, each on a small and a large input.
//
// A frame's time includes its layout and paint. The first row of frames changes nothing but the slider, so it is what
// the browser itself needs. A check is timed beside a paste that the page ignores.
import { statSync } from "node:fs";
import { chromium } from "@playwright/test";
import { chromium as launchOptions } from "./playwright.config.js";

const FILE = new URL("dist/index.html", import.meta.url);
const ROUNDS = 5;
/** Chromium draws the controls of a new window in a process that takes a core meanwhile. The page is opened after. */
const NEW_WINDOW_MS = 1500;

function quantile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.floor(values.length * share)].toFixed(1);
}

/** Runs a function in a fresh page for each round, and gathers the times that it returns. */
async function measure(browser, address, job, input) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage();
    await page.waitForTimeout(NEW_WINDOW_MS);
    await page.addInitScript((text) => window.localStorage.setItem("hanoi program ", JSON.stringify(text)), PROGRAM);
    await page.goto(`${FILE}#${address}`);
    await page.locator("body.ready").waitFor();
    await page.evaluate(defineTimeFrame);
    times.push(...(await page.evaluate(job, input)));
    await page.close();
  }
  return times;
}

function defineTimeFrame() {
  window.timeFrame = async (act) => {
    await new Promise(window.requestAnimationFrame);
    const began = performance.now();
    act();
    // A task that is queued from an animation frame runs once that frame has been laid out and painted.
    await new Promise((resolve) => window.setTimeout(resolve));
    return performance.now() - began;
  };
}

function load() {
  return [performance.getEntriesByName("first picture")[0].startTime];
}

async function scrub(isHeard) {
  const slider = document.getElementById("timeline");
  const times = [];
  for (let stop = 1; stop <= 100; stop++) {
    const time = await window.timeFrame(() => {
      slider.value = (stop * 997) % (Number(slider.max) + 1);
      if (isHeard) slider.dispatchEvent(new Event("input"));
    });
    times.push(time);
  }
  return times;
}

async function hint() {
  const times = [];
  for (let turn = 0; turn < 20; turn++) {
    const said = document.getElementById("said");
    let time = await window.timeFrame(() => document.getElementById("hint").click());
    while (!said.textContent.includes(":")) time += await window.timeFrame(() => {});
    times.push(time);
    const [, from, to] = said.textContent.match(/from (.) to (.)/);
    for (const key of [from, to])
      document.body.dispatchEvent(new window.KeyboardEvent("keydown", { key, bubbles: true }));
  }
  return times;
}

async function check({ text, isHeard }) {
  const box = document.getElementById("answer");
  const time = await window.timeFrame(() => {
    box.value = text;
    if (isHeard) box.dispatchEvent(new InputEvent("input"));
  });
  if (isHeard && !document.querySelector("#verdict .solved")) throw new Error("the solution did not pass");
  return [time];
}

/** The time from a press on Run to the findings, either at once or after a first run. */
async function run({ isFirst }) {
  const findings = document.getElementById("findings");
  const until = async (selector) => {
    while (!document.querySelector(selector)) await new Promise((resolve) => window.setTimeout(resolve, 5));
  };
  await until(".cm-content");
  for (let round = 0; ; round++) {
    const began = isFirst ? 0 : performance.now();
    findings.replaceChildren();
    document.getElementById("execute").click();
    await until("#findings .solved");
    if (isFirst || round > 0) return [performance.now() - began];
  }
}

const PROGRAM = `def hanoi(n, a, c, b):
    if n:
        hanoi(n - 1, a, b, c)
        print("Move disk", n, "from", a, "to", c)
        hanoi(n - 1, b, c, a)
hanoi(int(input()), "A", "C", "B")`;

function solution(disks, from = "A", to = "C", spare = "B") {
  if (disks === 0) return "";
  const move = `Move disk ${disks} from ${from} to ${to}\n`;
  return solution(disks - 1, from, spare, to) + move + solution(disks - 1, spare, to, from);
}

const JOBS = [
  ["first picture, 4 disks", "start=4", load],
  ["first picture, 200 disks on 26 pegs", "start=200&pegs=26&step=999", load],
  ["frame, the slider alone", "start=64", scrub, false],
  ["frame, 5 disks with their graph", "start=5", scrub, true],
  ["frame, 64 disks", "start=64", scrub, true],
  ["frame, 200 disks, cyclic rules", "start=200&rules=cyclic", scrub, true],
  ["frame, 64 disks with their lesson", "start=64&mode=explain", scrub, true],
  ["hint, 5 disks", "start=5&mode=play", hint],
  ["hint, 9 disks on 4 pegs", "start=9&pegs=4&mode=play", hint],
  ["code, from opening the page to a first verdict", "start=4&mode=code", run, { isFirst: true }],
  ["code, 4 disks and then 1 to 6", "start=4&mode=code", run, { isFirst: false }],
  ["code, 12 disks and then 1 to 6", "start=12&mode=code", run, { isFirst: false }],
  ["check, 31 moves", "start=5&mode=check", check, { text: solution(5), isHeard: true }],
  ["check, 65,535 moves", "start=16&mode=check", check, { text: solution(16), isHeard: true }],
  ["the same paste, unchecked", "start=16&mode=check", check, { text: solution(16), isHeard: false }],
];

const wanted = process.argv[2] ?? "";
const browser = await chromium.launch(launchOptions);
console.log(`size of the file: ${Math.ceil(statSync(FILE).size / 1024)} KiB`);
for (const [name, address, job, input] of JOBS.filter(([name]) => name.includes(wanted))) {
  const times = await measure(browser, `${address}&lang=en`, job, input);
  const tail = times.length >= 100 ? `, 99th percentile ${quantile(times, 0.99)} ms` : "";
  console.log(`${name}: median ${quantile(times, 0.5)} ms${tail}`);
}
await browser.close();
