import { afterEach, expect, test, vi } from 'vitest';
import { tiledLevel } from '#core/readers';
import { fetchFiles, fetchPaths } from './fetch-files.ts';

afterEach(() => void vi.unstubAllGlobals());

async function getRequestedUrl(createReader, path) {
  vi.stubGlobal('fetch', async (url) => new Response(url));
  return new TextDecoder().decode(await createReader((encodedPath) => `/game/${encodedPath}`)(path));
}

test.each(['data:image/png;base64,a+b/', '/assets/h%C3%A9ros-1f.png', 'https://cdn.example/a.png?v=2', 'blob:a'])(
  'the URL %s is fetched as it is',
  async (url) => expect(await getRequestedUrl(fetchFiles, url)).toBe(url),
);

test('a path is encoded and located', async () => {
  expect(await getRequestedUrl(fetchFiles, 'art/100% #1.png')).toBe('/game/art/100%25%20%231.png');
  expect(await getRequestedUrl(fetchPaths, '/art/a.png')).toBe('/game//art/a.png');
});

test("a server's fallback page is reported as a missing file", async () => {
  vi.stubGlobal('fetch', async () => new Response('<!doctype html>', { headers: { 'content-type': 'text/html' } }));
  await expect(fetchFiles((path) => path)('room.txt')).rejects.toThrow(/^room\.txt: .*probably missing/);
});

test('an inlined map that refers to another file fails with the cause', async () => {
  const map = `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="tiles.tsx"/></map>`;
  const source = tiledLevel(`data:application/octet-stream;base64,${btoa(map)}`, {});
  await expect(source.load(fetchFiles((path) => path))).rejects.toThrow('data URL cannot refer to tiles.tsx');
});
