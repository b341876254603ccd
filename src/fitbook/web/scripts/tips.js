// What stands behind a checked value or a glossary term. A phone has no hover to show a title.
(() => {
  const MARGIN = 8;
  const tip = element("div", { className: `fb-tip ${fitbookTheme.proseClass}`, hidden: true });
  document.body.append(tip);

  function hide() {
    tip.hidden = true;
  }

  /** @param {Event} event */
  function show({ target }) {
    if (!(target instanceof Element) || tip.contains(target)) return;
    const marked = target.closest("label, a")
      ? null
      : target.closest(".fb-claim, article abbr[title]");
    if (!(marked instanceof HTMLElement)) return hide();
    const { check } = marked.dataset;
    tip.replaceChildren(
      ...(check ? ["Checked against ", element("code", {}, check)] : [marked.title]),
    );
    tip.hidden = false;
    tip.style.left = "0"; // to learn its full width

    const { left, top, bottom } = marked.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    const fitsBelow = bottom + tip.offsetHeight + 2 * MARGIN <= clientHeight;
    tip.style.left = `${Math.max(MARGIN, Math.min(left, clientWidth - tip.offsetWidth - MARGIN))}px`;
    tip.style.top = `${scrollY + (fitsBelow ? bottom + MARGIN : top - tip.offsetHeight - MARGIN)}px`;
  }

  document.addEventListener("click", show);
  // A frame later, when the browser has scrolled to what has the focus.
  document.addEventListener("focusin", (event) => requestAnimationFrame(() => show(event)));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());

  onPage((article) => {
    hide();
    for (const term of selectAll(article, "abbr[title]")) {
      if (!term.closest("label, a, summary")) term.tabIndex = 0;
    }
    if (!article.querySelector("[data-check]")) return;
    const label = "Show the checks in the text";
    const toggle = button(label, toggleChecks, "fb-link");
    function toggleChecks() {
      toggle.textContent = article.classList.toggle("fb-show-checks") ? "Hide the checks" : label;
    }
    article.querySelector(".fb-checked")?.append(toggle);
  });
})();
