import type { Art, Clip } from '../art/index.ts';
import { DT } from '../math/index.ts';
import { rejectArgument } from '../state/index.ts';
import {
  component,
  type ComponentType,
  type GameObject,
  type InitialValues,
  type Part,
  type Self,
} from '../world/index.ts';
import { BatchDrawTrait } from './batch-draw.ts';
import { drawSprites, updateSprites } from './sprite-batch.ts';
import { spriteFields as fields } from './sprite-fields.ts';

const SpriteComponent = component('Sprite', {
  fields,
  cosmetic: true,
  order: 300,
  mirror: (self, flipped) => (self.flipX = flipped),
  batchUpdate: updateSprites,
  traits: [/* @__PURE__ */ BatchDrawTrait.implement(drawSprites)],
});

interface SpriteType extends ComponentType<Self<typeof fields>> {
  (art?: Art | Clip, values?: InitialValues<typeof fields>): Part;
  (values: InitialValues<typeof fields>): Part;
}

function createSpritePart(
  first?: Art | Clip | InitialValues<typeof fields>,
  values?: InitialValues<typeof fields>,
): Part {
  if (first !== undefined && (typeof first !== 'object' || first === null))
    rejectArgument('Sprite', 'art', 'art or a clip, such as the result of image(path)', first);
  return SpriteComponent(first === undefined || 'assets' in first ? { art: first, ...values } : first);
}

/** Draws art or plays a clip at the object's position: `Sprite(hero, { order: 2 })`. It is cosmetic. */
export const Sprite: SpriteType = /* @__PURE__ */ Object.assign(createSpritePart, {
  definition: SpriteComponent.definition,
});

function findSprite(method: string, object: GameObject): Self<typeof fields> | undefined {
  if (!object?.maybe) rejectArgument(method, 'object', 'a game object', object);
  return object.maybe(Sprite);
}

/** Scales an object's sprite immediately. The scale then decays to 1. */
export function squash(object: GameObject, scaleX: number, scaleY: number): void {
  const sprite = findSprite('squash', object);
  if (!sprite) return;
  sprite.squashX = scaleX - 1;
  sprite.squashY = scaleY - 1;
}

/** Sets an object's sprite to white, which fades out over `seconds`. */
export function flash(object: GameObject, seconds = 0.15): void {
  const sprite = findSprite('flash', object);
  if (!sprite || seconds <= 0) return;
  sprite.flash = 1;
  sprite.flashFade = DT / seconds;
}
