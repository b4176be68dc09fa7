import type { Art, Clip } from '../art/index.ts';
import { ControllerTrait, findController, Platformer } from '../controllers/index.ts';
import { asset, bool, tunable } from '../state/index.ts';
import { component, type Self } from '../world/index.ts';
import { Sprite, squash } from './sprite.ts';

const SCALE_RANGE = { min: 0.1, max: 3 };
// A landing at this speed or more squashes fully.
const FULL_SQUASH_SPEED = 700;

/** Stretches a platformer's sprite on a jump, and squashes it on landing in proportion to the impact speed. */
export const SquashAndStretch = component('SquashAndStretch', {
  fields: {
    stretchX: tunable(0.75, SCALE_RANGE),
    stretchY: tunable(1.3, SCALE_RANGE),
    landingX: tunable(1.3, SCALE_RANGE),
    landingY: tunable(0.7, SCALE_RANGE),
  },
  cosmetic: true,
  requires: [Platformer, Sprite],
  order: 310,
  update(self) {
    const { jumped, landed, fallSpeed } = self.object.get(Platformer);
    if (jumped) squash(self.object, self.stretchX, self.stretchY);
    else if (landed) {
      const strength = Math.min(1, fallSpeed / FULL_SQUASH_SPEED);
      squash(self.object, 1 + (self.landingX - 1) * strength, 1 + (self.landingY - 1) * strength);
    }
  },
});

const artField = asset<Art | Clip>();
const animatorFields = {
  idle: artField,
  run: artField,
  jump: artField,
  fall: artField,
  slide: artField,
  dash: artField,
  climb: artField,
  flips: bool(true),
};

/** Sets the sprite's art or clip from the state of the object's Platformer or TopDown, and flips it to match its facing. */
export const Animator = component('Animator', {
  fields: animatorFields,
  cosmetic: true,
  requires: [Sprite],
  order: 290,
  start: updateAnimation,
  update: updateAnimation,
});

const FALLBACKS = {
  idle: 'idle',
  run: 'idle',
  jump: 'run',
  fall: 'jump',
  slide: 'fall',
  dash: 'run',
  climb: 'idle',
} as const;

/** The fields that every controller has: `state`, and the one that its trait's `facingField` names. */
type ControllerFields = { readonly state: keyof typeof FALLBACKS } & Readonly<Record<string, number>>;

function updateAnimation(self: Self<typeof animatorFields>): void {
  const controller = findController(self.object);
  const controllerFields = controller && (self.object.get(controller.type) as ControllerFields);
  const sprite = self.object.get(Sprite);
  let state = controllerFields?.state ?? 'idle';
  while (!self[state] && state !== 'idle') state = FALLBACKS[state];
  sprite.art = self[state] ?? sprite.art;
  const facing = controllerFields ? controllerFields[ControllerTrait.find(controller)!.facingField] : 0;
  if (self.flips && facing !== 0) sprite.flipX = facing < 0;
}
