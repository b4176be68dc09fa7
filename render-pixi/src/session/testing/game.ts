import { aim, button, component, defineGame, type GameOptions, int, prefab, singleton, stick, textLevel } from '#core';

export const Purse = singleton('purse', { coins: int(0), jumps: int(0) }, { saved: true });

const Hero = component('Hero', {
  fields: {},
  update(self, world) {
    self.object.x += world.input.axis('x');
    if (world.input.pressed('boom')) throw new Error('<b>Boom</b>');
    if (!world.input.pressed('jump')) return;
    world.get(Purse).jumps++;
    world.emit('jumped', self.object);
  },
  draw: (self, draw) => draw.rect(self.object.x - 10, self.object.y - 10, 20, 20, 0xff0000),
});

export const options: GameOptions = {
  id: 'toy',
  actions: {
    ...stick('x', 'y', { left: ['KeyA'], right: ['KeyD', 'ArrowRight'], up: ['KeyW'], down: ['KeyS'] }),
    jump: button('Space', 'KeyZ'),
    fire: button('MouseLeft'),
    boom: button('KeyB'),
    ...aim('aimX', 'aimY'),
  },
  singletons: [Purse],
  commands: {
    earn: (world, coins: number) => void (world.get(Purse).coins += coins),
    emit: (world, name: string) => world.emit(name),
  },
  view: { height: 100, background: 0x0000ff },
  levels: { room: textLevel(['.P.'], { P: prefab('player', Hero()) }) },
};

export default defineGame(options);
