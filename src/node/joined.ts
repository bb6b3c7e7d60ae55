/**
 * The URL of a file of the joined build: the same code in a few files, made by scripts/build.js. The command and the
 * workers run that, because loading hundreds of modules would be most of a small experiment's time.
 */
export function joined(name: 'start' | 'host' | 'worker' | 'load' | 'index' | 'wargame' | 'zombies'): string {
  return new URL(`../joined/${name}.js`, import.meta.url).href;
}
