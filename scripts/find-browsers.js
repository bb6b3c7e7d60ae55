import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** @param {string[]} names */
const onPath = (...names) =>
  (process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));

export const CHROMIUM = [
  process.env.CHROMIUM ?? '',
  ...onPath('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'),
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
].find(existsSync);

export const FIREFOX = [process.env.FIREFOX ?? '', ...onPath('firefox-esr', 'firefox')].find(existsSync);
