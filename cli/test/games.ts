/** The source of a game whose player moves 1 px a tick while `right` is held. `extra` goes on line 2, `hooks` on line 5. */
export function createGameSource({
  extra = '',
  hooks = '',
  speed = '1',
  art = 'box',
  level = "['P..', '###']",
} = {}): string {
  return `import { button, component, defineGame, image, int, paint, prefab, singleton, Sprite, textLevel } from 'retick';
${extra}
const box = paint(20, 20, (ctx) => { ctx.fillStyle = '#ff0000'; ctx.fillRect(0, 0, 20, 20); });
const Walk = component('Walk', { update(self, world) { if (world.input.held('right')) self.object.x += ${speed}; } });
const Extra = component('Extra', { ${hooks} });
export default defineGame({
  id: 'tiny',
  actions: { right: button() },
  singletons: [singleton('score', { coins: int(3) })],
  outcomes: ['score.coins'],
  view: { height: 100 },
  levels: { first: textLevel(${level}, { '#': 'solid', P: prefab('player', Walk(), Extra(), Sprite(${art})) }) },
});
`;
}

/** Where that game's player starts: the middle of the first 40 px cell. */
export const START_X = 20;

export const createLogText = (...lines: string[]): string => ['retick-replay 1', 'game tiny', ...lines, ''].join('\n');

/** A project's files: that game, and `files`. */
export function createProjectFiles(
  files: Record<string, string | Uint8Array> = {},
): Record<string, string | Uint8Array> {
  return {
    'package.json': '{ "retick": "game.ts" }',
    'game.ts': createGameSource(),
    'a.replay': createLogText('10 right'),
    ...files,
  };
}
