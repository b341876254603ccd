// Where the reader is on the page, kept in the browser's history for Back, Forward and reloads.
// It is a block and not a distance from the top, because the page is seldom the same height twice.
const place = (() => {
  /**
   * @typedef {object} Place
   * @property {number} block which child of the article is being read
   * @property {number} top how far that is below the top of the screen
   * @property {number[]} folds which folds are open
   */

  const blocks = () => [...fitbookTheme.article().children];
  const folds = () => selectAll(fitbookTheme.article(), "details:not(.fb-why)", HTMLDetailsElement);
  let shownPath = location.pathname;
  let timer = 0;

  /** @returns {Place} */
  function current() {
    const boxes = blocks().map((block) => block.getBoundingClientRect());
    const reading = boxes.findIndex(({ bottom }) => bottom > innerHeight / 4);
    const block = reading < 0 ? boxes.findLastIndex(({ height }) => height > 0) : reading;
    const open = folds().flatMap((fold, index) => (fold.open ? [index] : []));
    return { block, top: boxes[block]?.top ?? 0, folds: open };
  }

  /** @param {Place} place */
  function goTo({ block, top, folds: open }) {
    for (const [index, fold] of folds().entries()) fold.open ||= open.includes(index);
    scrollBy(0, (blocks()[block]?.getBoundingClientRect().top ?? top) - top);
  }

  const goToAnchor = () => document.querySelector(":target")?.scrollIntoView();

  function remember() {
    clearTimeout(timer);
    // After Back, the address is already that of a page which has yet to arrive.
    if (location.pathname !== shownPath) return;
    history.replaceState({ ...history.state, place: current() }, "");
  }

  let holding = new AbortController();
  const letGo = () => holding.abort();

  /**
   * A font or a message that arrives late moves the text, and Safari does not make up for that.
   * So scroll again whenever the article changes size, until the reader does anything.
   * @param {() => void} scroll
   */
  function settle(scroll) {
    letGo();
    holding = new AbortController();
    const { signal } = holding;
    scroll();
    let [again, offset] = [scroll, scrollY];

    // The browser scrolls too, to an anchor or to found text. Hold on to where that ends.
    function followScroll() {
      if (scrollY === offset) return;
      const now = current();
      [again, offset] = [() => goTo(now), scrollY];
    }

    const observer = new ResizeObserver(() => {
      followScroll();
      again();
      offset = scrollY;
    });
    observer.observe(fitbookTheme.article());
    addEventListener("scroll", followScroll, { signal });
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** Go where the reader left this entry of the history, or else where its address points. */
  function resume() {
    clearTimeout(timer);
    shownPath = location.pathname;
    /** @type {Place | undefined} */
    const saved = history.state?.place;
    if (saved) return settle(() => goTo(saved));
    scrollTo(0, 0);
    // Only the browser's own jump makes the anchor the `:target`, and moves the keyboard there.
    if (location.hash) location.replace(location.href);
    settle(goToAnchor);
  }

  if (!fitbookTheme.article()) return null;
  history.scrollRestoration = "manual";
  for (const type of ["pointerdown", "keydown", "wheel", "beforeprint"])
    addEventListener(type, letGo, { capture: true, passive: true });
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(remember, 150); // Safari refuses more than ten a second
  });
  document.addEventListener(
    "click",
    ({ target }) => {
      if (target instanceof Element && target.closest("a")) remember();
    },
    { capture: true },
  );
  addEventListener("popstate", () => {
    if (location.pathname === shownPath && history.state?.place) resume();
  });

  // The browser may have jumped to an anchor, and the widgets are about to move it.
  const atLoad = history.state?.place ?? (scrollY ? current() : null);
  addEventListener("DOMContentLoaded", () => settle(atLoad ? () => goTo(atLoad) : goToAnchor));

  return { remember, resume, shownPath: () => shownPath };
})();
