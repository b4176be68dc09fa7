import { vi } from 'vitest';

/** Source text to put into the tiny game. `update` and `draw` are hook bodies, which see `self` and `world`. */
export interface Parts {
  top?: string;
  update?: string;
  cosmetic?: string;
  draw?: string;
  painter?: string;
}

/** A game whose one object, `dot`, has the fields `count` and `value`. `top` is on line 2, and `update` on line 6. */
export function createTinyGameSource({
  top = '',
  update = '',
  cosmetic = '',
  draw = '',
  painter = '',
}: Parts = {}): string {
  return `import { button, Camera, component, defineGame, float, int, paint, prefab, sin, Sprite, textLevel } from 'retick';
${top}
const Dot = component('Dot', {
  fields: { count: int(), value: float() },
  update(self, world) {
    ${update}
    self.count++;
  },
});
const Look = component('Look', {
  cosmetic: true,
  update(self, world) { ${cosmetic} },
  draw(self, draw, world) { ${draw} },
});
const art = paint(8, 8, (ctx) => { ${painter}; ctx.fillRect(0, 0, 8, 8); });
export default defineGame({
  id: 'tiny',
  actions: { go: button('Space') },
  levels: { room: textLevel(['P'], { P: prefab('dot', Dot(), Look(), Sprite(art)) }) },
});
`;
}

export const TINY_LOG = 'retick-replay 1\ngame tiny\n60 go\nexpect dot.count = 60\n';

/** Runs a command's function in this process, and collects what it prints. */
export async function captureOutput(command: () => Promise<number>): Promise<{ status: number; stdout: string }> {
  let stdout = '';
  using _spy = vi.spyOn(process.stdout, 'write').mockImplementation((text) => Boolean((stdout += text)));
  return { status: await command(), stdout };
}
