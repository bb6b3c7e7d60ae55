import 'pixi.js/unsafe-eval';
import { autoDetectRenderer, CanvasSource, Container, type Renderer, Sprite, Texture, Ticker } from 'pixi.js';
import { type Art, canvasOf, render, solid, textCanvas } from './art.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Look {
  readonly alpha?: number;
  readonly rotation?: number;
  /** Stretches the picture without making a new texture. */
  readonly scale?: number;
}

/** Past this many textures they are all made anew, so that zooming and resizing cannot pile them up. */
const TEXTURE_LIMIT = 1500;

const textureOf = (resource: HTMLCanvasElement): Texture => new Texture({ source: new CanvasSource({ resource }) });

/**
 * Draws whole frames with PixiJS, in CSS pixels. Sprites come from a pool and textures from a cache,
 * so a long replay allocates no more than its busiest frame.
 */
export class Painter {
  private readonly root = new Container();
  private readonly sprites: Sprite[] = [];
  private used = 0;
  /** `devicePixelRatio` is slow to read, so it is read once a frame. */
  private density = 1;
  private readonly textures = new Map<Art, Map<number, Texture>>();
  private textureCount = 0;
  private readonly texts = new Map<string, Texture>();
  private bitmap: Texture | null = null;
  private back: { key: string; texture: Texture } | null = null;

  private constructor(private readonly renderer: Renderer) {}

  static async create(): Promise<Painter> {
    // PixiJS's housekeeping would otherwise run on every frame, even while paused.
    Ticker.system.autoStart = false;
    Ticker.system.stop();
    const renderer = await autoDetectRenderer({
      preference: ['webgl', 'canvas'],
      skipExtensionImports: true,
      backgroundAlpha: 0,
      autoDensity: true,
    });
    renderer.canvas.dataset.renderer = renderer.name;
    return new Painter(renderer);
  }

  get canvas(): HTMLCanvasElement {
    return this.renderer.canvas;
  }

  /** Runs `paint`, and shows what it painted and nothing else. */
  frame(width: number, height: number, paint: () => void): void {
    const { renderer, sprites } = this;
    const size = `${width} ${height} ${devicePixelRatio}`;
    if (this.canvas.dataset.size !== size) renderer.resize(width, height, devicePixelRatio);
    this.canvas.dataset.size = size;
    if (this.textureCount > TEXTURE_LIMIT) this.forgetTextures();
    this.used = 0;
    this.density = devicePixelRatio;
    paint();
    for (let nth = this.used; nth < sprites.length; nth++) sprites[nth].visible = false;
    renderer.render(this.root);
  }

  icon(art: Art, centre: Point, size: number, look: Look = {}): void {
    const side = size * (look.scale ?? 1);
    this.place(this.texture(art, Math.round(size * this.density)), centre, side, side, look);
  }

  rectangle(colour: string, centre: Point, width: number, height: number, look: Look = {}): void {
    this.place(this.texture(solid(colour), 4), centre, width, height, look);
  }

  /** A line with square ends, so that lines join at corners. */
  line(colour: string, from: Point, to: Point, width: number, alpha = 1): void {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const middle = { x: from.x + dx / 2, y: from.y + dy / 2 };
    this.rectangle(colour, middle, Math.hypot(dx, dy) + width, width, { alpha, rotation: Math.atan2(dy, dx) });
  }

  /** Stretches a canvas that changes from frame to frame, with hard-edged pixels. */
  pixels(canvas: HTMLCanvasElement, centre: Point, width: number, height: number): void {
    this.bitmap ??= new Texture({ source: new CanvasSource({ resource: canvas, magFilter: 'nearest' }) });
    this.bitmap.source.update();
    this.place(this.bitmap, centre, width, height, {});
  }

  /** Fills the view with a picture that is drawn again only when its `version` changes. */
  backdrop(width: number, height: number, version: string, draw: (pen: CanvasRenderingContext2D) => void): void {
    const key = `${width} ${height} ${devicePixelRatio} ${version}`;
    const old = this.back;
    if (this.back?.key !== key) this.back = { key, texture: textureOf(canvasOf(width, height, draw)) };
    this.place(this.back.texture, { x: width / 2, y: height / 2 }, width, height, {});
    if (old !== this.back) old?.texture.destroy(true);
  }

  /** A line of text, with its left end, its middle or its right end at a point. */
  text(words: string, at: Point, size: number, colour: string, align: 0 | 0.5 | 1): void {
    const key = `${size} ${devicePixelRatio} ${colour} ${words}`;
    let texture = this.texts.get(key);
    if (texture === undefined) {
      texture = textureOf(textCanvas(words, size, colour));
      this.texts.set(key, texture);
      this.textureCount++;
    }
    const [width, height] = [texture.width / devicePixelRatio, texture.height / devicePixelRatio];
    const [left, top] = [Math.round(at.x - align * width), Math.round(at.y - height / 2)];
    this.place(texture, { x: left + width / 2, y: top + height / 2 }, width, height, {});
  }

  destroy(): void {
    this.back?.texture.destroy(true);
    this.forgetTextures();
    this.bitmap?.destroy(true);
    this.root.destroy({ children: true });
    this.renderer.destroy();
  }

  private place(texture: Texture, { x, y }: Point, width: number, height: number, look: Look): void {
    this.sprites[this.used] ??= this.root.addChild(new Sprite({ anchor: 0.5 }));
    const sprite = this.sprites[this.used++];
    sprite.visible = true;
    sprite.texture = texture;
    sprite.position.set(x, y);
    sprite.setSize(width, height);
    sprite.alpha = look.alpha ?? 1;
    sprite.rotation = look.rotation ?? 0;
  }

  /** A texture with exactly the screen's pixels, which keeps it sharp at any density. */
  private texture(art: Art, pixels: number): Texture {
    const sizes = this.textures.get(art) ?? new Map<number, Texture>();
    let texture = sizes.get(pixels);
    if (texture === undefined) {
      texture = textureOf(render(art, Math.max(2, pixels)));
      this.textures.set(art, sizes.set(pixels, texture));
      this.textureCount++;
    }
    return texture;
  }

  private forgetTextures(): void {
    for (const sprite of this.sprites) sprite.texture = Texture.EMPTY;
    for (const sizes of this.textures.values()) for (const texture of sizes.values()) texture.destroy(true);
    for (const texture of this.texts.values()) texture.destroy(true);
    this.texts.clear();
    this.textures.clear();
    this.textureCount = 0;
  }
}
