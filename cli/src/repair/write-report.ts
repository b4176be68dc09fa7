import { basename, extname, join } from 'node:path';
import { lockDirectory } from '../io/index.ts';
import { type Markup, markup } from '../report/markup.ts';
import { createImageRenderer, formatDocument, type ImageRenderer, LABELS, renderTable } from '../report/page.ts';
import { clearReport, ReportDirectory } from '../report/report-directory.ts';
import { formatGroupedCount, type Problem } from '../report/result.ts';
import { escapeFileName } from '../report/terminal.ts';
import {
  countOutcomes,
  formatBlockage,
  formatIncidentChange,
  formatOutcomeTotals,
  listCaveatLines,
  summariseEdits,
} from './format-outcome.ts';
import type { RepairOutcome } from './result.ts';

export interface RepairReport {
  /** The path of the HTML file. */
  readonly page: string;
  /** The path of each PNG file, keyed by its contents. */
  readonly imagePaths: ReadonlyMap<Uint8Array, string>;
}

const CAPTIONS = ['Before', 'After'] as const;

/** Replaces the report in the directory `path`. If every log already passed, it only removes the stale report. */
export function writeRepairReport(path: string, outcomes: readonly RepairOutcome[]): RepairReport | undefined {
  if (outcomes.every(({ status }) => status === 'passed')) return void clearReport(path);
  using _lock = lockDirectory(path);
  const directory = new ReportDirectory(path);
  const imagePaths = new Map<Uint8Array, string>();
  const addImage = (title: string, extension: string, png: Uint8Array | undefined): void =>
    void (png && imagePaths.set(png, join(path, directory.add(title, extension, png))));
  for (const { file, map, frames = [] } of outcomes) {
    const stem = basename(file, extname(file));
    addImage(stem, '.paths.png', map);
    for (const { frame, images } of frames) {
      addImage(`${stem} ${frame}`, '.before.png', images?.expected);
      addImage(`${stem} ${frame}`, '.after.png', images?.actual);
    }
  }
  const page = join(path, directory.add('index', '.html', formatRepairPage(outcomes)));
  directory.write();
  return { page, imagePaths };
}

function formatRepairPage(outcomes: readonly RepairOutcome[]): string {
  const { failed, repaired, refreshed } = countOutcomes(outcomes);
  const renderImages = createImageRenderer(CAPTIONS);
  const listed = outcomes.filter(({ status }) => status !== 'passed');
  return formatDocument({
    command: 'repair',
    title: `${repaired + refreshed} of ${formatGroupedCount(listed.length, 'failing log')} rewritten`,
    failedFraction: failed / outcomes.length,
    totals: formatOutcomeTotals(outcomes),
    links: listed.map(({ file, status }) => ({ file, summary: status })),
    sections: listed.map((outcome, index) => renderSection(outcome, index, renderImages)),
  });
}

function renderSection(outcome: RepairOutcome, index: number, renderImages: ImageRenderer): Markup {
  const { file, reference, blocked, map, problems = [], frames = [] } = outcome;
  const renderProblem = ({ kind, message }: Problem): Markup =>
    markup`<article><h3><span class="kind">${LABELS[kind]}</span></h3><p class="message ${kind}">${message}</p></article>`;
  const renderFrame = ({ frame, tick, images, rows = [] }: Problem): Markup => markup`<article>
<h3><span class="kind success">Frame</span> ${frame} <small>tick ${tick}</small></h3>
<div class="evidence">${images && renderImages(images)}${rows.length > 0 && renderTable(rows, CAPTIONS)}</div></article>`;
  const blockage =
    blocked &&
    markup`<article><h3><span class="kind">Blocked</span> <small>against ${reference}</small></h3>
<p class="message">${formatBlockage(file, blocked)}</p>
<div class="evidence map">${map && renderImages({ actual: map })}</div></article>`;
  const caveats = listCaveatLines(outcome).map((line) => markup`<article><p class="message">${line}</p></article>`);
  return markup`<section id="log-${index}"><h2>${escapeFileName(file)}</h2>
${outcome.ticks && renderEdits(outcome)}${blockage}${problems.map(renderProblem)}${caveats}${frames.map(renderFrame)}</section>`;
}

function renderEdits(outcome: RepairOutcome): Markup {
  const { reference, edits = [], changes = [] } = outcome;
  const rows = edits.map(({ line, before, after }) => ({ probe: `line ${line}`, before, after }));
  const incidents = changes.map(formatIncidentChange).join('\n');
  return markup`<article><h3><span class="kind success">Input</span> ${summariseEdits(outcome)} <small>against ${reference}</small></h3>
<p class="message">${incidents || 'No event, contact or destroyed object was gained or lost.'}</p>
<div class="evidence">${rows.length > 0 && renderTable(rows, CAPTIONS)}</div></article>`;
}
