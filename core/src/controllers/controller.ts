import { type Definition, defineTrait, type GameObject, type Registry } from '../world/index.ts';

/** Marks a controller. Code that serves all controllers finds them by this, so a bundle holds only those in use. */
export const ControllerTrait = defineTrait<{
  /** The field whose sign is the horizontal facing direction. */
  readonly facingField: string;
  /** Whether it sets its Body's gravity. */
  readonly hasGravity: boolean;
  applyStun(object: GameObject, ticks: number): void;
  /** For each tick on a taut rope: replaces its air control with `acceleration`, so that it keeps its momentum. */
  swing?(object: GameObject, acceleration: number): void;
}>();

/** Runs for a persistent object once it has its position in a new level. */
export const ArrivalTrait = defineTrait<(object: GameObject) => void>();

const controllersByRegistry = new WeakMap<Registry, readonly Definition[]>();

/** An object's Platformer or TopDown, found without importing either. */
export function findController(object: GameObject): Definition | undefined {
  const { registry } = object.world.objectTable;
  let controllers = controllersByRegistry.get(registry);
  if (!controllers)
    controllersByRegistry.set(registry, (controllers = registry.definitions.filter(ControllerTrait.find)));
  for (const definition of controllers) if (object.has(definition.type)) return definition;
  return undefined;
}
