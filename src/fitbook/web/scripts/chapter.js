// A page's blocks as a whole: what they need, which of them runs, and which stand above which.

class Chapter {
  /** @type {Run | null} */
  running = null;

  /**
   * @param {HTMLElement} article
   * @param {AbortSignal} left
   */
  constructor(article, left) {
    this.page = pageName();
    this.left = left;
    /** @type {Record<string, number>} */
    const seen = {};
    /** @type {Cell[]} */
    this.cells = selectAll(article, ".fb-cell[data-role]").map((node) => {
      const { key = "" } = node.dataset;
      seen[key] = (seen[key] ?? 0) + 1;
      return new Cell(node, `${key}-${seen[key]}`, this);
    });
    /** @type {Download[]} */
    const files = JSON.parse(
      article.querySelector("[data-fb-files]")?.getAttribute("data-fb-files") ?? "[]",
    );
    /** @type {Needs} */
    this.needs = {
      modules: [
        ...new Set(this.cells.flatMap(({ node }) => node.dataset.imports?.split(" ") ?? [])),
      ],
      files: files.map(({ url, bytes }) => ({ url: new URL(url, siteRoot).href, bytes })),
    };
  }

  /** @param {Cell} starter */
  solutionOf(starter) {
    return this.cells.slice(this.cells.indexOf(starter)).find(({ role }) => role === "solution");
  }

  /** @param {Cell} cell */
  blocksAbove(cell) {
    return this.cells.slice(0, this.cells.indexOf(cell)).filter(({ role }) => role === "block");
  }

  /**
   * @param {Cell} cell
   * @returns {string} all the code that the cell's result depends on
   */
  basisOf(cell) {
    return JSON.stringify([...this.blocksAbove(cell).map(({ code }) => code), cell.shown]);
  }

  followStore() {
    const edits = store.edits(this.page);
    for (const cell of this.cells) cell.follow(edits[cell.key]);
    this.refresh();
  }

  refresh() {
    for (const cell of this.cells) cell.refresh();
  }

  /** @param {Cell} cell */
  async run(cell) {
    if (this.running?.cell === cell) return;
    if (this.running) return cell.report.say("Another block is running. Wait for it, or stop it.");
    for (const other of this.cells) {
      other.report.dropNews();
      other.price.replaceChildren();
    }
    this.running = new Run(cell, this);
    cell.showState("running");
    await this.running.perform();
    cell.showState(this.running.wasStopped ? "stopped" : "done");
    this.running = null;
    for (const other of this.cells) if (other !== cell) other.report.dropNews();
    this.refresh();
    this.getReady();
  }

  /** Start Python if the device has all of it, and otherwise say what Run would download. */
  async getReady() {
    if (document.hidden || this.left.aborted || this.running || !this.cells.length) return;
    python.warmUp(this.needs, this.left);
    const bytes = await python.cost(this.needs);
    const words = bytes >= 1e5 && !this.running ? `Run downloads ${inMegabytes(bytes)}.` : "";
    for (const [index, { role, price }] of this.cells.entries()) {
      if (index === 0 || role === "starter") price.textContent = words;
    }
  }
}

/**
 * An edit is stored under the code that it changed. If the course has moved on, keep it in view.
 * @param {Chapter} chapter
 * @param {HTMLElement} article
 * @returns {() => void} brings the folds up to date
 */
function strandedEdits({ page, cells }, article) {
  /** @type {Map<string, HTMLElement>} */
  const folds = new Map();
  return () => {
    const edits = store.edits(page);
    for (const [key, fold] of folds) if (!(key in edits) && folds.delete(key)) fold.remove();
    for (const [key, code] of Object.entries(edits)) {
      if (folds.has(key) || cells.some((cell) => cell.key === key)) continue;
      const discard = button("Discard", () => store.saveEdit(page, key, null));
      const fold = element(
        "details",
        { className: "fb-fold" },
        element("summary", {}, "Your edit to a block that has since changed"),
        element("pre", {}, element("code", {}, code)),
        element("p", {}, discard),
      );
      folds.set(key, fold);
      article.append(fold);
    }
  };
}

onPage((article, left) => {
  const chapter = new Chapter(article, left);
  for (const refresh of [() => chapter.followStore(), strandedEdits(chapter, article)]) {
    refresh();
    store.watch(refresh, left);
  }
  left.addEventListener("abort", () => chapter.running?.stop());
  // Another tab may have downloaded Python meanwhile, and a hidden tab waits until it is shown.
  document.addEventListener("visibilitychange", () => chapter.getReady(), { signal: left });
  chapter.getReady();
});
