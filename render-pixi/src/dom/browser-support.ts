/** The newest built-ins that Retick uses. They set the versions in `MINIMUM_BROWSERS`. */
const REQUIRED_FEATURES = [
  'Uint8Array.fromBase64',
  'Promise.try',
  'Iterator.prototype.map',
  'Response.prototype.bytes',
];
const MINIMUM_BROWSERS = 'Chrome or Edge 140, Firefox 134 or Safari 18.4';

function hasFeature(path: string): boolean {
  const feature = path.split('.').reduce<unknown>((owner, key) => Reflect.get(Object(owner), key), globalThis);
  return feature !== undefined;
}

/** Throws an error for the player if the browser lacks a built-in that Retick uses. */
export function assertBrowserSupported(): void {
  const missingFeature = REQUIRED_FEATURES.find((path) => !hasFeature(path));
  if (missingFeature === undefined) return;
  throw new Error(`This browser is too old: it has no ${missingFeature}. Use ${MINIMUM_BROWSERS}, or a later version.`);
}
