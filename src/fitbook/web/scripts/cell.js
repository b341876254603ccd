// One block of code: its Run, Edit and Reset buttons, and the learner's own result.

/** @typedef {"block" | "starter" | "solution"} Role */

class Cell {
  /** @type {Editor | null} */
  editor = null;

  /**
   * @param {HTMLElement} node
   * @param {string} key what its edit is stored under
   * @param {Chapter} chapter
   */
  constructor(node, key, chapter) {
    this.node = node;
    this.key = key;
    this.chapter = chapter;
    this.role = /** @type {Role} */ (node.dataset.role);
    this.listing = select(node, ".highlight");
    this.original = select(this.listing, "code").textContent.replace(/\n$/, "");
    this.code = chapter.edits[key] ?? this.original;

    const starter = this.role === "starter";
    this.label = starter ? "Run and check" : "Run";
    this.runButton = button(this.label, () => this.press(), starter ? "fb-primary" : "fb-run");
    this.editButton = button("Edit", () => this.edit().focus());
    this.resetButton = button("Reset", () => this.reset());
    this.status = liveRegion("fb-feedback");
    this.own = element("figure", { className: "fb-result fb-own", hidden: true });
    const controls = [this.runButton, this.editButton, this.resetButton, this.status];
    this.listing.after(element("div", { className: "fb-actions" }, ...controls), this.own);

    if (this.code !== this.original || starter) this.edit();
    this.refresh();
  }

  refresh() {
    const editing = this.editor !== null;
    const untouched = this.code === this.original && (!editing || this.role === "starter");
    this.listing.hidden = this.editButton.hidden = editing;
    this.resetButton.hidden = this.own.hidden && untouched;
    this.node.classList.toggle("fb-has-own", !this.own.hidden);
  }

  edit() {
    this.editor = createEditor(this.code, {
      onChange: (code) => this.save(code),
      onRun: () => this.press(),
    });
    this.listing.after(this.editor.node);
    this.refresh();
    return this.editor.area;
  }

  /** @param {string} code */
  save(code) {
    this.code = code;
    store.saveEdit(this.chapter.page, this.key, code === this.original ? null : code);
    this.refresh();
  }

  reset() {
    this.editor?.node.remove();
    this.editor = null;
    this.own.hidden = true;
    this.say("");
    this.save(this.original);
    if (this.role === "starter") this.edit();
    this.runButton.focus();
  }

  /**
   * @param {string} message
   * @param {boolean | null} right null for a message that is neither good nor bad news
   * @param {Node[]} more
   */
  say(message, right = null, ...more) {
    this.status.dataset.right = String(right ?? "");
    this.status.replaceChildren(message, ...more);
  }

  async press() {
    const { chapter } = this;
    if (chapter.running === this) return python.stop();
    if (chapter.running) return this.say("Another block is running. Wait for it, or stop it.");
    this.runButton.textContent = "Stop";
    this.say("Running…");
    try {
      this.show(await chapter.run(this));
    } catch (error) {
      this.say(/** @type {Error} */ (error).message, false);
    }
    this.runButton.textContent = this.label;
  }

  /**
   * The words are set once for each download, so that a screen reader is not flooded.
   * @param {DownloadProgress} progress
   */
  showProgress({ loaded, total }) {
    if (loaded >= total) return this.say("Starting Python…");
    const megabytes = (total / 1e6).toFixed(total < 1e6 ? 1 : 0);
    const words = `Downloading Python and its libraries: about ${megabytes} MB. `;
    if (this.status.firstChild?.textContent !== words) {
      this.say(words, null, element("progress", { max: total, ariaLabel: "Download" }));
    }
    select(this.status, "progress", HTMLProgressElement).value = loaded;
  }

  /** @returns {RunRequest} */
  request() {
    const { raises = "", checks = "[]", tolerance } = this.node.dataset;
    const request = { code: this.code, raises: this.code === this.original ? raises : "" };
    if (this.role === "block") return request;
    if (this.role === "solution") return { ...request, exercise: { checks: [] } };
    const solution = this.chapter.solutionOf(this)?.original;
    return {
      ...request,
      exercise: { checks: JSON.parse(checks), tolerance: Number(tolerance), solution },
    };
  }

  /** @param {RunResult} result */
  show({ html, failed, passed, complaints }) {
    // Made by fitbook.kernel.display, which escapes everything that the code printed.
    this.own.innerHTML = `<figcaption>Your result</figcaption>${html || "<p>The code ran and printed nothing.</p>"}`;
    this.own.hidden = !html && passed !== null;
    watchScrollers(this.own);
    this.refresh();
    const result = spoken(this.own.innerText.slice(0, 300));
    const faults = element("ul", {}, ...complaints.map((text) => element("li", {}, text)));
    if (failed) this.say("The code stopped with an error.", false, result);
    else if (passed === null) this.say("Done.", null, result);
    else if (passed) this.say("Right. Well done.", true);
    else this.say("Not yet.", false, faults);
    if (passed) progress.recordAnswer(this.node, { right: true });
  }

  /** Bring the block into view, even from inside a closed fold. */
  reveal() {
    this.node.closest("details")?.setAttribute("open", "");
    this.node.scrollIntoView({ block: "center" });
  }
}
