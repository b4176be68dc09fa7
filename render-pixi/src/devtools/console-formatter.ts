const DESCRIPTION = Symbol.for('debug.description');
const PROPERTIES = Symbol.for('debug.properties');

/** A component's view, a game object or a list field. */
interface Inspectable {
  [DESCRIPTION](): string;
  [PROPERTIES](): object;
}

/** Markup in JsonML, which renders strings as text. */
type Markup = readonly unknown[];

const isInspectable = (value: unknown): value is Inspectable => PROPERTIES in Object(value);

function formatPreview(value: unknown): string {
  if (isInspectable(value)) return value[DESCRIPTION]();
  if (typeof value === 'string') return JSON.stringify(value);
  return typeof value === 'object' && value !== null ? '{…}' : String(value);
}

const formatter = {
  header(value: unknown): Markup | null {
    if (!isInspectable(value)) return null;
    const fields = Object.entries(value[PROPERTIES]()).map(([name, field]) => `${name}: ${formatPreview(field)}`);
    return ['span', {}, `${value[DESCRIPTION]()} {${fields.join(', ')}}`];
  },
  hasBody: (): boolean => true,
  body(value: Inspectable): Markup {
    const rows = Object.entries(value[PROPERTIES]()).map(([name, field]) => [
      'div',
      { style: 'margin-left: 1em' },
      `${name}: `,
      typeof field === 'object' && field !== null ? ['object', { object: field }] : formatPreview(field),
    ]);
    return ['div', {}, ...rows];
  },
};

/** Chromium previews only own data properties. With custom formatters enabled, this shows the fields instead. */
export function registerConsoleFormatter(): void {
  const formatters = ((globalThis as { devtoolsFormatters?: object[] }).devtoolsFormatters ??= []);
  if (!formatters.includes(formatter)) formatters.push(formatter);
}
