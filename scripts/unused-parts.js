/**
 * The files of packages that our code never reaches, and that a bundler cannot tell are unused. We only ask
 * encoding-japanese which encoding a file has, and PixiJS draws with WebGL or a plain canvas, without its extensions.
 */
export const UNUSED_PARTS =
  /encoding-japanese.src.(encoding-convert|.*-table)\.js$|pixi\.js.*\b(WebGPURenderer|browserAll|webworkerAll)\.mjs$/;

/** What stands in for each of them. PixiJS's index names the renderer, so that must still be exported. */
export const EMPTY_MODULE = 'export const WebGPURenderer = null;';
