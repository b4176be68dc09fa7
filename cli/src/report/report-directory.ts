import { hash } from 'node:crypto';
import { existsSync, lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  createFileError,
  lockDirectory,
  readInput,
  removeEmptyDirectory,
  writeAtomically,
  isSamePath,
} from '../io/index.ts';

/** Lists the digest and name of each file that a report wrote. */
const MANIFEST = '.retick-files';

const computeDigest = (data: Uint8Array | string): string => hash('sha256', data);
const isRegularFile = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isFile() === true;

/** Converts `title` to a file name that is valid on every system and in every artifact store. */
export function toSafeFileName(title: string): string {
  const words = title.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().match(/\w+/g) ?? ['frame'];
  return words.join('-').slice(-120).replace(/^-/, '');
}

/** Removes the previous report from `directory`: only the files that it wrote and that are unmodified. */
export function clearReport(directory: string): void {
  if (!existsSync(join(directory, MANIFEST))) return;
  {
    using _lock = lockDirectory(directory);
    removeReportFiles(directory);
  }
  if (!isSamePath(directory, process.cwd())) removeEmptyDirectory(directory);
}

/** The caller holds the directory's lock. */
function removeReportFiles(directory: string): void {
  const manifest = join(directory, MANIFEST);
  if (!existsSync(manifest)) return;
  const manifestText = Buffer.from(readInput(manifest)).toString();
  for (const [, digest, name] of manifestText.matchAll(/^([\da-f]{64}) (\w[\w.-]*)$/gm)) {
    const path = join(directory, name);
    if (isRegularFile(path) && computeDigest(readInput(path)) === digest) rmSync(path);
  }
  rmSync(manifest);
}

/** Collects a report's files. The directory may contain user files, so an existing name is never overwritten. */
export class ReportDirectory {
  readonly #directory: string;
  readonly #files = new Map<string, Uint8Array | string>();

  /** The caller holds the directory's lock until `write` returns. */
  constructor(directory: string) {
    this.#directory = directory;
    removeReportFiles(directory);
  }

  /** Returns the name that the file will have. */
  add(title: string, extension: string, data: Uint8Array | string): string {
    const stem = toSafeFileName(title);
    let name = stem + extension;
    for (let count = 2; this.#isTaken(name); count++) name = `${stem}-${count}${extension}`;
    this.#files.set(name, data);
    return name;
  }

  #isTaken(name: string): boolean {
    try {
      return this.#files.has(name) || lstatSync(join(this.#directory, name), { throwIfNoEntry: false }) !== undefined;
    } catch (error) {
      throw createFileError(error, 'written', this.#directory);
    }
  }

  /** Writes the manifest first, so that the next run clears even an interrupted report. */
  write(): void {
    const manifest = join(this.#directory, MANIFEST);
    // It could be a dangling symbolic link.
    rmSync(manifest, { force: true });
    writeAtomically(manifest, [...this.#files].map(([name, data]) => `${computeDigest(data)} ${name}\n`).join(''));
    for (const [name, data] of this.#files) writeAtomically(join(this.#directory, name), data);
  }
}
