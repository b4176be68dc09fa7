export { ArrivalTrait, ControllerTrait, findController } from './controller.ts';
export { knockBack } from './knock-back.ts';
export { Ladder } from './ladder.ts';
export { MovingPlatform } from './moving-platform.ts';
export { forceJump, Platformer } from './platformer.ts';
export { Respawn, respawn } from './respawn.ts';
export { Surface } from './surface.ts';
export { TopDown } from './top-down.ts';
