import { escapeHtml } from '../io/escape-html.ts';
import { escapeControlCharacters } from './terminal.ts';

/** Text that is already HTML or XML. Only `markup` and `createTrustedMarkup` make it. */
export interface Markup {
  readonly source: string;
}

type Content = Markup | string | number | false | undefined | readonly Content[];

function renderContent(content: Content): string {
  if (content === false || content === undefined) return '';
  if (typeof content !== 'object') return escapeHtml(escapeControlCharacters(String(content)));
  return 'source' in content ? content.source : content.map(renderContent).join('');
}

/** Template tag that escapes every interpolated string, for element content or a double-quoted attribute. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return createTrustedMarkup(String.raw({ raw: parts }, ...contents.map(renderContent)));
}

/** For Retick's own constants, and never for anything from a log, a game or a path. */
export function createTrustedMarkup(source: string): Markup {
  return { source };
}
