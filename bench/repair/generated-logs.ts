// Logs of kinds that the samples lack: a long one, and one whose stick and pointer move on every tick.
import type { Game, Log, NamedInput, Simulation } from '../../core/src/index.ts';
import { retick } from '../samples.ts';
import { type GameEdit, loadLog, loadVariant } from './variant.ts';

export interface GeneratedCase {
  readonly description: string;
  readonly reference: Game;
  readonly game: Game;
  readonly log: Log;
}

const LOOKAHEAD_TICKS = 12;

/** Plays `tickCount` ticks of `getInput` and expects the final values of the game's outcomes. */
function recordLog(game: Game, header: string, tickCount: number, getInput: (world: Simulation) => NamedInput): Log {
  const lines = ['retick-replay 1', header];
  const { world } = new retick.Player(game, retick.parseLog(lines.join('\n')));
  while (world.tick < tickCount) {
    const input = getInput(world);
    world.step(input);
    const held = Object.entries(input).flatMap(([name, value]) => (value ? `${name}=${+value}` : []));
    lines.push(`1 ${held.join(' ') || '-'}`);
  }
  lines.push(...game.options.outcomes!.map((probe) => `expect ${probe} = ${world.probe(probe)}`));
  return retick.parseLog(lines.join('\n'));
}

/** The bot of `ledges`, for ten times the length of `lap`. */
export async function createLongCase(): Promise<GeneratedCase> {
  const reference = await loadVariant('ledges');
  const log = recordLog(reference, 'game ledges', 7690, reference.options.attract!.bot!);
  const game = await loadVariant('ledges', { tuning: { 'player.maxRun': 0.96 * 260 } });
  return { description: 'ledges, 7,690 ticks, maxRun -4%', reference, game, log };
}

/** The first 1,500 ticks of `escape`, steered with an analogue stick while a pointer circles. */
export async function createAnalogueCase(): Promise<GeneratedCase> {
  const original = await loadVariant('salvage');
  const guide = new retick.Player(original, await loadLog('salvage/escape'));
  const route = [];
  while (guide.step()) {
    const { x, y } = guide.world.find('player')!;
    route.push({ x, y, dash: guide.world.input.held('dash'), interact: guide.world.input.held('interact') });
  }
  const edit: GameEdit = { options: { actions: { ...original.options.actions, ...retick.aim('aimX', 'aimY') } } };
  const reference = await loadVariant('salvage', edit);
  const log = recordLog(reference, 'game salvage\nseed 6', 1500, (world) => {
    const { dash, interact } = route[world.tick];
    const [target, pilot] = [route[world.tick + LOOKAHEAD_TICKS], world.find('player')!];
    const scale = Math.max(20, Math.hypot(target.x - pilot.x, target.y - pilot.y));
    const [x, y] = [target.x - pilot.x, target.y - pilot.y].map((offset) => +(offset / scale).toFixed(2));
    const [aimX, aimY] = [Math.cos, Math.sin].map((wave) => Math.round(200 * wave(world.tick / 40)));
    return { x, y, dash, interact, aimX, aimY };
  });
  const game = await loadVariant('salvage', { ...edit, tuning: { 'player.maxSpeed': 0.95 * 210 } });
  return { description: 'salvage, stick and pointer, maxSpeed -5%', reference, game, log };
}
