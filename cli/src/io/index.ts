export { formatCount } from './format-count.ts';
export { lockDirectory, removeEmptyDirectory } from './directory-lock.ts';
export { describeError, GameCodeError } from './errors.ts';
export { describeFileError, formatPath, createFileError, readInput } from './files.ts';
export {
  exitOnInterrupt,
  Interrupt,
  INTERRUPTED,
  runGameModule,
  printInterruptMessage,
  runInterruptible,
} from './interrupt.ts';
export { print } from './output.ts';
export { isInside, isReservedFileName, isSamePath, resolveRealPath } from './paths.ts';
export { retryWhileLocked } from './retry.ts';
export { Progress } from './progress.ts';
export { listUserFrames } from './source-frames.ts';
export { writeAtomically } from './write.ts';
