// What every view is made of.

const byId = (id) => document.getElementById(id);
const inWords = (name) => name.toLowerCase().replaceAll("_", " ");
const grouped = (count) => count.toLocaleString("en");

/** Strings become text nodes, so users' text is never read as markup. */
function element(name, attributes, ...children) {
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  for (const child of children.flat(Infinity)) if (child) made.append(child);
  return made;
}

const tag = (text, tone = "") => element("span", { class: `tag ${tone}` }, text);
const note = (...text) => element("p", { class: "note" }, text);
const notice = (text) => element("p", { class: "notice" }, text);
const quoted = (text, kind = "") => text && element("p", { class: `quoted ${kind}`, dir: "auto" }, text);
const part = (title, ...content) => (content.flat().some(Boolean) ? [element("h4", {}, title), content] : []);

/** The heading of a view, with a link onward. */
const heading = (title, tags, href, label) =>
  element("div", { class: "heading" }, element("h3", {}, title), tags, element("a", { class: "onward", href }, label));

/** An entry of a list: its name and tags, above a line of text. */
const card = (name, tags, line) => [
  element("div", { class: "heading" }, element("b", {}, name), tags),
  element("p", {}, line.length > 200 ? `${line.slice(0, 200)}…` : line),
];

/** A list of who answered what. */
const answers = (rows) =>
  element("dl", { class: "answers" }, rows.map(([term, said, kind = ""]) =>
    element("div", { class: kind }, element("dt", {}, term), element("dd", {}, said))));

/**
 * A text with each mark's `style` from its `start` to its `end`, and its `badge` after it or at `badgeAt`. Marks may overlap, so the
 * text is cut at every edge, and a piece belongs to the shortest mark over it.
 */
function marked(text, unsorted) {
  const letters = Array.from(text); // Offsets count code points, not UTF-16 units.
  const marks = unsorted.toSorted((a, b) => a.end - a.start - (b.end - b.start));
  const edges = [...new Set([0, letters.length, ...marks.flatMap((mark) => [mark.start, mark.end])])].sort((a, b) => a - b);
  return edges.slice(1).map((end, at) => {
    const piece = letters.slice(edges[at], end).join("");
    const over = marks.filter((mark) => mark.start <= edges[at] && end <= mark.end);
    if (!over.length) return piece;
    const badges = marks.filter((mark) => (mark.badgeAt ?? mark.end) === end).map((mark) => mark.badge);
    return [element("span", { class: `step ${over[0].style}` }, piece), badges];
  });
}

const badge = (tone, text) => element("span", { class: `badge ${tone}` }, text);
