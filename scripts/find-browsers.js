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

/** The same engine without the browser around it, in which the tests take half the time. */
export const LIGHT_CHROMIUM =
  [process.env.CHROMIUM ?? '', ...onPath('chromium-headless-shell', 'chrome-headless-shell')].find(existsSync) ??
  CHROMIUM;

export const FIREFOX = [process.env.FIREFOX ?? '', ...onPath('firefox-esr', 'firefox')].find(existsSync);
