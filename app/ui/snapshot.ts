const SVG = 'http://www.w3.org/2000/svg';
const NOTHING = 'rgba(0, 0, 0, 0)';
const SIDES = ['top', 'right', 'bottom', 'left'] as const;

type Attributes = Readonly<Record<string, string | number>>;

function add(parent: Element, tag: string, attributes: Attributes): Element {
  const child = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, String(value));
  return child;
}

function area({ x, y, width, height }: DOMRect): Attributes {
  return { x, y, width, height };
}

function drawBox(into: Element, box: DOMRect, style: CSSStyleDeclaration): void {
  const rx = Math.min(Number.parseFloat(style.borderTopLeftRadius), box.width / 2, box.height / 2);
  if (style.backgroundColor !== NOTHING)
    add(into, 'rect', { ...area(box), rx, fill: style.backgroundColor, opacity: style.opacity });
  const bordered = SIDES.filter((side) => style.getPropertyValue(`border-${side}-width`) !== '0px');
  if (bordered.length === SIDES.length) {
    add(into, 'rect', { ...area(box), rx, fill: 'none', stroke: style.borderTopColor });
    return;
  }
  const { top, right, bottom, left } = box;
  const paths = {
    top: `M${left},${top}H${right}`,
    right: `M${right},${top}V${bottom}`,
    bottom: `M${left},${bottom - 0.5}H${right}`,
    left: `M${left},${top}V${bottom}`,
  };
  for (const side of bordered)
    add(into, 'path', { d: paths[side], stroke: style.getPropertyValue(`border-${side}-color`) });
}

/** Each line is held to the width that it has on the page, since whoever opens the file may lack the page's fonts. */
function drawText(into: Element, node: Text, style: CSSStyleDeclaration): void {
  const range = document.createRange();
  const lines = new Map<number, { start: number; end: number }>();
  for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const { top } = range.getBoundingClientRect();
    lines.set(top, { start: lines.get(top)?.start ?? index, end: index + word.length });
  }
  for (const { start, end } of lines.values()) {
    range.setStart(node, start);
    range.setEnd(node, end);
    const { x, y, width, height } = range.getBoundingClientRect();
    const text = add(into, 'text', {
      x,
      y: y + height / 2,
      textLength: width,
      lengthAdjust: 'spacingAndGlyphs',
      fill: style.color,
      'dominant-baseline': 'central',
      'font-family': style.fontFamily,
      'font-size': style.fontSize,
      'font-weight': style.fontWeight,
      'text-decoration': style.textDecorationLine,
    });
    text.textContent = node.data.slice(start, end);
  }
}

function draw(into: Element, element: Element): void {
  const style = getComputedStyle(element);
  if (style.display === 'none' || style.visibility === 'hidden' || element.matches('.visually-hidden')) return;
  const box = element.getBoundingClientRect();
  if (element instanceof SVGSVGElement) {
    add(into, 'svg', { ...area(box), color: style.color, viewBox: `0 0 ${box.width} ${box.height}` }).append(
      sized(element, box),
    );
    return;
  }
  drawBox(into, box, style);
  // A nested drawing clips what it holds, as a box that scrolls does.
  const inside =
    style.overflow === 'visible'
      ? into
      : add(into, 'svg', { ...area(box), viewBox: `${box.x} ${box.y} ${box.width} ${box.height}` });
  // A table's head sticks, so it lies over the body that follows it.
  const children = [...element.childNodes].sort(
    (a, b) => Number(a.nodeName === 'THEAD') - Number(b.nodeName === 'THEAD'),
  );
  for (const child of children) {
    if (child instanceof Element) draw(inside, child);
    else if (child instanceof Text) drawText(inside, child, style);
  }
}

function sized(icon: SVGSVGElement, { width, height }: DOMRect): Node {
  const copy = icon.cloneNode(true) as SVGSVGElement;
  copy.setAttribute('width', String(width));
  copy.setAttribute('height', String(height));
  return copy;
}

/** What is in sight of an element, redrawn as plain SVG shapes and text, which slides and drawing programs can open. */
export function snapshot(element: Element): SVGSVGElement {
  const { x, y, width, height } = element.getBoundingClientRect();
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', `${x} ${y} ${width} ${height}`);
  draw(svg, element);
  return svg;
}
