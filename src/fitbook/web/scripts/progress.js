// Finished chapters: ticks in the navigation, "continue where you left off", and the reset.
(() => {
  const { store, element, button, pageName } = Fitbook;
  const tasks = () => [...document.querySelectorAll(".fb-task")].map((task) => task.dataset.name);
  const solved = () => tasks().filter((name) => store.answer(name).right === true);

  Fitbook.recordAnswer = (name, answer) => {
    store.change((state) => (state.answers[name] = answer));
    if (answer.right && solved().length === tasks().length) setFinished(true);
  };

  function setFinished(finished) {
    store.change((state) => {
      if (finished) state.finished[pageName()] = true;
      else delete state.finished[pageName()];
    });
  }

  function resetButton() {
    return button("Reset all progress", () => {
      if (!confirm("Forget all your answers, finished chapters and code edits in this browser?")) return;
      store.reset();
      location.reload();
    }, "fb-link");
  }

  function chapterPanel(panel) {
    const box = element("input", { type: "checkbox", onchange: () => setFinished(box.checked) });
    const count = element("span");
    panel.append(
      element("label", { className: "fb-finish" }, box, "I have finished this chapter"),
      element("p", {}, count, " ", resetButton()),
    );
    return () => {
      box.checked = store.read().finished[pageName()] === true;
      count.textContent = `You have solved ${solved().length} of its ${tasks().length} tasks.`;
    };
  }

  function continueLink() {
    const { page, title } = store.read().last;
    // Only a page that the navigation still has.
    const links = [...document.querySelectorAll(".md-nav--primary a[href]")];
    const link = links.find((a) => !a.hash && pageName(a.href) === page);
    if (!link || page === pageName()) return null;
    return element("a", { href: link.href, className: "fb-continue" }, `Continue where you left off: ${title}`);
  }

  function summaryPanel(panel) {
    const link = continueLink();
    if (!link) return;
    const count = Object.keys(store.read().finished).length;
    const finished = `You have finished ${count} ${count === 1 ? "chapter" : "chapters"}. `;
    panel.append(link, element("p", {}, finished, resetButton()));
  }

  function markNavigation() {
    const { finished } = store.read();
    for (const link of document.querySelectorAll(".md-nav--primary a.md-nav__link")) {
      if (link.hash) continue;
      const done = finished[pageName(link.href)] === true;
      // The drawer shows the current page as a label beside its link.
      for (const entry of [link, link.parentNode.querySelector(":scope > label[for=__toc]")]) {
        entry?.querySelector(".fb-tick")?.remove();
        if (!done || !entry) continue;
        const tick = element("span", { className: "fb-tick", role: "img", ariaLabel: "finished" }, "✓");
        entry.querySelector(".md-ellipsis")?.after(tick);
      }
    }
    for (const task of document.querySelectorAll(".fb-task")) {
      task.classList.toggle("fb-solved", store.answer(task.dataset.name).right === true);
    }
  }

  let refresh = null;
  const update = () => {
    markNavigation();
    refresh?.();
  };
  document.addEventListener("fitbook:stored", update);
  addEventListener("storage", update);

  Fitbook.onPage((article) => {
    const panel = article.querySelector("[data-fb-progress=chapter]");
    const summary = article.querySelector("[data-fb-progress=summary]");
    refresh = panel && chapterPanel(panel);
    if (summary) summaryPanel(summary);
    else if (panel) {
      const title = article.querySelector("h1")?.firstChild?.textContent ?? document.title;
      store.change((state) => (state.last = { page: pageName(), title }));
    }
    update();
  });
})();
