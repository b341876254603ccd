// Solved tasks and finished chapters: ticks in the navigation, "continue where you left off", and
// the reset.
const progress = (() => {
  const tasks = () => selectAll(document, ".fb-task");
  /** @param {HTMLElement} task */
  const isSolved = (task) => store.answer(task.dataset.name ?? "").right;
  /** @param {string} page */
  const isFinished = (page) => store.read().finished[page] === true;
  // Not read from the address each time: Back changes that before the other page has arrived.
  let page = "";

  /**
   * @param {HTMLElement} part a task, or anything inside one
   * @param {SavedAnswer} answer
   */
  function recordAnswer(part, answer) {
    const name = part.closest(".fb-task")?.getAttribute("data-name") ?? "";
    const wasSolved = store.answer(name).right;
    store.set("answers", { [name]: answer });
    if (!wasSolved && part.isConnected && tasks().every(isSolved)) setFinished(true);
  }

  /** @param {boolean} finished */
  function setFinished(finished) {
    store.set("finished", { [page]: finished || undefined });
  }

  function resetAll() {
    if (!confirm("Forget all your answers, finished chapters and code edits in this browser?"))
      return;
    store.reset();
  }

  const resetButton = () => button("Reset all progress", resetAll, "fb-link");

  /**
   * @param {Element} panel
   * @returns {() => void} brings the panel up to date
   */
  function chapterPanel(panel) {
    const box = element("input", { type: "checkbox" });
    box.addEventListener("change", () => setFinished(box.checked));
    const count = element("span");
    panel.append(
      element("label", { className: "fb-finish" }, box, "I have finished this chapter"),
      element("p", {}, count, " ", resetButton()),
    );
    return () => {
      box.checked = isFinished(page);
      count.textContent = `You have solved ${tasks().filter(isSolved).length} of its ${counted(tasks().length, "task")}.`;
    };
  }

  /**
   * @param {Element} panel
   * @returns {() => void} brings the panel up to date
   */
  function summaryPanel(panel) {
    return () => {
      const { last, finished } = store.read();
      // Only a page that the navigation still has.
      const href = fitbookTheme.pageLinks().find((link) => pageName(link.href) === last.page)?.href;
      if (!href || last.page === page) return panel.replaceChildren();
      const chapters = counted(Object.values(finished).filter(Boolean).length, "chapter");
      panel.replaceChildren(
        element(
          "a",
          { href, className: "fb-continue" },
          `Continue where you left off: ${last.title}`,
        ),
        element("p", {}, `You have finished ${chapters}. `, resetButton()),
      );
    };
  }

  function showMarks() {
    for (const task of tasks()) task.classList.toggle("fb-solved", isSolved(task));
    for (const tick of selectAll(document, ".fb-tick")) tick.remove();
    const { finished } = store.read();
    const done = fitbookTheme.pageLinks().filter(({ href }) => finished[pageName(href)] === true);
    for (const title of done.flatMap(fitbookTheme.titlesOf)) {
      title.after(
        element("span", { className: "fb-tick", role: "img", ariaLabel: "finished" }, "✓"),
      );
    }
  }

  onPage((article, left) => {
    page = pageName();
    const chapters = selectAll(article, "[data-fb-progress=chapter]").map(chapterPanel);
    const summaries = selectAll(article, "[data-fb-progress=summary]").map(summaryPanel);
    if (chapters.length && !summaries.length) store.set("last", { page, title: titleOf(article) });
    for (const refresh of [showMarks, ...chapters, ...summaries]) {
      refresh();
      store.watch(refresh, left);
    }
  });

  /** @param {HTMLElement} article */
  function titleOf(article) {
    return article.querySelector("h1")?.textContent.replace(/¶$/, "") ?? document.title;
  }

  return { recordAnswer };
})();
