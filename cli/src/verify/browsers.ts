import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { writeAtomically } from '../io/index.ts';
import type { Engine } from './replay-job.ts';
import { launchEngine } from './launch.ts';
import { serialiseJob, withHost } from './shells.ts';
import { createTemporaryDirectory } from '../io/temporary.ts';

const PAGE = `<!doctype html><meta charset="utf-8"><script>
const post = (body) => fetch('result', { method: 'POST', body });
const fail = (error) => post(JSON.stringify({ error: String(error) }));
addEventListener('error', (event) => fail(event.message));
addEventListener('unhandledrejection', (event) => fail(event.reason));
</script><script type="module" src="runner.js"></script>`;

/** With DNS and proxies disabled, the browser's background services cannot reach the network. */
const FIREFOX_PREFERENCES = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'browser.aboutwelcome.enabled': false,
  // A long log is one long script.
  'dom.max_script_run_time': 0,
};

/** Prepares an empty `profile` directory, and returns the arguments that precede the URL. */
type GetBrowserArguments = (profile: string) => string[];

export const getChromiumArguments: GetBrowserArguments = (profile) => [
  '--headless',
  `--user-data-dir=${profile}`,
  '--no-first-run',
  '--disable-gpu',
  '--disable-quic',
  '--disable-sync',
  '--disable-background-networking',
  '--disable-component-update',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--password-store=basic',
  '--use-mock-keychain',
  // Chromium's sandbox does not start as root.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

export const getFirefoxArguments: GetBrowserArguments = (profile) => {
  const lines = Object.entries(FIREFOX_PREFERENCES).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeAtomically(join(profile, 'user.js'), lines.join(''));
  return ['--headless', '--no-remote', '--profile', profile];
};

/** Opens a page on 127.0.0.1 that runs the job and posts the result back, so no browser driver is needed. */
export function createBrowserRunner(program: string, getArguments: GetBrowserArguments): Engine['run'] {
  return async (script, job, timeoutMs) => {
    // Other pages and users on this machine can reach the port, but cannot guess the path.
    const root = `/${crypto.randomUUID()}/`;
    const postedResult = Promise.withResolvers<string>();
    const files = new Map([
      [root, ['text/html', PAGE]],
      [`${root}runner.js`, ['text/javascript', withHost(script, serialiseJob(job), 'post')]],
    ]);
    const server = createServer((request, response) => {
      if (request.url === `${root}result`) return void text(request).then(postedResult.resolve, () => {});
      const [type, body] = files.get(request.url!) ?? [];
      response.writeHead(body ? 200 : 404, { 'content-type': `${type ?? 'text/plain'}; charset=utf-8` }).end(body);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    try {
      using profile = createTemporaryDirectory();
      const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${root}`;
      const args = [...getArguments(profile.path), url];
      return await launchEngine(program, args, {
        timeoutMs,
        directory: profile.path,
        postedResult: postedResult.promise,
      });
    } finally {
      server.close().closeAllConnections();
    }
  };
}
