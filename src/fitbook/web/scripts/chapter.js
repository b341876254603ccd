// A page's blocks as a whole: which of them must run before the one that was pressed.

/**
 * @typedef {{ code: string, failed: boolean }} RanBlock
 *
 * What made the names that the worker now holds. They are "foreign" until this page has run
 * something, and again after a stop or a crash.
 * @typedef {{ state: "foreign" } | { state: "known", ran: RanBlock[] }} Namespace
 */

class Chapter {
  /** @type {Namespace} */
  namespace = { state: "foreign" };
  /** @type {Cell | null} */
  running = null;

  /** @param {HTMLElement} article */
  constructor(article) {
    this.page = pageName();
    this.edits = store.edits(this.page);
    /** @type {Record<string, number>} */
    const seen = {};
    /** @type {Cell[]} */
    this.cells = selectAll(article, ".fb-cell[data-role]").map((node) => {
      const { key = "" } = node.dataset;
      seen[key] = (seen[key] ?? 0) + 1;
      return new Cell(node, `${key}-${seen[key]}`, this);
    });
  }

  /** @param {Cell} starter */
  solutionOf(starter) {
    return this.cells.slice(this.cells.indexOf(starter)).find(({ role }) => role === "solution");
  }

  /** @param {Cell} cell */
  async run(cell) {
    this.running = cell;
    try {
      return await this.runAfterEarlierBlocks(cell);
    } catch (error) {
      this.namespace = { state: "foreign" };
      throw error;
    } finally {
      this.running = null;
    }
  }

  /**
   * A block sees what the blocks above it left, and nothing from those below.
   * @param {Cell} cell
   */
  async runAfterEarlierBlocks(cell) {
    const above = this.cells.slice(0, this.cells.indexOf(cell));
    const earlier = above.filter(({ role }) => role === "block");
    const request = cell.request();
    const code = [...earlier, request].map((block) => block.code);
    await python.prepare([...code, request.exercise?.solution ?? ""].join("\n"), (progress) =>
      cell.showProgress(progress),
    );
    cell.say("Running…");

    const ran = this.reusableBlocks(earlier, cell) ?? (await this.startAfresh());
    this.namespace = { state: "known", ran };
    for (const block of earlier.slice(ran.length)) ran.push(await this.runQuietly(block));
    const result = await python.run(request);
    if (cell.role === "block") ran.push({ code: request.code, failed: result.failed });
    return result;
  }

  /**
   * @param {Cell[]} earlier
   * @param {Cell} cell
   * @returns {RanBlock[] | null} those of `earlier` that have run, or null if anything else has
   */
  reusableBlocks(earlier, cell) {
    if (this.namespace.state === "foreign") return null;
    const { ran } = this.namespace;
    const ranLast = cell.role === "block" && ran.length === earlier.length + 1;
    const kept = ranLast ? ran.slice(0, -1) : ran;
    const unchanged = kept.every(({ code, failed }, at) => !failed && code === earlier[at]?.code);
    return unchanged ? kept : null;
  }

  /** @returns {Promise<RanBlock[]>} */
  async startAfresh() {
    await python.startChapter();
    return [];
  }

  /**
   * @param {Cell} block
   * @returns {Promise<RanBlock>}
   */
  async runQuietly(block) {
    const request = block.request();
    const result = await python.run({ ...request, quiet: true });
    if (!result.failed) return { code: request.code, failed: false };
    block.show(result);
    block.reveal();
    throw new Error("An earlier block has an error. Mend it or reset it, then run this one.");
  }

  /**
   * An edit is stored under the code that it changed. If the course has moved on, keep it in view.
   * @param {HTMLElement} article
   */
  showStrandedEdits(article) {
    for (const [key, code] of Object.entries(this.edits)) {
      if (this.cells.some((cell) => cell.key === key)) continue;
      const discard = button("Discard", () => {
        store.saveEdit(this.page, key, null);
        fold.remove();
      });
      const fold = element(
        "details",
        { className: "fb-fold" },
        element("summary", {}, "Your edit to a block that has since changed"),
        element("pre", {}, element("code", {}, code)),
        element("p", {}, discard),
      );
      article.append(fold);
    }
  }
}

onPage((article) => {
  if (python.isBusy()) python.stop();
  const chapter = new Chapter(article);
  chapter.showStrandedEdits(article);
  if (!python.isAwake()) chapter.cells[0]?.say("Run downloads Python, 12 to 60 MB.");
});
