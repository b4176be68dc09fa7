export { cancel, play, sequence, type StepBuilder } from './sequence.ts';
