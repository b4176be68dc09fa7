const LOCATION_PATTERN = /(?:https?:\/\/[^/\s]+|(?<=^|[\s(@]))(\/\S+?:\d+:\d+)/gm;
/** The link error of Chromium and Firefox, which has no stack. */
const MISSING_EXPORT_PATTERN = /requested module '(.+)' does(?: not|n't) provide an export named:? '(.+)'/;
/** V8's default of 10 frames can end inside Retick, before the author's code. */
const STACK_TRACE_LIMIT = 50;
const MAX_FRAMES = 3;

/** The response of the trace route. */
export interface MappedLocation {
  readonly text: string;
  readonly isUserCode: boolean;
}

/** Source-maps the locations in each displayed error, using the server endpoint `route`. */
export function traceErrors(route: string): void {
  Object.assign(Error, { stackTraceLimit: STACK_TRACE_LIMIT });

  async function mapLine(line: string): Promise<MappedLocation> {
    const locations = await Promise.all<MappedLocation>(
      line
        .matchAll(LOCATION_PATTERN)
        .map(async ([, location]) => (await fetch(`${route}?location=${encodeURIComponent(location)}`)).json()),
    );
    const isUserCode = locations.some((location) => location.isUserCode);
    return { text: line.replaceAll(LOCATION_PATTERN, () => locations.shift()!.text), isUserCode };
  }

  async function mapText(text: string): Promise<string> {
    const [, specifier, name] = MISSING_EXPORT_PATTERN.exec(text) ?? [];
    if (name === undefined) return (await mapLine(text)).text;
    const location = await (await fetch(`${route}-import?${new URLSearchParams({ specifier, name })}`)).text();
    return location ? `${location}: the imported module has no export named "${name}".` : text;
  }

  /** Keeps the author's frames, or the innermost ones if there are none. */
  async function mapStack(stack: string): Promise<string> {
    const frames = await Promise.all(stack.split('\n').map(mapLine));
    const userFrames = frames.filter(({ isUserCode }) => isUserCode);
    const shownFrames = (userFrames.length > 0 ? userFrames : frames).slice(0, MAX_FRAMES);
    return shownFrames.map(({ text }) => text).join('\n');
  }

  document.addEventListener('retickerror', async ({ target }) => {
    for (const part of (target as HTMLElement).querySelectorAll('p, pre'))
      part.textContent = await (part.matches('pre:last-of-type') ? mapStack : mapText)(part.textContent);
    (target as HTMLElement).querySelector('details')?.toggleAttribute('open', true);
  });
}
