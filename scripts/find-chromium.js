import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));

export const CHROMIUM = [
  process.env.CHROMIUM ?? '',
  ...onPath,
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
].find(existsSync);
