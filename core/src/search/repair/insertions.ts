import type { ActionSet, InputFrame } from '../../input/index.ts';
import { listControls, withControl } from '../common/input-generator.ts';

const DIRECTION_BUTTONS = new Set(['left', 'right', 'up', 'down']);

/**
 * The inputs that may be inserted after `previous`: first a wait, then each direction. They keep every other button as it
 * was, because a new jump or dash could get past an obstacle that the reference never had.
 */
export function listInsertableInputs(actions: ActionSet, previous: InputFrame): InputFrame[] {
  const directions = listControls(actions).filter(
    ({ kind, actionIndexes }) =>
      kind === 'stick' ||
      kind === 'axis' ||
      DIRECTION_BUTTONS.has(actions.names[actionIndexes[0] % actions.names.length]),
  );
  const wait = directions.reduce((frame, control) => withControl(frame, control), previous.slice() as InputFrame);
  return [
    wait,
    ...directions.flatMap((control) => control.settings.map((values) => withControl(wait, control, values))),
  ];
}
