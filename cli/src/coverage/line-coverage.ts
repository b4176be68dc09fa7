/** Whether each executable line ran, by absolute path and then by 1-based line number. */
export type LineCoverage = Map<string, Map<number, boolean>>;

/** A line is covered once any call passes a true `isCovered` for it. */
export function recordLine(coverage: LineCoverage, file: string, line: number, isCovered: boolean): void {
  const lines = coverage.getOrInsertComputed(file, () => new Map());
  lines.set(line, isCovered || lines.get(line) === true);
}

export function mergeCoverage(target: LineCoverage, source: LineCoverage): void {
  for (const [file, lines] of source) for (const [line, isCovered] of lines) recordLine(target, file, line, isCovered);
}
