// The browser tests need a Chromium. Installs one if the machine has none.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findChromium } from '../testing/chromium.ts';

if (!findChromium()) {
  const canUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  const command = canUseApt ? 'apt-get update && apt-get install -y chromium' : 'npx playwright-core install chromium';
  execSync(command, { stdio: 'inherit' });
}
