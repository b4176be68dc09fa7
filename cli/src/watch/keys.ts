export type Command = 'run' | 'update' | 'repair' | 'quit' | 'interrupt';

const COMMANDS_BY_KEY: Readonly<Record<string, Command>> = {
  a: 'run',
  '\r': 'run',
  u: 'update',
  r: 'repair',
  q: 'quit',
  '\x03': 'interrupt',
  '\x04': 'quit',
};

export const KEY_HELP = 'Press Enter to rerun, u to update, r to repair, q to quit.';

/** While in scope, reads commands from stdin if it is a terminal. Node also resets the terminal's mode on exit. */
export function listenForKeys(onCommand: (command: Command) => void): Disposable | undefined {
  const { stdin } = process;
  if (!stdin.isTTY) return undefined;
  // A chunk of several characters is pasted text or an escape sequence, and must not trigger an update.
  const onData = (key: string): void => {
    if (Object.hasOwn(COMMANDS_BY_KEY, key)) onCommand(COMMANDS_BY_KEY[key]);
  };
  stdin.setRawMode(true).setEncoding('utf8').on('data', onData);
  return { [Symbol.dispose]: () => void stdin.off('data', onData).setRawMode(false).pause() };
}
