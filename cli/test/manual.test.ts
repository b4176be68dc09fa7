import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { program } from '../src/commands/program.ts';

const manual = readFileSync(new URL('../../docs/command-line.md', import.meta.url), 'utf8');

test.each(program.commands.map((command) => [command.name(), command]))(
  'the manual lists just the options that %s has',
  (name, command) => {
    const section = manual.split(/^## /m).find((text) => text.startsWith(`${name}\n`));
    const listed = (section.match(/^\| `--[^|]*/gm) ?? []).flatMap((cell) => cell.match(/--[\w-]+/g));
    const real = command.options.map(({ long }) => long).filter((long) => long !== '--game');
    expect(listed.sort()).toEqual(real.sort());
  },
);
