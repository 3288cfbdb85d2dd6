// Find entries by their words, however those were typed.

/** Without case, accents, apostrophes and quotation marks, and with one kind of dash and of slash. */
const folded = (text) =>
  text.replace(/['"`´ʼ‘-‟′″«»‹›]/g, "").normalize("NFKD").replace(/[\u0300-\u036f]/g, "")
    .replace(/[‐-―−]/g, "-").replaceAll("⁄", "/").toLowerCase();

/** Entries that the query names come before those that hold all its words. */
function search(entries, query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  if (!words.length) return entries;
  for (const entry of entries) entry.folded ??= { names: entry.names().map(folded), text: folded(entry.texts().join("\n")) };
  const name = words.join(" ");
  const named = entries.filter((entry) => entry.folded.names.includes(name));
  return [...new Set([...named, ...entries.filter((entry) => words.every((word) => entry.folded.text.includes(word)))])];
}
