export { AssertionResults, type Failure } from './assertion-results.ts';
export { checkCondition } from './check-condition.ts';
export { FixedClock } from './clock.ts';
export {
  type Condition,
  formatCondition,
  formatValue,
  isConditionTrue,
  listOutcomeConditions,
  parseCondition,
} from './condition.ts';
export { findDivergentTick, findRerunDivergence, type HashSource, type RerunOptions } from './divergence.ts';
export { formatEntry, formatHeld, formatLog } from './format-log.ts';
export { isMark, isSetting, MAX_LOG_LENGTH } from './log.ts';
export type { Directive, Entry, Log, Mark, Size } from './log.ts';
export { loadLogLevel, needsLevelFile } from './log-level.ts';
export { Mispredictor } from './misprediction.ts';
export { parseFrameName, parseLog, parseSize, stripComment } from './parse-log.ts';
export { applyDirectives, Player, type PlayerOptions } from './player.ts';
export { Recorder } from './recorder.ts';
export { parseInputLine, CompiledLog } from './compiled-log.ts';
