// One press of Run, from the download to the verdict.

/** An earlier block that takes this long is named, because it may never end. */
const SLOW_BLOCK_MS = 1000;

class Run {
  #stopper = new AbortController();
  /**
   * The earlier block that Python is in.
   * @type {Cell | undefined}
   */
  #within;
  #timer = 0;

  /**
   * Takes the code as it now is. The learner may go on typing.
   * @param {Cell} cell
   * @param {Chapter} chapter
   */
  constructor(cell, chapter) {
    this.cell = cell;
    this.chapter = chapter;
    this.earlier = chapter.blocksAbove(cell).map((block) => ({
      block,
      request: block.request(),
      basis: chapter.basisOf(block),
    }));
    this.request = cell.request(cell.shown);
    this.basis = chapter.basisOf(cell);
  }

  stop() {
    this.#stopper.abort(new Error("Stopped."));
  }

  get wasStopped() {
    return this.#stopper.signal.aborted;
  }

  async perform() {
    const { report } = this.cell;
    report.say("Running…");
    try {
      const result = await (this.cell.role === "starter" ? this.#grade() : this.#ask(this.request));
      if (result.earlier === undefined) report.show(result, this.basis);
      else this.#blame(this.earlier[result.earlier], result);
      if (result.complaints?.length === 0) progress.recordAnswer(this.cell.node, { right: true });
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      report.result.hidden = true;
      if (!this.#within) return report.say(message, false);
      report.say(`${message} Python was still in `, false, ...this.#name(this.#within));
      report.tieStatusTo(this.basis);
    } finally {
      clearTimeout(this.#timer);
    }
  }

  /**
   * The solution runs apart from the attempt, but after the same earlier blocks. So neither sees
   * anything of the other, and an edit above counts for both.
   * @returns {Promise<RunResult>}
   */
  async #grade() {
    const { dataset } = /** @type {HTMLElement} */ (this.cell.node.closest(".fb-exercise"));
    const task = { ...JSON.parse(dataset.task ?? "{}"), starter: this.cell.original };
    const tried = await this.#ask({ code: this.request.code, task });
    if (tried.earlier !== undefined) return tried;
    const attempt = { answers: tried.answers, mistakes: dataset.mistakes ?? "[]" };
    // An error can be a known mistake too, and it takes no solution to tell.
    const code = tried.error ? "" : (this.chapter.solutionOf(this.cell)?.original ?? "");
    const { complaints, error } = await this.#ask({ code, task, attempt });
    const unsolved = `Reset the earlier blocks. With your edits, the solution fails: ${error}`;
    return { ...tried, complaints: complaints ?? [unsolved] };
  }

  /** @param {RunRequest} request */
  #ask(request) {
    const earlier = this.earlier.map((step) => step.request);
    return python.run(this.chapter.needs, earlier, request, {
      signal: this.#stopper.signal,
      onStage: (stage) => this.#tell(stage),
    });
  }

  /** @param {Stage} stage */
  #tell(stage) {
    const { report } = this.cell;
    const within = "running" in stage ? this.earlier[stage.running]?.block : undefined;
    this.#within = within;
    clearTimeout(this.#timer);
    if ("downloading" in stage) return report.sayProgress(stage.downloading);
    if (report.status.textContent !== "Running…") report.say("Running…");
    // Most stages pass at once, and naming each would make the line flicker.
    if ("starting" in stage) {
      this.#timer = setTimeout(() => report.say("Starting Python…"), SLOW_BLOCK_MS / 5);
    } else if (within) {
      const name = () => report.say("First running ", null, ...this.#name(within));
      this.#timer = setTimeout(name, SLOW_BLOCK_MS);
    }
  }

  /**
   * @param {{ block: Cell, basis: string }} earlier
   * @param {RunResult} result
   */
  #blame({ block, basis }, result) {
    const { report } = this.cell;
    block.report.show(result, basis);
    report.result.hidden = true;
    report.say("First mend or reset the error in ", false, ...this.#name(block));
    report.tieStatusTo(this.basis);
    this.chapter.refresh();
    block.reveal();
  }

  /**
   * @param {Cell} block
   * @returns {(Node | string)[]} the end of a sentence, with a way to get there
   */
  #name(block) {
    const number = this.chapter.cells.indexOf(block) + 1;
    const goThere = () => {
      block.reveal();
      block.runButton.focus();
    };
    const link = button(`block ${number}`, goThere, "fb-link");
    return ["an earlier block: ", link, "."];
  }
}
