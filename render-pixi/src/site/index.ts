// The page runtime of `retick play` and `retick build`. Not a public entry.
export { fetchPaths } from '../session/fetch-files.ts';
export { showKeys } from './key-list.ts';
export { type MappedLocation, traceErrors } from './trace-errors.ts';
export { readEmitted, type Site, startSite } from './start-site.ts';
