// Looks up every font of the type scale while Python downloads.
//
// Chromium on Linux blocks the page for each new size or weight, and sends the lookup through the
// threads that also optimise WebAssembly. Once Python runs, one lookup can wait 300 ms for them.

import { rest } from "./slices.js";

const SLICE_MS = 8;

const sans = (style, sizes) => sizes.map((px) => `${style} ${px / 16}rem var(--sans)`);
const mono = (style, sizes) => sizes.map((px) => `${style} ${px / 16}rem var(--mono)`);
const drawn = (sizes) => sizes.map((px) => `600 ${px}px var(--sans); text-rendering: geometricPrecision`);

/** The Board view's fonts come first, as they are needed first. */
const FONTS = [
  ...sans("600", [18, 16, 15, 14, 13]),
  ...sans("500", [15, 14, 13, 12, 16]),
  ...sans("400", [16, 15, 14, 13, 12, 11, 18, 20]),
  ...mono("400", [16, 14, 13, 12]),
  ...sans("600", [26, 24, 22, 20, 12]),
  ...sans("italic 400", [18, 16, 12]),
  ...mono("600", [13]),
  ...mono("italic 400", [13]),
  ...drawn([22, 18]),
];

export async function prepareFonts() {
  // The samples stay in the page, because a font that nothing uses is forgotten.
  const samples = Object.assign(document.createElement("div"), { id: "type-scale" });
  document.body.append(samples);
  let pauseAt = 0;
  for (const font of FONTS) {
    if (performance.now() > pauseAt) {
      await rest();
      pauseAt = performance.now() + SLICE_MS;
    }
    const sample = Object.assign(document.createElement("div"), { textContent: "x", style: `font: ${font}` });
    samples.appendChild(sample).getBoundingClientRect();
  }
}
