export type { Budget, SearchOptions, SearchProgress } from './common/budget.ts';
export { toCondition } from './common/logs.ts';
export { type Reach, REACH_SQUARE } from './common/reach.ts';
export { solve, type SolveOptions, type SolveResult } from './explore/solve.ts';
export { explore, type ExploreOptions, type ExploreResult, MAX_FAILURES } from './explore/explore.ts';
export { type FailingLog, shrink, type ShrinkOptions, type ShrinkResult } from './minimise/shrink.ts';
export { repair, type RepairOptions, type RepairResult, startRepair } from './repair/repair.ts';
