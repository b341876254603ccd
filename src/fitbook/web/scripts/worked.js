// A worked table opens one row at a time, so that the reader predicts each row first.
onPage((article) => {
  for (const worked of selectAll(article, ".fb-worked")) {
    const rows = selectAll(worked, "tbody tr", HTMLTableRowElement);
    /** @param {HTMLTableRowElement} row */
    const covered = (row) => [...row.cells].slice(Number(worked.dataset.open));
    for (const cell of rows.flatMap(covered))
      cell.append(element("span", { className: "fb-work" }, ...cell.childNodes));

    let open = 0;
    const status = liveRegion("fb-feedback");
    const next = button("", () => show(open === rows.length ? 0 : open + 1), "fb-primary");
    const all = button("Show all", () => {
      show(rows.length);
      next.focus();
    });

    /** @param {number} count how many rows are open */
    function show(count) {
      open = count;
      for (const [index, row] of rows.entries()) {
        for (const cell of covered(row)) cell.classList.toggle("fb-covered", index >= open);
      }
      next.textContent = open === rows.length ? "Cover again" : `Show row ${open + 1}`;
      all.hidden = open === rows.length;
      const values = open
        ? [...rows[open - 1].cells].map((cell) => cell.textContent).join(", ")
        : "";
      status.replaceChildren(
        open === rows.length ? "" : "Predict it first.",
        spoken(values && `Row ${open}: ${values}`),
      );
    }

    worked.append(element("div", { className: "fb-actions" }, next, all, status));
    show(0);
  }
});
