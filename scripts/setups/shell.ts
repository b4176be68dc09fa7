import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Runs `command` in a shell, which Windows needs for a package manager. Returns its stdout, or throws. */
export function runCommand(cwd: string, command: string): string {
  const { status, stdout, stderr } = spawnSync(command, { cwd, shell: true, encoding: 'utf8' });
  if (status !== 0) throw new Error(`"${command}" exited with ${status}:\n${stdout}\n${stderr}`);
  return stdout;
}

export function writeFiles(directory: string, files: Record<string, string | Uint8Array>): void {
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), data);
  }
}
