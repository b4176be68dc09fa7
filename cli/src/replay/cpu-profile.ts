import { type Profiler, Session } from 'node:inspector/promises';
import { SourceMap, type SourceMapping } from 'node:module';
import { writeAtomically } from '../io/index.ts';
import { findSourceMap } from '../project/index.ts';

const SAMPLING_INTERVAL_MICROSECONDS = 250;
const LAST_COLUMN = 2 ** 30;

/** Starts V8's sampling profiler. `writeProfile` stops it and writes to `path`, with game frames source-mapped. */
export async function startCpuProfile(path: string): Promise<{ writeProfile(): Promise<void> }> {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.setSamplingInterval', { interval: SAMPLING_INTERVAL_MICROSECONDS });
  await session.post('Profiler.start');
  return {
    async writeProfile() {
      const { profile } = await session.post('Profiler.stop');
      session.disconnect();
      for (const [url, nodes] of Map.groupBy(profile.nodes, (node) => node.callFrame.url)) {
        const payload = findSourceMap(url);
        if (!payload) continue;
        const sourceMap = new SourceMap(payload);
        for (const node of nodes) mapNode(node, sourceMap);
      }
      writeAtomically(path, JSON.stringify(profile));
    },
  };
}

/** Code that the bundler added has no mapping of its own, and would resolve to an earlier line's. */
function findMapping(sourceMap: SourceMap, line: number, column: number): SourceMapping | undefined {
  const entry = sourceMap.findEntry(line, column);
  return 'originalSource' in entry && entry.generatedLine === line ? entry : undefined;
}

function mapNode(node: Profiler.ProfileNode, sourceMap: SourceMap): void {
  const { callFrame } = node;
  const mapping = findMapping(sourceMap, callFrame.lineNumber, callFrame.columnNumber);
  if (!mapping) return;
  const { originalSource: url, originalLine: lineNumber, originalColumn: columnNumber } = mapping;
  node.callFrame = { ...callFrame, url, lineNumber, columnNumber };
  // Unlike those of call frames, these line numbers are 1-based.
  node.positionTicks = node.positionTicks?.flatMap(({ line, ticks }) => {
    const lineMapping = findMapping(sourceMap, line - 1, LAST_COLUMN);
    return lineMapping?.originalSource === url ? { line: lineMapping.originalLine + 1, ticks } : [];
  });
}
