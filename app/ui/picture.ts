import { download } from './download.ts';
import { snapshot } from './snapshot.ts';

const PNG_SCALE = 3;

/** What the page's style sheets may give a shape. A saved file has no style sheets, so it carries these itself. */
const PAINT = `fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap stroke-linejoin
  opacity display visibility paint-order font-family font-size font-weight font-style text-anchor dominant-baseline
  text-decoration`.split(/\s+/);

function painted(svg: SVGSVGElement): SVGSVGElement {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll<SVGElement>('*')];
  [svg, ...svg.querySelectorAll('*')].forEach((original, at) => {
    const style = getComputedStyle(original);
    for (const property of PAINT) copies[at].style.setProperty(property, style.getPropertyValue(property));
  });
  return copy;
}

function standalone(source: Element, width: number, height: number): Blob {
  const copy = source instanceof SVGSVGElement ? painted(source) : snapshot(source);
  copy.setAttribute('width', String(width));
  copy.setAttribute('height', String(height));
  copy.style.background = getComputedStyle(source.closest('.panel') ?? document.body).backgroundColor;
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: 'image/svg+xml' });
}

async function rasterize(svg: Blob, width: number, height: number): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode();
  const canvas = new OffscreenCanvas(width * PNG_SCALE, height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/** Saves a drawing, or a part of the page, as it looks now, in the current theme. */
export async function savePicture(source: Element, title: string, format: 'svg' | 'png'): Promise<void> {
  const { width, height } = source.getBoundingClientRect();
  const drawing = standalone(source, width, height);
  const name = `${title.toLowerCase().replaceAll(' ', '-')}.${format}`;
  download(name, format === 'svg' ? drawing : await rasterize(drawing, width, height));
}
