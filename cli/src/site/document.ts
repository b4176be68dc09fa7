import { escapeHtml } from '../io/escape-html.ts';

/** Marks an index.html as one that a build may replace. */
export const GENERATOR = '<meta name="generator" content="Retick">';

export interface DocumentParts {
  readonly title: string;
  readonly script: string;
  /** Markup. The body must contain the element `#game`. */
  readonly head?: string;
  readonly body?: string;
}

/** The HTML of a game's page. By itself it has no inline script or style, so a strict security policy allows it. */
export function renderDocument({ title, script, head = '', body = '<main id="game"></main>' }: DocumentParts): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="color-scheme" content="dark">
${GENERATOR}
<title>${escapeHtml(title)}</title>
<script type="module" src="${escapeHtml(script)}"></script>
${head}
${body}
<noscript>This game needs JavaScript.</noscript>
</html>
`;
}

export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="#ffd166"/><path d="M23 9v14l-11-7z M8 9h3v14h-3z" fill="#161a2b"/></svg>`;

/** Browsers do not load modules from `file:` URLs, so this classic script is all that runs there. */
export const FROM_DISK_SCRIPT = `if (location.protocol === 'file:') document.getElementById('game').textContent =
  'This game needs a web server: browsers do not run it from a file. Upload this directory to any static host, or run "npx vite preview --outDir ." in it.';
`;
