/** Strokes on a grid of 20 by 20. */
const ICONS = {
  play: "M6.5 4v12l9.5-6z",
  pause: "M7 4.5v11M13 4.5v11",
  step: "M5 5v10l7-5zM15 5v10",
  restart: "M4.5 7.5A6 6 0 1 1 4 11M4 3.5v4h4",
  seed: "M6 3.5h8A2.5 2.5 0 0 1 16.5 6v8a2.5 2.5 0 0 1-2.5 2.5H6A2.5 2.5 0 0 1 3.5 14V6A2.5 2.5 0 0 1 6 3.5zM7 7h.2M9.9 10h.2M12.8 13h.2",
  heat: "M10 2.5c.5 3.5 5 5 5 10a5 5 0 0 1-10 0c0-2 1-3.2 2-4.2.3 1.2.8 1.9 1.5 2.2C8 7.5 8.5 4.5 10 2.5z",
  undo: "M7 4 3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8",
  redo: "m13 4 3.5 3.5L13 11M16.5 7.5H8A4.25 4.25 0 0 0 8 16h4",
  open: "M10 13V3.5M6.5 7 10 3.5 13.5 7M3.5 12.5v4h13v-4",
  save: "M10 3.5V13M6.5 9.5 10 13l3.5-3.5M3.5 12.5v4h13v-4",
  record: "M10 5.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9z",
  still: "M2.5 6.5h3L7 4h6l1.5 2.5h3V16h-15zM10 8.2a2.6 2.6 0 1 0 0 5.2 2.6 2.6 0 0 0 0-5.2z",
  brush: "m16.5 3.5-7 7M9.5 10.5c-3-1-4.5 1-4.5 3 0 1.5-.5 2.5-1.5 3 4 .5 7.5-1.5 6-6z",
  fill: "M6 2.5V14h11.5M2.5 6H14v11.5",
  fullscreen: "M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4",
  controls:
    "M3 6.5h8m4 0h2M3 13.5h2m4 0h8M13 4.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM7 11.5a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  help: "M7 7a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.1-1.5 2.4M10 15.5v.2",
  pieces: "M3.5 3.5h5v5h-5zM11.5 3.5h5v5h-5zM3.5 11.5h5v5h-5zM11.5 11.5h5v5h-5z",
  variations: "M10 17V10M10 10 4.5 5.5M10 10l5.5-4.5M10 10V3.5M4 5h.2M15.8 5h.2",
  rewind: "M15 5v10l-7-5zM5 5v10",
  loop: "m13.5 3 2.5 2.5L13.5 8M16 5.5H7.5A3.5 3.5 0 0 0 4 9m2.5 8L4 14.5 6.5 12M4 14.5h8.5A3.5 3.5 0 0 0 16 11",
  keyframe: "m10 4 6 6-6 6-6-6z",
  store: "M6 3.5h8a1 1 0 0 1 1 1v12l-5-3.5-5 3.5v-12a1 1 0 0 1 1-1z",
  trash: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6",
  folder: "M3 4.5h5l1.5 2H17v9H3z",
  find: "M8.75 3.5a5.25 5.25 0 1 0 0 10.5 5.25 5.25 0 0 0 0-10.5zM12.6 12.6l3.9 3.9",
  picture: "M3 4.5h14v11H3zM3 13.5l4-4 3.5 3.5 2-2 4.5 4M13 7.5h.2",
  camera: "M2.5 6h10v8h-10zM12.5 9l5-2.5v7l-5-2.5",
  none: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM5.8 14.2l8.4-8.4",
  plus: "M10 4.5v11M4.5 10h11",
  close: "m5 5 10 10M15 5 5 15",
};

export type IconName = keyof typeof ICONS;

/** A line drawing, hidden from screen readers. */
export function drawing(viewBox: string, className: string, path = ""): SVGSVGElement {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", path);
  return svg;
}

/** One of the icons, ready for a button. */
export const icon = (name: IconName): SVGSVGElement =>
  drawing("0 0 20 20", `glyph glyph-${name}`, ICONS[name]);
