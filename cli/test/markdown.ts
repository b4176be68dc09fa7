import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');

export interface Fence {
  language: string;
  code: string;
  /** The line of the page on which the code starts. */
  line: number;
  /** The text since the fence before. */
  lead: string;
}

export interface Page {
  path: string;
  text: string;
  /** The text outside the fences. */
  prose: string;
  fences: Fence[];
}

const FENCE = /^( *)```(\w*)\n([^]*?)^\1```$/gm;

export function readPage(path: string): Page {
  const text = readFileSync(join(ROOT, path), 'utf8').replaceAll('\r\n', '\n');
  let end = 0;
  const fences = Array.from(text.matchAll(FENCE), ({ 0: whole, 2: language, 3: code, index }) => {
    const lead = text.slice(end, index);
    end = index + whole.length;
    return { language, code, lead, line: text.slice(0, index).split('\n').length + 1 };
  });
  return { path, text, prose: text.replaceAll(FENCE, ''), fences };
}

/** The README, the pages under docs, and those of the samples and examples. */
export function readManual(): Page[] {
  const paths = globSync(['*.md', 'docs/*.md', '{fixtures,examples}/{,*/}README.md'], { cwd: ROOT });
  return paths.sort().map(readPage);
}
