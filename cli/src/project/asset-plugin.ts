import { relative, sep } from 'node:path';
import type { Plugin } from 'rolldown';

/** Matches imports that evaluate to a file's path. */
export const ASSET_PATTERN =
  /\.(?:png|jpe?g|gif|webp|avif|svg|bmp|mp3|ogg|opus|wav|flac|aac|m4a|webm|mp4|woff2?|ttf|otf|txt|tmx|tmj|tsj|tx|tj|ldtk|ldtkl|fnt|xml|csv)$|\?url$/i;

/**
 * For rolldown and Vite. `import hero from './hero.png'` evaluates to the file's path relative to `directory`, as
 * `image()` and the level readers expect. `?url` does the same for any file.
 */
export function createAssetPlugin(directory: string): Plugin & { enforce: 'pre' } {
  return {
    name: 'retick:assets',
    enforce: 'pre',
    load: {
      filter: { id: ASSET_PATTERN },
      handler(id) {
        const path = relative(directory, id.replace(/\?url$/, '')).replaceAll(sep, '/');
        return { code: `export default ${JSON.stringify(path)};`, moduleType: 'js', map: { mappings: '' } };
      },
    },
  };
}
