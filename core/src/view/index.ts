export { Animator, SquashAndStretch } from './animation.ts';
export { Camera, KeepInView, shake, stepCamera, getCameraTarget } from './camera.ts';
export { burst, type ParticleEffect, particles, type Spread } from './particles.ts';
export { flash, Sprite, squash } from './sprite.ts';
export { type FrameOptions, type GameView, Stage } from './stage.ts';
