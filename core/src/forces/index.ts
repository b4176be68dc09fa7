export { ForceArea } from './force-area.ts';
export { Rope } from './rope.ts';
