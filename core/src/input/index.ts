export { ActionSet, aim, axis, button, MAX_AIM, stick } from './actions.ts';
export type { Action, InputFrame, NamedInput } from './actions.ts';
export { AttractSwitch } from './attract.ts';
export { checkBinding, isBinding, MOUSE_BUTTONS, PAD_BUTTONS, PAD_STICKS, parsePlayerPrefix } from './bindings.ts';
export type { Binding } from './bindings.ts';
export { Input } from './input.ts';
export { InputLatch } from './latch.ts';
