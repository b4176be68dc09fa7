import type { Plugin } from 'rolldown';
import { formatPath, readInput } from '../io/index.ts';

const RAW_QUERY = /\?raw$/;

/**
 * For rolldown and Vite. `./file?raw` evaluates to a file's text with LF line endings and no byte-order mark, so that
 * hashes do not depend on git's `core.autocrlf` or on the editor.
 */
export const rawTextPlugin: Plugin & { enforce: 'pre' } = {
  name: 'retick:raw-text',
  enforce: 'pre',
  load: {
    filter: { id: RAW_QUERY },
    handler(id) {
      const file = id.replace(RAW_QUERY, '');
      this.addWatchFile(file);
      const text = new TextDecoder().decode(readInput(file, formatPath(file))).replaceAll('\r\n', '\n');
      return { code: `export default ${JSON.stringify(text)};`, moduleType: 'js', map: { mappings: '' } };
    },
  },
};
