// A worked table opens one row at a time, so that the reader predicts each row first.
Fitbook.onPage((article) => {
  const { element, button, liveRegion } = Fitbook;

  for (const worked of article.querySelectorAll(".fb-worked")) {
    const rows = [...worked.querySelectorAll("tbody tr")];
    const covered = (row) => [...row.cells].slice(Number(worked.dataset.open));
    for (const cell of rows.flatMap(covered)) cell.append(element("span", { className: "fb-work" }, ...cell.childNodes));

    let open = 0;
    const status = liveRegion("fb-feedback");
    const next = button("", () => show(open === rows.length ? 0 : open + 1), "fb-primary");
    const all = button("Show all", () => {
      show(rows.length);
      next.focus();
    });

    function show(count) {
      open = count;
      rows.forEach((row, index) => covered(row).forEach((cell) => cell.classList.toggle("fb-covered", index >= open)));
      next.textContent = open === rows.length ? "Cover again" : `Show row ${open + 1}`;
      all.hidden = open === rows.length;
      const spoken = open ? [...rows[open - 1].cells].map((cell) => cell.textContent).join(", ") : "";
      status.replaceChildren(
        open === rows.length ? "" : "Predict it first.",
        element("span", { className: "fb-spoken" }, spoken && ` Row ${open}: ${spoken}`),
      );
    }

    worked.append(element("div", { className: "fb-actions" }, next, all, status));
    show(0);
  }
});
