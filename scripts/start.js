// `npm start`: plays a war game, and shows it if there is a terminal to come back to.
const view = process.stdin.isTTY && process.stdout.isTTY ? ['--view'] : [];
process.argv.splice(2, 0, 'war', 'play', ...view);
await import(new URL('../dist/cli/main.js', import.meta.url).href);

export {};
