import { download } from './download.ts';

const PNG_SCALE = 3;

/** What the page's style sheets may give a shape. A saved file has no style sheets, so it carries these itself. */
const PAINT = `fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap stroke-linejoin
  opacity display visibility paint-order font-family font-size font-weight font-style text-anchor dominant-baseline
  text-decoration`.split(/\s+/);

function standalone(svg: SVGSVGElement, width: number, height: number): Blob {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll<SVGElement>('*')];
  [svg, ...svg.querySelectorAll('*')].forEach((original, at) => {
    const style = getComputedStyle(original);
    for (const property of PAINT) copies[at].style.setProperty(property, style.getPropertyValue(property));
  });
  copy.setAttribute('width', String(width));
  copy.setAttribute('height', String(height));
  copy.style.background = getComputedStyle(svg.closest('.panel') ?? document.body).backgroundColor;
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

/** Saves a drawing as it looks now, in the current theme. */
export async function savePicture(svg: SVGSVGElement, title: string, format: 'svg' | 'png'): Promise<void> {
  const { width, height } = svg.getBoundingClientRect();
  const drawing = standalone(svg, width, height);
  const name = `${title.toLowerCase().replaceAll(' ', '-')}.${format}`;
  download(name, format === 'svg' ? drawing : await rasterize(drawing, width, height));
}
