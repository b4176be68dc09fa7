import { basename, extname, join } from 'node:path';
import { lockDirectory } from '../io/index.ts';
import { hasFailed, type Images, type LogResult } from './result.ts';
import { formatPage, type PageContext } from './page.ts';
import { clearReport, ReportDirectory } from './report-directory.ts';

export interface WrittenReport {
  /** The path of the HTML file. */
  readonly page: string;
  readonly imagePaths: ReadonlyMap<Images, Readonly<Record<string, string>>>;
}

export const DEFAULT_REPORT = 'retick-report';

/** Replaces the report in the directory `path`. If nothing failed, it only removes the stale report. */
export function writeReport(
  path: string,
  results: readonly LogResult[],
  context: PageContext,
): WrittenReport | undefined {
  if (!results.some(hasFailed)) return void clearReport(path);
  // Concurrent runs would mix their files, and leave some that no manifest lists.
  using _lock = lockDirectory(path);
  const directory = new ReportDirectory(path);
  const imagePaths = new Map<Images, Record<string, string>>();
  for (const { file, problems } of results) {
    for (const { frame, images } of problems) {
      if (!images) continue;
      const title = `${basename(file, extname(file))} ${frame}`;
      const paths = (['expected', 'actual', 'diff'] as const).flatMap((role) =>
        images[role] ? [[role, join(path, directory.add(title, `.${role}.png`, images[role]))]] : [],
      );
      imagePaths.set(images, Object.fromEntries(paths));
    }
  }
  const page = join(path, directory.add('index', '.html', formatPage(results, context)));
  directory.write();
  return { page, imagePaths };
}
