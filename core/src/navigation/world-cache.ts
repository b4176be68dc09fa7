import { rejectArgument } from '../state/index.ts';
import { defineResource, World } from '../world/index.ts';

/**
 * Returns the getter of a per-world value that is created on first use and is in no snapshot. The getter's `caller`
 * names the public function in errors.
 */
// @__NO_SIDE_EFFECTS__
export function defineWorldCache<Value>(
  name: string,
  create: (world: World) => Value,
): (caller: string, world: World) => Value {
  const type = defineResource(name, () => ({ tables: [], value: undefined as Value | undefined }));
  return (caller, world) => {
    if (!(world instanceof World)) rejectArgument(caller, 'world', 'a world', world);
    return (world.getResource(type).value ??= create(world));
  };
}
