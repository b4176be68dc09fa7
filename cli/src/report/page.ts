import { hash } from 'node:crypto';
import type { ChangeRow } from '../state-diff/change-rows.ts';
import { countImageBytes, formatGroupedCount, hasFailed, type Images, type LogResult, type Problem } from './result.ts';
import { formatSide } from '../state-diff/format-changes.ts';
import { type NextStep, listNextSteps } from './commands.ts';
import { isGameCommitted } from './committed-game.ts';
import { type Markup, markup, createTrustedMarkup } from './markup.ts';
import { SCRIPT, STYLE } from './page-assets.ts';
import { formatTotals, escapeFileName } from './terminal.ts';
import { type Captions, DEFAULT_CAPTIONS, renderViewer } from './viewer.ts';

/** A larger page is slow to open. Further images are only written to the report directory. */
const MAX_INLINE_IMAGE_BYTES = 48 * 2 ** 20;
const MAX_CHANGES = 200;
/** Further rows are collapsed. A scrolling box would conceal them where scrollbars are hidden. */
const MAX_EXPANDED_CHANGES = 15;

// The bundler rewrites a tagged template that holds this closing tag, to call a package that Retick does not ship.
const SCRIPT_ELEMENT = createTrustedMarkup(`<script>${SCRIPT}</script>`);

export const LABELS: Readonly<Record<Problem['kind'], string>> = {
  check: 'Hash',
  expect: 'Expectation',
  invariant: 'Invariant',
  frame: 'Frame',
  'hidden-state': 'Hidden state',
  empty: 'No assertion',
  error: 'Error',
  limit: 'Limit',
  input: 'Bad file',
};

export interface PageContext {
  /** The `--game` that the commands need. */
  readonly game?: string;
  /** False for a world that a test made in code, which no command can open. */
  readonly hasLog?: boolean;
}

export type ImageRenderer = (images: Images) => Markup;

export interface DocumentContent {
  readonly command: string;
  readonly title: string;
  readonly failedFraction: number;
  readonly totals: string;
  /** The link at each index leads to the element with the id `log-INDEX`. */
  readonly links: readonly { readonly file: string; readonly summary: string }[];
  readonly sections: readonly Markup[];
}

/** Formats the report of `retick test`. */
export function formatPage(results: readonly LogResult[], { game, hasLog = true }: PageContext): string {
  const failures = results.filter(hasFailed);
  const isCommitted = hasLog && isGameCommitted(game);
  const renderImages = createImageRenderer(DEFAULT_CAPTIONS);
  return formatDocument({
    command: 'test',
    title: `${failures.length.toLocaleString('en')} of ${formatGroupedCount(results.length, 'log')} failed`,
    failedFraction: failures.length / results.length,
    totals: formatTotals(results),
    links: failures.map(({ file, problems }) => ({
      file,
      summary: [...new Set(problems.map(({ kind }) => LABELS[kind]))].join(', '),
    })),
    sections: failures.map((result, index) =>
      renderSection(result, index, hasLog ? listNextSteps(result, game, isCommitted) : [], renderImages),
    ),
  });
}

/** Returns a renderer that embeds images until one page's total reaches `MAX_INLINE_IMAGE_BYTES`. */
export function createImageRenderer(captions: Captions): ImageRenderer {
  let remainingImageBytes = MAX_INLINE_IMAGE_BYTES;
  return (images) => {
    remainingImageBytes -= countImageBytes(images);
    return remainingImageBytes >= 0
      ? renderViewer(images, captions)
      : markup`<p class="note">Its images are in this page's directory.</p>`;
  };
}

/** Formats a report as one self-contained HTML file. */
export function formatDocument({ command, title, failedFraction, totals, links, sections }: DocumentContent): string {
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash('sha256', SCRIPT, 'base64')}'`;
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Retick</title>
<style>${createTrustedMarkup(STYLE)}</style>
<header>
<p class="brand">retick ${command}</p><h1>${title}</h1>
<div class="meter" style="--failed:${failedFraction}"></div>
<p class="note">${totals}</p>
<nav aria-label="Failed logs">${links.map(renderLink)}</nav>
</header>
<main>${sections}</main>
${SCRIPT_ELEMENT}
</html>
`.source;
}

function renderLink({ file, summary }: DocumentContent['links'][number], index: number): Markup {
  return markup`<a href="#log-${index}">${escapeFileName(file)}<small>${summary}</small></a>`;
}

function renderSection(result: LogResult, index: number, steps: NextStep[], renderImages: ImageRenderer): Markup {
  const problems = result.problems.map(
    ({ kind, frame, tick, message, rows, images }) => markup`<article>
<h3><span class="kind">${LABELS[kind]}</span> ${frame} ${tick !== undefined && markup`<small>tick ${tick}</small>`}</h3>
<p class="message ${kind}">${message}</p>
<div class="evidence">${images && renderImages(images)}${rows && rows.length > 0 && renderTable(rows, kind === 'hidden-state' ? ['First play', 'Rerun'] : DEFAULT_CAPTIONS)}</div>
</article>`,
  );
  return markup`<section id="log-${index}"><h2>${escapeFileName(result.file)}</h2>${problems}
${steps.length > 0 && markup`<dl>${steps.map(renderNextStep)}</dl>`}</section>`;
}

export function renderTable(rows: readonly ChangeRow[], [beforeHeading, afterHeading]: Captions): Markup {
  const listedRows =
    rows.length > MAX_CHANGES ? [...rows.slice(0, MAX_CHANGES), `and ${rows.length - MAX_CHANGES} more`] : rows;
  const renderBody = (part: readonly ChangeRow[]): Markup => markup`<tbody>${part.map(renderTableRow)}`;
  const collapsedCount = rows.length - MAX_EXPANDED_CHANGES;
  const collapsedRows =
    collapsedCount > 0 &&
    markup`<details><summary>${formatGroupedCount(collapsedCount, 'more change')}</summary><table>${renderBody(listedRows.slice(MAX_EXPANDED_CHANGES))}</table></details>`;
  return markup`<div class="changes"><table>
<thead><tr><th>${formatGroupedCount(rows.length, 'change')}<th>${beforeHeading}<th>${afterHeading}${renderBody(listedRows.slice(0, MAX_EXPANDED_CHANGES))}</table>${collapsedRows}</div>`;
}

function renderTableRow(row: ChangeRow): Markup {
  if (typeof row === 'string') return markup`<tr><th colspan="3">${row}`;
  return markup`<tr><th>${row.probe}<td>${formatSide(row.before)}<td>${formatSide(row.after)}`;
}

function renderNextStep({ purpose, command }: NextStep): Markup {
  return markup`<dt>${purpose}<dd><code>${command}</code><button class="copy">Copy</button>`;
}
