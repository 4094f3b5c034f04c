import AxeBuilder from "@axe-core/playwright";
import { expect, test as base } from "@playwright/test";

const PAGE = new URL("../dist/index.html", import.meta.url).href;

// Every test also fails on an error in the page, and on any request but the one for the page itself.
const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(PAGE) || faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

async function open(page, address = "") {
  await page.goto(`${PAGE}#${address}`);
  await expect(page.locator("#picture svg")).toBeVisible();
}

async function drag(page, from, to) {
  const middle = async (peg) => {
    const { x, y, width, height } = await page.locator("#pegs button").nth(peg).boundingBox();
    return [x + width / 2, y + height / 2];
  };
  await page.mouse.move(...(await middle(from)));
  await page.mouse.down();
  await page.mouse.move(...(await middle(to)), { steps: 4 });
  await page.mouse.up();
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const expectPegs = (page, pegs) => expect(page.locator("#picture")).toHaveAccessibleName(pegs);

test("a game is won by dragging", async ({ page }) => {
  await open(page, "start=3&mode=play");
  await drag(page, 0, 2);
  await drag(page, 0, 2);
  await expect(page.locator("#said")).toContainText("disk 2 cannot go on the smaller disk 1");
  await press(page, "Hint");
  await expect(page.locator("#said")).toHaveText("Hint: disk 2 from A to B");
  for (const move of ["01", "21", "02", "10", "12", "02"]) await drag(page, Number(move[0]), Number(move[1]));
  await expect(page.locator("#standing")).toHaveText("Solved: 7 moves, the fewest possible");
});

test("taps and keys move disks, and undo takes them back", async ({ page }) => {
  await open(page, "start=2&mode=play");
  await press(page, "A: 2 1");
  await press(page, "B:");
  await page.keyboard.type("1c");
  await expectPegs(page, "A:; B: 1; C: 2");
  await press(page, "Undo");
  await page.locator("#pegs button").nth(1).focus();
  for (const key of ["Enter", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await expectPegs(page, "A: 2; B:; C: 1");
  await expect(page.locator("#standing")).toHaveText("2 moves made, 3 needed");
});

test("a puzzle is set up by hand, or at random", async ({ page }) => {
  await open(page, "start=2&mode=play");
  await press(page, "Set up");
  await drag(page, 0, 1);
  await press(page, "Next");
  await drag(page, 2, 0);
  await press(page, "Done");
  await expect(page).toHaveURL(/#start=2\/1\/&to=1\/\/2&mode=play$/);
  await page.getByLabel("Disks, or a position").fill("9");
  await page.keyboard.press("Enter");
  await press(page, "Random");
  await expect(page).toHaveURL(/#start=[\d,]*\/[\d,]*\/[\d,]*&to=/);
});

test("any of 2^64 − 1 moves is reached exactly", async ({ page }) => {
  await open(page, "start=64");
  await page.locator("#step").fill("10^10");
  await page.keyboard.press("Enter");
  await expect(page.locator("#move")).toHaveText("Disk 11 from A to B, its 4,882,813th move");
  await expect(page.locator("#calls li").last()).toHaveText("hanoi(11, A→B) 2/3");
  await expect(page.locator("#digits")).toHaveText((10n ** 10n).toString(2).padStart(64, "0"));
  await expect(page).toHaveURL(/#start=64&step=10000000000$/);
  await page.getByRole("slider").press("End");
  await page.getByRole("slider").press("ArrowLeft");
  await expect(page.locator("#step")).toHaveValue(String(2n ** 64n - 2n));
});

test("the animation runs to the end, also with reduced motion", async ({ page }) => {
  for (const reducedMotion of ["no-preference", "reduce"]) {
    await page.emulateMedia({ reducedMotion });
    await open(page, "start=3&pegs=4&rules=star");
    await page.locator("#speed").selectOption("16");
    await press(page, "Run");
    await expectPegs(page, "A:; B:; C:; D: 3 2 1");
    await press(page, "To the start");
  }
});

test("the mistake in a pasted list is found and replayed", async ({ page }) => {
  await open(page, "start=3&mode=check");
  await page.locator("#answer").fill("My answer\nA -> C\nA -> B\nA -> B\nC -> B\n");
  await expect(page.locator("#verdict")).toContainText("line 4:  A -> B\ndisk 3 cannot go on the smaller disk 2");
  await expectPegs(page, "A: 3; B: 2; C: 1");
  await press(page, "Replay");
  await expectPegs(page, "A: 3 2; B:; C: 1");
});

test("a file in UTF-16 is read, and so is a reply", async ({ page }) => {
  await open(page, "start=1&mode=check");
  const buffer = Buffer.from("\ufeff<think>A -> B\nB -> A</think>So: A -> C", "utf16le");
  await page.locator("#file").setInputFiles({ name: "reply.txt", mimeType: "text/plain", buffer });
  await page.getByLabel("It is a model's reply").check();
  await expect(page.locator("#verdict h2")).toHaveText("optimal: 1 move, the fewest possible");
});

test("a shared link reproduces a lesson", async ({ page }) => {
  await open(page, "start=3&step=1e1+3&rules=adjacent&mode=explain&lang=zh");
  await expectPegs(page, "A:; B: 3 2 1; C:");
  await expect(page.locator("#lesson")).toContainText("F(n) = 3·F(n−1) + 2");
  await expect(page.locator("#moment")).toContainText("四种候选移动");
  await expect(page.locator("#graph svg")).toBeVisible();
});

test("a broken link gives a message and a working page", async ({ page }) => {
  const broken = {
    "start=1,2//": "smaller disk",
    "start=3&step=9^9^9": "step",
    "start=3&step=8": "no step 8",
    "start=1e7": "at most 200 disks",
    "start=%E0%A4%A&pegs=1e99": "link",
  };
  for (const [address, words] of Object.entries(broken)) {
    await open(page, address);
    await expect(page.getByRole("alert")).toContainText(words);
    await press(page, "One move on");
    await expect(page.locator("#step")).toHaveValue("1");
  }
  await open(page, "start=30&pegs=4&rules=cyclic");
  await expect(page.getByRole("alert")).toContainText("too large for a page");
  await press(page, "Play");
  await page.keyboard.type("12");
  await expect(page.locator("#standing")).toHaveText("1 move");
});

test("labels and pasted text stay text", async ({ page }) => {
  const label = "<img src=x onerror=alert(1)>";
  for (const mode of ["watch", "play", "explain", "check"]) {
    await open(page, `start=2&step=1&mode=${mode}&labels=${encodeURIComponent(label)},b,c`);
    await expect(page.locator("#picture")).toContainText(label);
    await expect(page.locator("img")).toHaveCount(0);
  }
  await page.locator("#answer").fill(`b -> ${label}`);
  await expect(page.locator("#verdict mark")).toHaveText(`b -> ${label}`);
});

for (const [locale, colorScheme, width] of [
  ["en-GB", "light", 1280],
  ["zh-TW", "dark", 360],
]) {
  test.describe(`${locale}, ${colorScheme}, ${width} wide`, () => {
    test.use({ locale, colorScheme, viewport: { width, height: 800 } });
    test("every mode passes an accessibility scan, and fits", async ({ page }) => {
      for (const address of ["mode=watch", "mode=play", "mode=explain&start=64", "mode=explain&pegs=4", "mode=check"]) {
        await open(page, `${address}&step=3`);
        if (address === "mode=check") await page.locator("#answer").fill("A -> B\nA -> B");
        await expect(page).toHaveTitle(locale === "en-GB" ? "Tower of Hanoi" : "汉诺塔");
        expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      }
    });
  });
}
