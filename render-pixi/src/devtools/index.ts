// The developer tools of `retick play`. Not a public entry, and never included in a build.
export { attachDevtools } from './attach.ts';
export type { SaveResponse } from './save/log-saver.ts';
