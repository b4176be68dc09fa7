import { hasFailed, type LogResult, getExitStatus } from './result.ts';
import { type Markup, markup } from './markup.ts';
import { escapeFileName } from './terminal.ts';
import { listMessages } from './truncate.ts';

/** In JUnit, an "error" is a test that could not run, and a "failure" is one that ran and failed. */
const isError = ({ problems }: LogResult): boolean => getExitStatus(problems) === 2;

/** JUnit XML, with a test case for each log. */
export function formatJunit(results: readonly LogResult[]): string {
  const errorCount = results.filter(isError).length;
  const failureCount = results.filter(hasFailed).length - errorCount;
  const time = results.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3);
  const totals = markup`name="retick" tests="${results.length}" failures="${failureCount}" errors="${errorCount}" time="${time}"`;
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${totals}>
  <testsuite ${totals}>
${results.map(formatTestCase)}  </testsuite>
</testsuites>
`.source;
}

function formatTestCase(result: LogResult): Markup {
  const { problems, seconds } = result;
  const name = escapeFileName(result.file);
  const tag = isError(result) ? 'error' : 'failure';
  const details = listMessages(problems).join('\n');
  const failureElement =
    hasFailed(result) &&
    markup`<${tag} type="${problems[0].kind}" message="${details.split('\n', 1)[0]}">${details}</${tag}>`;
  return markup`    <testcase classname="retick" name="${name}" file="${name}" time="${seconds.toFixed(3)}">${failureElement}</testcase>\n`;
}
