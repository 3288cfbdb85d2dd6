// A click on a column's name sorts by it. Empty cells come last either way.

const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

function sortBy(header) {
  const table = header.closest("table");
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentElement.cells) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  const rows = [...table.tBodies[0].rows].map((row) => {
    const text = row.cells[header.cellIndex].textContent;
    return { row, text, number: Number(text.replaceAll(",", "")) };
  });
  const numeric = rows.every(({ number }) => !Number.isNaN(number));
  rows.sort((a, b) => !a.text - !b.text || sign * (numeric ? a.number - b.number : naturalOrder(a.text, b.text)));
  table.tBodies[0].append(...rows.map(({ row }) => row));
}
