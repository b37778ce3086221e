document.addEventListener("click", ({ target }) => {
  const header = target.closest(".sortable th:has(button)");
  if (!header) return;
  const body = header.closest("table").tBodies[0];
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");

  const rows = [...body.rows].map((row) => {
    const cell = row.cells[header.cellIndex];
    const text = cell.dataset.value ?? cell.textContent.trim();
    return { row, text, number: Number(text.split("\u00b1")[0]) };
  });
  const numeric = rows.every(({ number }) => !Number.isNaN(number));
  const compare = (a, b) =>
    numeric ? a.number - b.number : a.text.localeCompare(b.text, undefined, { numeric: true });
  // Blanks go last, whichever way the rest are sorted.
  rows.sort((a, b) => !a.text - !b.text || sign * compare(a, b));
  body.append(...rows.map(({ row }) => row));
});
