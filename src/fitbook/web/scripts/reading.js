// Aids to reading: what stands behind a checked value or a term, wide boxes, and printing.
const watchScrollers = (() => {
  const tip = element("div", { className: `fb-tip ${fitbookTheme.proseClass}`, hidden: true });
  document.body.append(tip);

  // A phone has no hover, so a tap shows what the title attribute says.
  document.addEventListener("click", ({ target }) => {
    tip.hidden = true;
    if (!(target instanceof Element) || target.closest("label, a")) return;
    const marked = target.closest(".fb-claim, article abbr[title]");
    if (!(marked instanceof HTMLElement)) return;
    tip.hidden = false;
    const { check } = marked.dataset;
    tip.replaceChildren(
      ...(check ? ["Checked against ", element("code", {}, check)] : [marked.title]),
    );
    const box = marked.getBoundingClientRect();
    tip.style.left = "0";
    const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
    tip.style.left = `${Math.max(8, Math.min(box.left, room))}px`;
    tip.style.top = `${box.bottom + scrollY + 6}px`;
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") tip.hidden = true;
  });

  // A box that scrolls sideways must be reachable by keyboard.
  const scrollers = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth || target.scrollHeight > target.clientHeight) {
        target.setAttribute("tabindex", "0");
      } else target.removeAttribute("tabindex");
    }
  });

  /** @param {HTMLElement} parent */
  function watchScrollers(parent) {
    const boxes = "pre, pre > code, .fb-table, .fb-figure, .fb-display-math, .fb-inline-math";
    for (const box of selectAll(parent, `${boxes}, ${fitbookTheme.tableScroller}`))
      scrollers.observe(box);
  }

  onPage((article) => {
    tip.hidden = true;
    scrollers.disconnect();
    requestAnimationFrame(() => watchScrollers(article));
    if (!article.querySelector("[data-check]")) return;
    const toggle = button(
      "Show the checks in the text",
      () => {
        const shown = article.classList.toggle("fb-show-checks");
        toggle.textContent = shown ? "Hide the checks" : "Show the checks in the text";
      },
      "fb-link",
    );
    article.querySelector(".fb-checked")?.append(toggle);
  });

  // The theme opens every fold for printing. Note first which are closed, so that a task sheet has no answers.
  addEventListener(
    "beforeprint",
    () => {
      for (const fold of selectAll(document, ".fb-fold, .fb-why", HTMLDetailsElement))
        fold.classList.toggle("fb-closed", !fold.open);
      for (const image of document.images) image.loading = "eager";
    },
    { capture: true },
  );

  return watchScrollers;
})();
