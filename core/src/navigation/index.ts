export { findPath } from './find-path.ts';
export { type FlowField, flowField } from './flow-field.ts';
export type { NavigationOptions, Point } from './options.ts';
