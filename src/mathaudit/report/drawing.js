// What Vega needs outside a browser: a canvas to measure text on. This one reads no font.

// Widths in ems, as Arial and its look-alikes have them, rounded up.
const WIDTHS = [
  [0.23, "'ijl"],
  [0.28, " !,./:;I[\\]ft|"],
  [0.34, "()-`r{}·"],
  [0.5, '"*J^cksvxyz'],
  [0.56, "#$0123456789?L_abdeghnopqu"],
  [0.62, "+<=>FTZ~"],
  [0.67, "&ABEKPSVXY"],
  [0.73, "CDHNRUw"],
  [0.78, "GOQ"],
  [0.89, "%Mm"],
  [1.02, "@W"],
];
const BOLD = 1.1;

const listed = new Map(WIDTHS.flatMap(([width, letters]) => [...letters].map((letter) => [letter, width])));
// Other alphabets come first in Unicode, then signs and square scripts, then emoji.
const guessed = (code) => (code < 0x1100 ? 0.7 : code < 0x10000 ? 1 : 1.3);

const ruler = {
  measureText(text) {
    const ems = [...text].reduce((sum, letter) => sum + (listed.get(letter) ?? guessed(letter.codePointAt(0))), 0);
    const size = Number(this.font.match(/([\d.]+)px/)[1]);
    return { width: Math.ceil(ems * size * (this.font.includes("bold") ? BOLD : 1)) };
  },
};
globalThis.document = { createElement: () => ({ getContext: () => ruler }) };

// What XML cannot hold: control characters, and the half of an emoji that shortening a label may leave.
const UNWRITABLE = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

// Vega keeps groups in plain objects, where a name such as "constructor" is taken. It trims the space again.
const spaced = (_, value) => (typeof value === "string" && value in {} ? `${value} ` : value);

async function draw(spec) {
  const compiled = vegaLite.compile(JSON.parse(spec, spaced)).spec;
  const view = new vega.View(vega.parse(compiled), { renderer: "none" });
  // Vega would log an error, and go on to draw part of the plot.
  const errors = [];
  view.logger({ ...vega.logger(), error: (error) => errors.push(error) });
  const svg = await view.toSVG();
  if (errors.length) throw errors[0];
  return svg.replace(UNWRITABLE, "\ufffd");
}
