// A box that scrolls must be reachable by keyboard.
const watchScrollers = (() => {
  const BOXES = `pre, pre > code, .fb-table, .fb-figure, .fb-display-math, .fb-inline-math, ${fitbookTheme.tableScroller}`;

  /** @param {Element} box */
  function mark(box) {
    const scrolls = box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;
    if (scrolls) box.setAttribute("tabindex", "0");
    else box.removeAttribute("tabindex");
  }

  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) mark(target);
  });

  /** @param {HTMLElement} parent */
  function watch(parent) {
    for (const box of selectAll(parent, BOXES)) observer.observe(box);
  }

  onPage((article) => {
    observer.disconnect();
    watch(article);
  });
  // The maths font can widen a formula and leave its box as it was.
  document.fonts.addEventListener("loadingdone", () =>
    selectAll(document, ".fb-display-math").forEach(mark),
  );

  return watch;
})();
