import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseXml } from '@rgrove/parse-xml';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { IS_POSIX, CAN_LINK_FILES } from '../../../testing/platform.ts';
import { createFrame, diffImage, encodePng, readPng } from '#node';
import { launchChromium } from '../../../testing/chromium.ts';
import { createTempDirectory } from '../../test/run.ts';
import { readDirectoryContents } from '../suite/testing/project.ts';
import { listNextSteps } from './commands.ts';
import { formatJunit } from './junit.ts';
import { formatPage } from './page.ts';
import { formatAdvice, formatResult } from './terminal.ts';
import { DEFAULT_CAPTIONS, renderViewer } from './viewer.ts';
import { writeReport } from './write-report.ts';

const [RED, BLUE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];
const HOSTILE = `../</script><img src=x onerror="document.title='hit'">]]>&amp; $(echo hit) \`x\``;

function createSolidFrame(colour) {
  const frame = createFrame(160, 90);
  frame.data.forEach((_, index) => (frame.data[index] = colour[index % 4]));
  return frame;
}

function createFailedResult(file, text = 'player.y') {
  const [expected, actual] = [createSolidFrame(RED), createSolidFrame(BLUE)];
  const images = {
    expected: encodePng(expected),
    actual: encodePng(actual),
    diff: encodePng(diffImage(expected, actual)),
    bounds: { x: 0, y: 0, width: 160, height: 90 },
  };
  const rows = [{ probe: text, before: 412, after: text }, ...Array(39).fill(text)];
  const problems = [{ kind: 'frame', frame: 'end', tick: 360, message: `${file}: ${text}`, rows, images }];
  return { file, problems, updates: [], ticks: 360, frames: 1, seconds: 0.5 };
}

test('in Chromium the page is self-contained, its view modes work, and markup in names is escaped', async () => {
  const pagePath = join(createTempDirectory(), 'alone.html');
  copyFileSync(writeReport(createTempDirectory(), [createFailedResult(HOSTILE, HOSTILE)], {}).page, pagePath);
  await using browser = await launchChromium();
  const page = await browser.newPage();
  const pageErrors = [];
  page.on('console', (message) => pageErrors.push(message.text())).on('pageerror', (error) => pageErrors.push(error));
  await page.goto(pathToFileURL(pagePath).href);

  expect(await page.title()).toBe('1 of 1 log failed · Retick');
  expect(await page.locator('h2').textContent()).toBe(HOSTILE);
  expect(await page.locator('tbody tr > *').allTextContents()).toEqual([HOSTILE, '412', ...Array(40).fill(HOSTILE)]);
  await page.getByText('25 more changes').click();
  expect(await page.locator('tbody tr:visible').count()).toBe(40);
  expect(await page.locator('.changes').evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  expect(await page.locator('img').count()).toBe(3);
  expect(await page.locator('code').first().textContent()).toContain("npx retick play --replay '../</script>");

  const stage = page.locator('.stage');
  expect(await page.locator('.bounds:visible').count()).toBe(1);
  const sampleColours = async (...fractions) => {
    const { data, width } = await readPng(await stage.screenshot(), 'screenshot');
    return fractions.map((fraction) => [
      ...data.subarray(4 * (40 * width + Math.round(fraction * width))).subarray(0, 4),
    ]);
  };
  expect(await sampleColours(0.3, 0.7)).toEqual([RED, BLUE]);
  const { width } = await stage.boundingBox();
  await stage.click({ position: { x: 0.8 * width, y: 100 } });
  expect(await sampleColours(0.7, 0.9)).toEqual([RED, BLUE]);

  await page.getByRole('button', { name: 'Blink' }).click();
  for (const [time, colour] of [
    [250, BLUE],
    [750, RED],
  ]) {
    await page.evaluate((time) => {
      const [blink] = document.getAnimations();
      blink.pause();
      blink.currentTime = time;
    }, time);
    expect(await sampleColours(0.1, 0.9)).toEqual([colour, colour]);
  }
  await page.getByRole('button', { name: 'Difference' }).click();
  expect(await sampleColours(0.5)).toEqual([[255, 0, 96, 255]]);
  await page.getByRole('button', { name: 'Side by side' }).click();
  expect(await sampleColours(0.3, 0.7)).toEqual([RED, BLUE]);
  expect(pageErrors).toEqual([]);
});

test.runIf(CAN_LINK_FILES)('a report replaces the last one, and touches no file that it did not write', () => {
  const outside = createTempDirectory({ 'precious.png': 'mine' });
  const directory = createTempDirectory({ 'index.html': 'mine', 'a-end.diff.png': 'mine' });
  symlinkSync(join(outside, 'precious.png'), join(directory, 'a-end.actual.png'));
  const originalContents = readDirectoryContents(directory);
  const first = writeReport(directory, [createFailedResult('x/a.replay'), createFailedResult('y/a.replay')], {});
  expect(first.page).toBe(join(directory, 'index-2.html'));
  expect(new Set([...first.imagePaths.values()].flatMap(Object.values)).size).toBe(6);
  const [{ expected: edited, actual: untouched }] = first.imagePaths.values();
  writeFileSync(edited, 'now mine');

  expect(writeReport(directory, [createFailedResult('b.replay')], {}).page).toBe(first.page);
  expect(existsSync(untouched)).toBe(false);
  expect(writeReport(directory, [], {})).toBeUndefined();
  expect(readDirectoryContents(directory)).toEqual({ ...originalContents, 'a-end.expected.png': 'now mine' });
  expect(readdirSync(directory)).toContain('a-end.actual.png');
  expect(readDirectoryContents(outside)).toEqual({ 'precious.png': 'mine' });
});

test('any name gives well-formed JUnit XML and no terminal control codes', async () => {
  const base = createFailedResult('');
  const specialText = fc.string({
    unit: fc.oneof(
      fc.constantFrom(...'<>&"\'\n\r\x1b\x9b\0\u202e\uffff', '\ud800'),
      fc.string({ minLength: 1, maxLength: 1 }),
    ),
  });
  await fc.assert(
    fc.property(specialText, (text) => {
      const result = { ...base, file: `x${text}`, problems: [{ kind: 'error', message: text }] };
      const listChildElements = (node) => node.children.filter(({ type }) => type === 'element');
      const [suite] = listChildElements(parseXml(formatJunit([result])).root);
      expect(
        listChildElements(suite)
          .flatMap(listChildElements)
          .map(({ name }) => name),
      ).toEqual(['failure']);
      const [first, ...rest] = formatResult(result).trimEnd().split('\n');
      expect(first.slice(first.indexOf(' ')) + rest.join('')).not.toMatch(/[\p{Cc}\u202e]/u);
      for (const line of rest) expect(line).toMatch(/^ {2}/);
    }),
  );
  expect(parseXml(formatJunit([createFailedResult(HOSTILE)])).root.text).toContain(HOSTILE);
});

test.runIf(IS_POSIX)('paths in a suggested command are quoted for the shell', () => {
  const [{ command }] = listNextSteps(createFailedResult(HOSTILE), "-it's é");
  const words = execFileSync('sh', ['-c', `npx() { printf '%s\\n' "$@"; }; ${command}`], { encoding: 'utf8' });
  expect(words.trimEnd().split('\n')).toEqual(['retick', 'play', '--replay', HOSTILE, '--game', "./-it's é"]);
});

test('the slider starts in the middle of the change', () => {
  const { images } = createFailedResult('a.replay').problems[0];
  const viewer = renderViewer({ ...images, bounds: { x: 8, y: 0, width: 16, height: 8 } }, DEFAULT_CAPTIONS);
  expect(viewer.source).toMatch(/--split:10%[^]*value="10"/);
});

test('diff is suggested for a failing hash, and only once the game is committed', () => {
  const directory = createTempDirectory({ 'game.ts': '' });
  const game = join(directory, 'game.ts');
  const createResults = (...kinds) => [
    { file: 'my run.replay', problems: kinds.map((kind) => ({ kind, message: '' })), frames: 0, ticks: 0, updates: [] },
  ];
  const getAdvice = (kind) => formatAdvice(createResults(kind), false, game);
  const listReportCommands = () => formatPage(createResults('check', 'expect'), { game }).match(/(?<=npx retick )\w+/g);
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false'];
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Add the game']]) {
    expect([listReportCommands(), getAdvice('check').includes('diff')]).toEqual([['play'], false]);
    expect(getAdvice('expect')).toContain('add --against');
    execFileSync('git', [...identity, ...args], { cwd: directory, stdio: 'pipe' });
  }
  expect(listReportCommands()).toEqual(['play', 'diff', 'repair']);
  expect(getAdvice('check')).toMatch(/npx retick diff 'my run.replay' --game .*game\.ts'? --against HEAD\n/);
  expect(getAdvice('frame')).not.toContain('diff');
});
