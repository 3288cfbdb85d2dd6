// A click on a column's name sorts by it: numbers by value, then text. Empty cells come last either way.

const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** The value of `−1,234.5`, `$18.50`, `25%`, `3/4`, `1 1/2` or `\frac{3}{4}`, and otherwise NaN. */
function valueOf(text) {
  const plain = text
    .replace(/\\[dt]?frac(?:\{(-?[\d.]+)\}|(\d))(?:\{([\d.]+)\}|(\d))/, " $1$2/$3$4")
    .replace(/\\?[\p{Sc}%]|(?:,|\{,\})(?:\\!)?(?=\d{3})/gu, "").replaceAll("−", "-").trim();
  const [, minus, whole = 0, top, bottom = 1] = plain.match(/^(-?)\+? *(?:(\d+) +(?=\d+\/))?([\d.]+(?:e[-+]?\d+)?)(?:\/([\d.]+))?$/) ?? [];
  return (minus ? -1 : 1) * (Number(whole) + top / bottom);
}

function sortBy(header) {
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentElement.cells) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  for (const body of header.closest("table").querySelectorAll("tbody:not(.apart)")) {
    const rows = [...body.rows].map((row) => {
      const text = row.cells[header.cellIndex].textContent;
      return { row, text, value: valueOf(text) };
    });
    rows.sort((a, b) => !a.text - !b.text || isNaN(a.value) - isNaN(b.value) || sign * (a.value - b.value || naturalOrder(a.text, b.text)));
    body.append(...rows.map(({ row }) => row));
  }
}
