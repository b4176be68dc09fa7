import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { collectPageErrors } from '../../testing/pages.ts';
import { runCommand } from './shell.ts';

/** Installs a project that `init` made, records a log in the browser, and replays, tests and builds it. */
export async function checkMainJob(project: string, manager: string, browser: Browser): Promise<void> {
  runCommand(project, `${manager} install`);
  const log = await recordLog(project, browser);
  assert.match(readFileSync(join(project, log), 'utf8'), /^\d+ right$[^]*^check /m);
  // The log ends with the browser's hash, so a replay that differs exits with 1.
  runCommand(project, `${manager} exec ${manager === 'npm' ? '-- ' : ''}retick replay ${log} --frames frames`);
  assert.ok(readdirSync(join(project, 'frames')).length > 0, 'replay wrote no frame');
  assert.match(runCommand(project, `${manager} test`), /2 passed/);
  runCommand(project, `${manager} run build`);
  assert.ok(existsSync(join(project, 'dist/index.html')), 'build wrote no index.html');
}

/** Returns the path of the log that `retick play` saved. */
async function recordLog(project: string, browser: Browser): Promise<string> {
  const args = ['node_modules/retick/dist/cli/main.js', 'play', '--no-open', '--port', '0'];
  const server = spawn(process.execPath, args, { cwd: project, stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(server, 'close');
  try {
    const [url] = await Promise.race([once(server.stdout, 'data'), closed]);
    await using tab = await browser.newPage({ viewport: { width: 900, height: 600 } });
    const errors = collectPageErrors(tab);
    await tab.goto(String(url).trim());
    await tab.waitForFunction('globalThis.retick?.world.tick > 0');
    await tab.keyboard.down('ArrowRight');
    await tab.waitForFunction("retick.world.probe('player.vx') > 0");
    await tab.getByRole('button', { name: 'Save replay' }).click();
    const message = await tab.getByText(/^Saved replays\//).textContent();
    assert.deepEqual(errors, []);
    return /replays\/\S+\.replay/.exec(message!)![0];
  } finally {
    server.kill();
    await closed;
  }
}
