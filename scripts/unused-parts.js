/** The files of PixiJS that our code never reaches, since it draws with WebGL or a plain canvas, without its extensions. */
export const UNUSED_PARTS = /pixi\.js.*\b(WebGPURenderer|browserAll|webworkerAll)\.mjs$/;

/** What stands in for each of them. PixiJS's index names the renderer, so that must still be exported. */
export const EMPTY_MODULE = 'export const WebGPURenderer = null;';
