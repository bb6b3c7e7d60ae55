import { el } from '../../shared/dom.js';

/** A picture drawn in code, on a square of 100 × 100. Image files would not load from file://. */
export type Art = (pen: CanvasRenderingContext2D) => void;

/** An SVG path, with its fill and its outline; either can be empty. */
type Layer = readonly [path: string, fill: string, stroke?: string, width?: number];

export function layers(...list: Layer[]): Art {
  return (pen) => {
    pen.lineJoin = 'round';
    pen.lineCap = 'round';
    for (const [data, fill, stroke, width = 4] of list) {
      const path = new Path2D(data);
      if (stroke) {
        pen.strokeStyle = stroke;
        pen.lineWidth = width;
        pen.stroke(path);
      }
      if (fill) {
        pen.fillStyle = fill;
        pen.fill(path);
      }
    }
  };
}

export const SQUARE = 'M0 0H100V100H0Z';

export function circle(x: number, y: number, r: number): string {
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
}

export function star(points: number, outer: number, inner: number, y = 50): string {
  const corners = Array.from({ length: 2 * points }, (_, nth) => {
    const radius = nth % 2 === 0 ? outer : inner;
    const angle = (nth * Math.PI) / points;
    return `${50 + radius * Math.sin(angle)} ${y - radius * Math.cos(angle)}`;
  });
  return `M${corners.join('L')}Z`;
}

/** Makes each picture once, since textures are kept by the picture's identity. */
export function memo(make: (key: string) => Art): (key: string | number) => Art {
  const made = new Map<string, Art>();
  return (key) => {
    const name = String(key);
    if (made.size > 5000) made.clear();
    if (!made.has(name)) made.set(name, make(name));
    return made.get(name) as Art;
  };
}

export function lettering(text: string, colour: string, size: number, x = 50, y = 50): Art {
  return (pen) => {
    pen.font = `700 ${size}px system-ui, sans-serif`;
    pen.textAlign = 'center';
    pen.textBaseline = 'middle';
    pen.fillStyle = colour;
    pen.fillText(text, x, y + size * 0.06, 84);
  };
}

export function stack(...parts: Art[]): Art {
  return (pen) => {
    for (const part of parts) part(pen);
  };
}

/** A number on a disc, or from three digits on, on a plate that is as wide as the picture. */
export const badge = memo((text) =>
  text.length < 3
    ? stack(layers([circle(50, 50, 44), '#14181f', '#fff', 10]), lettering(text, '#fff', text.length > 1 ? 54 : 68))
    : stack(layers(['M4 26H96V74H4Z', '#14181f', '#fff', 7]), lettering(text, '#fff', 42)),
);
export const solid = memo((colour) => layers([SQUARE, colour]));
export const BURST = layers([star(9, 47, 24), '#ff7a1a', '#7a1d00', 4], [star(7, 27, 14), '#ffe45c']);

export function render(art: Art, pixels: number): HTMLCanvasElement {
  const canvas = el('canvas', { width: pixels, height: pixels });
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  pen.scale(pixels / 100, pixels / 100);
  art(pen);
  return canvas;
}

/** A canvas of a size in CSS pixels, with the screen's density. */
export function canvasOf(width: number, height: number, draw: Art): HTMLCanvasElement {
  const [across, down] = [width, height].map((length) => Math.max(1, Math.round(length * devicePixelRatio)));
  const canvas = el('canvas', { width: across, height: down });
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  pen.scale(devicePixelRatio, devicePixelRatio);
  draw(pen);
  return canvas;
}

export const fontOf = (size: number): string => `600 ${size}px system-ui, sans-serif`;

let ruler: CanvasRenderingContext2D | undefined;

export function textWidth(text: string, font: string): number {
  ruler ??= el('canvas').getContext('2d') as CanvasRenderingContext2D;
  ruler.font = font;
  return ruler.measureText(text).width;
}

export function textCanvas(text: string, size: number, colour: string): HTMLCanvasElement {
  const height = Math.ceil(1.4 * size);
  return canvasOf(Math.ceil(textWidth(text, fontOf(size))) + 1, height, (pen) => {
    Object.assign(pen, { font: fontOf(size), fillStyle: colour, textBaseline: 'middle' });
    pen.fillText(text, 0, height / 2);
  });
}

/** The same picture for a legend or a list. */
export function icon(art: Art): HTMLElement {
  return el('img', { class: 'icon', alt: '', src: render(art, 96).toDataURL() });
}

/** `extra` entries are left out of a small window. */
/** An `extra` entry is left out where there is little room. */
export type LegendEntry = readonly [art: Art, label: string, extra?: 'extra'];

export function legend(entries: readonly LegendEntry[]): HTMLElement {
  const items = entries.map(([art, label, extra]) => el('li', { class: extra ?? '' }, icon(art), label));
  return el('ul', { class: 'legend', 'aria-label': 'Legend' }, ...items);
}
