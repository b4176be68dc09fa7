// Follows docs/tutorial.md as a reader would, with the built package. package.test.ts covers `npm install`.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { IS_POSIX } from '../../testing/platform.ts';
import { compareFrames, readPng } from '#node';
import { readPage, ROOT } from './markdown.ts';
import { createTempDirectory, writeFiles } from './run.ts';

const env = {
  ...process.env,
  FORCE_COLOR: '0',
  GIT_CONFIG_GLOBAL: join(createTempDirectory({ config: '[user]\nname = Test\nemail = test@example.com\n' }), 'config'),
  // npx must find the command here, and never fetch one.
  npm_config_offline: 'true',
  npm_config_update_notifier: 'false',
};

/** Replaces installing the project's two packages. */
function linkPackages(directory) {
  const links = {
    retick: ROOT,
    typescript: join(ROOT, 'node_modules/typescript'),
    '.bin/retick': join(ROOT, 'dist/cli/main.js'),
    '.bin/tsc': join(ROOT, 'node_modules/.bin/tsc'),
  };
  for (const [name, target] of Object.entries(links)) {
    const path = join(directory, 'node_modules', name);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path);
  }
  return directory;
}

/** Runs one command of a console block, and returns the directory that it leaves the reader in. */
function runConsoleCommand(command, expected, cwd) {
  if (command.startsWith('cd ')) return resolve(cwd, command.slice(3));
  if (command === 'npm install') return linkPackages(cwd);
  const { status, stdout, stderr } = spawnSync(command, { cwd, env, shell: true, encoding: 'utf8' });
  const pattern = expected.split('…').map(RegExp.escape).join('[^]*');
  if (expected) expect(stdout, `${command}\n${stderr}`).toMatch(new RegExp(`^${pattern}$`));
  expect(status, `${command}\n${stderr}`).toBe(/^FAIL|runs first differ/m.test(expected) ? 1 : 0);
  return cwd;
}

function applyDiff(text, diff) {
  for (const hunk of diff.split('@@\n')) {
    const [before, after] = [/^\+.*\n/gm, /^-.*\n/gm].map((other) => hunk.replace(other, '').replaceAll(/^./gm, ''));
    expect(text.split(before), `exactly one match for:\n${hunk}`).toHaveLength(2);
    text = text.replace(before, () => after);
  }
  return text;
}

test.runIf(IS_POSIX)('the tutorial prints what it shows, and draws its image', async () => {
  let cwd = linkPackages(join(createTempDirectory(), 'checkout'));
  for (const { language, code, lead } of readPage('docs/tutorial.md').fences) {
    if (language === 'console') {
      for (const [, command, expected] of code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm))
        cwd = runConsoleCommand(command, expected, cwd);
    } else {
      const [, path] = /`([^`]+)`:\s*$/.exec(lead);
      writeFiles(cwd, { [path]: language === 'diff' ? applyDiff(readFileSync(join(cwd, path), 'utf8'), code) : code });
    }
  }
  // The image is the committed golden, from before the retune.
  const golden = execFileSync('git', ['show', 'HEAD:replays/spring.goldens/bounce.png'], { cwd, env });
  const drawn = await readPng(golden, 'bounce.png');
  const expected = await readPng(readFileSync(join(ROOT, 'docs/images/tutorial.png')), 'tutorial.png');
  expect(compareFrames(expected, drawn)?.message).toBeUndefined();
});
