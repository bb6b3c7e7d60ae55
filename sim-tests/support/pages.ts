import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { openPage } from './browser.js';

/** Runs a command with --export, and gives the address of its page. */
export function exported(space, command: string) {
  const { status, stderr } = space.run(`${command} --export page.html`);
  expect(status, stderr).toBe(0);
  return pathToFileURL(space.path('page.html')).href;
}

/** The app or the studio, with the ways in which a person uses both. */
export async function openTool(url: string, options = {}) {
  const tab = await openPage(url, options);
  const { page, reads } = tab;
  // A game has a Play of its own, further down.
  const press = (name: string) => page.getByRole('button', { name, exact: true }).first().click();
  await page.locator('h1').waitFor();
  return {
    ...tab,
    press,
    fill: (label: string, value) => page.getByLabel(label, { exact: true }).fill(String(value)),
    /** Presses a button, and waits for what the page then says. */
    async pressUntil(name: string, status: RegExp) {
      await press(name);
      await reads(':is(.results, .studio > header) > [role=status]', status);
    },
    async downloaded(name: string) {
      const [download] = await Promise.all([page.waitForEvent('download'), press(name)]);
      return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
    },
    async choose(name: string, file: string, text: string | Uint8Array) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(name)]);
      await chooser.setFiles({ name: file, mimeType: 'text/plain', buffer: Buffer.from(text) });
    },
    /** Presses Tab until the focus is on the control with that text or label. */
    async tabTo(name: string) {
      const focused = () =>
        page.evaluate(() => {
          const { ariaLabel, labels, title, textContent } = document.activeElement;
          return ariaLabel ?? labels?.[0]?.textContent.trim() ?? (textContent || title);
        });
      for (let presses = 0; (await focused()) !== name; presses++) {
        expect(presses, `Tab never reached ${name}`).toBeLessThan(80);
        await page.keyboard.press('Tab');
      }
    },
  };
}
