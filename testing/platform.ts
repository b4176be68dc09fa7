// What a test may need that Windows lacks. A link to a directory needs nothing: create it as a 'junction'.
import { mkdtempDisposableSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Whether there are signals that a child can catch, `sh`, and scripts that run by their `#!` line. */
export const IS_POSIX = process.platform !== 'win32';

/** Windows allows a symbolic link to a file only in Developer Mode, or to an administrator. */
export const CAN_LINK_FILES = IS_POSIX || tryLinkFile();

function tryLinkFile(): boolean {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'retick-link-'));
  try {
    symlinkSync(import.meta.filename, join(directory.path, 'link'));
    return true;
  } catch {
    return false;
  }
}
