// Finished chapters: ticks in the navigation, "continue where you left off", and the reset.
const progress = (() => {
  const tasks = () => selectAll(document, ".fb-task");
  /** @param {HTMLElement} task */
  const isSolved = (task) => store.answer(task.dataset.name ?? "").right;

  /**
   * @param {HTMLElement} part a task, or anything inside one
   * @param {SavedAnswer} answer
   */
  function recordAnswer(part, answer) {
    const name = part.closest(".fb-task")?.getAttribute("data-name") ?? "";
    store.change((state) => {
      state.answers[name] = answer;
    });
    if (answer.right && tasks().every(isSolved)) setFinished(true);
  }

  /** @param {boolean} finished */
  function setFinished(finished) {
    store.change((state) => {
      if (finished) state.finished[pageName()] = true;
      else delete state.finished[pageName()];
    });
  }

  function resetAll() {
    if (!confirm("Forget all your answers, finished chapters and code edits in this browser?"))
      return;
    store.reset();
    location.reload();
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
      box.checked = store.read().finished[pageName()] === true;
      count.textContent = `You have solved ${tasks().filter(isSolved).length} of its ${tasks().length} tasks.`;
    };
  }

  function continueLink() {
    const { page, title } = store.read().last;
    // Only a page that the navigation still has.
    const link = fitbookTheme.pageLinks().find(({ href }) => pageName(href) === page);
    if (!link || page === pageName()) return null;
    return element(
      "a",
      { href: link.href, className: "fb-continue" },
      `Continue where you left off: ${title}`,
    );
  }

  /** @param {Element} panel */
  function summaryPanel(panel) {
    const link = continueLink();
    if (!link) return;
    const count = Object.keys(store.read().finished).length;
    const finished = `You have finished ${count} ${count === 1 ? "chapter" : "chapters"}. `;
    panel.append(link, element("p", {}, finished, resetButton()));
  }

  function markNavigation() {
    const { finished } = store.read();
    for (const tick of selectAll(document, ".fb-tick")) tick.remove();
    const done = fitbookTheme.pageLinks().filter(({ href }) => finished[pageName(href)] === true);
    for (const title of done.flatMap(fitbookTheme.titlesOf)) {
      title.after(
        element("span", { className: "fb-tick", role: "img", ariaLabel: "finished" }, "✓"),
      );
    }
  }

  /** @type {(() => void) | null} */
  let refreshPanel = null;
  function update() {
    markNavigation();
    for (const task of tasks()) task.classList.toggle("fb-solved", isSolved(task));
    refreshPanel?.();
  }
  document.addEventListener("fitbook:stored", update);
  addEventListener("storage", update);

  onPage((article) => {
    const panel = article.querySelector("[data-fb-progress=chapter]");
    const summary = article.querySelector("[data-fb-progress=summary]");
    refreshPanel = panel && chapterPanel(panel);
    if (summary) summaryPanel(summary);
    else if (panel) {
      const title = article.querySelector("h1")?.firstChild?.textContent ?? document.title;
      store.change((state) => {
        state.last = { page: pageName(), title };
      });
    }
    update();
  });

  return { recordAnswer };
})();
