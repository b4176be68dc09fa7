import { url as getInspectorUrl } from 'node:inspector';

/** True under `node --inspect`, `--inspect-brk` and VS Code's auto attach. */
export function isDebuggerEnabled(): boolean {
  return getInspectorUrl() !== undefined;
}
