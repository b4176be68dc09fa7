export { enterModule, guard, installGuard, leaveModule, runUnguarded } from './guard.ts';
