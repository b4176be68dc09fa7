import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTempDirectory } from '../../test/run.ts';
import { describeError } from '../io/index.ts';
import { findGame, loadProject } from '../project/index.ts';

test.each([
  ["import './missing.ts';", "'./missing.ts'"],
  ["// é 🎮\r\n  import { absent } from 'retick'; absent();", 'absent }'],
  ["export const a = 'é'; import './missing.ts';", "'./missing.ts'"],
  ["import 'retick';\nimport './missing.ts';", "'./missing.ts'"],
  ['export const a = ;', ';'],
  ["export const a = 1; throw new Error('x');", 'new Error'],
  ["import 'retick'; const a = 'é🎮'; throw new Error(a);", 'new Error'],
])('the caret for %j is under %s', async (source, expectedText) => {
  const game = join(createTempDirectory({ 'game.ts': source }), 'game.ts');
  const { message } = await loadProject(findGame({ game })).catch(describeError);
  const [, quotedLine, caretLine] = message.split('\n');
  expect(caretLine.indexOf('^'), message).toBe(quotedLine.indexOf(expectedText));
});
