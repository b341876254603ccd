// Aids to reading: what stands behind a checked value or a term, wide boxes, and printing.
(() => {
  const { element, button } = Fitbook;
  const tip = element("div", { className: "fb-tip md-typeset", hidden: true });
  document.body.append(tip);

  // A phone has no hover, so a tap shows what the title attribute says.
  document.addEventListener("click", ({ target }) => {
    const marked = target.closest?.(".fb-claim, article abbr[title]");
    tip.hidden = !marked || Boolean(target.closest("label, a"));
    if (tip.hidden) return;
    const { check } = marked.dataset;
    tip.replaceChildren(...(check ? ["Checked against ", element("code", {}, check)] : [marked.title]));
    const box = marked.getBoundingClientRect();
    tip.style.left = "0";
    const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
    tip.style.left = `${Math.max(8, Math.min(box.left, room))}px`;
    tip.style.top = `${box.bottom + scrollY + 6}px`;
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && (tip.hidden = true));

  // A box that scrolls sideways must be reachable by keyboard.
  const scrollers = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth || target.scrollHeight > target.clientHeight) {
        target.tabIndex = 0;
      } else target.removeAttribute("tabindex");
    }
  });
  Fitbook.watchScrollers = (parent) => {
    const boxes = "pre, pre > code, .fb-table, .fb-figure, .fb-display-math, .fb-inline-math, .md-typeset__scrollwrap";
    parent.querySelectorAll(boxes).forEach((box) => scrollers.observe(box));
  };

  Fitbook.onPage((article) => {
    tip.hidden = true;
    scrollers.disconnect();
    requestAnimationFrame(() => Fitbook.watchScrollers(article));
    if (!article.querySelector("[data-check]")) return;
    const toggle = button("Show the checks in the text", () => {
      const shown = article.classList.toggle("fb-show-checks");
      toggle.textContent = shown ? "Hide the checks" : "Show the checks in the text";
    }, "fb-link");
    article.querySelector(".fb-checked")?.append(toggle);
  });

  // Material opens every fold for printing. Note first which are closed, so that a task sheet has no answers.
  addEventListener("beforeprint", () => {
    for (const fold of document.querySelectorAll(".fb-fold, .fb-why")) fold.classList.toggle("fb-closed", !fold.open);
    for (const image of document.querySelectorAll("img[loading=lazy]")) image.loading = "eager";
  }, { capture: true });
})();
