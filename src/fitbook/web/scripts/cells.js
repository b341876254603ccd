// Run, Edit and Reset on each block, and the grading of exercises.
(() => {
  const { element, button, liveRegion, python, store } = Fitbook;
  const megabytes = (bytes) => (bytes / 1e6).toFixed(bytes < 1e6 ? 1 : 0);

  class Cell {
    constructor(node, key, chapter) {
      Object.assign(this, { node, key, chapter, role: node.dataset.role });
      this.listing = node.querySelector(".highlight");
      this.original = this.code = this.listing.querySelector("code").textContent.replace(/\n$/, "");
      this.label = this.role === "starter" ? "Run and check" : "Run";
      this.runButton = button(this.label, () => this.press(), this.role === "starter" ? "fb-primary" : "fb-run");
      this.editButton = button("Edit", () => this.edit().focus());
      this.resetButton = button("Reset", () => this.reset());
      this.status = liveRegion("fb-feedback");
      this.own = element("figure", { className: "fb-result fb-own", hidden: true });
      this.bar = element("div", { className: "fb-actions" }, this.runButton, this.editButton, this.resetButton, this.status);
      this.listing.after(this.bar, this.own);

      this.code = chapter.edits[key] ?? this.original;
      if (this.code !== this.original || this.role === "starter") this.edit();
      this.refresh();
    }

    refresh() {
      this.listing.hidden = this.editButton.hidden = Boolean(this.editor);
      this.resetButton.hidden = this.own.hidden && this.code === this.original && (!this.editor || this.role === "starter");
      this.node.classList.toggle("fb-has-own", !this.own.hidden);
    }

    edit() {
      this.editor = Fitbook.editor(this.code, { onChange: (code) => this.save(code), onRun: () => this.press() });
      this.listing.after(this.editor.node);
      this.refresh();
      return this.editor.area;
    }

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

    say(message, right = "", ...more) {
      this.status.dataset.right = right;
      this.status.replaceChildren(message, ...more);
    }

    async press() {
      const { chapter } = this;
      if (chapter.running === this) return python.stop();
      if (chapter.running) return this.say("Another block is running. Wait for it, or stop it.");
      chapter.running = this;
      this.runButton.textContent = "Stop";
      this.say("Running…");
      try {
        this.show(await chapter.run(this));
      } catch (error) {
        chapter.history = null;
        this.say(error.message, false);
      }
      chapter.running = null;
      this.runButton.textContent = this.label;
    }

    // The words are set once for each download, so that a screen reader is not flooded.
    progress({ loaded, total }) {
      if (loaded >= total) return this.say("Starting Python…");
      const words = `Downloading Python and its libraries: about ${megabytes(total)} MB. `;
      if (this.status.firstChild?.data !== words) {
        this.say(words, "", element("progress", { max: total, ariaLabel: "Download" }));
      }
      this.status.querySelector("progress").value = loaded;
    }

    request() {
      const request = { code: this.code, raises: this.code === this.original ? this.node.dataset.raises : "" };
      if (this.role === "solution") request.exercise = { checks: [] };
      if (this.role === "starter") {
        const { checks, tolerance } = this.node.dataset;
        request.exercise = { checks: JSON.parse(checks), tolerance: Number(tolerance), solution: this.solution().original };
      }
      return request;
    }

    solution() {
      return this.chapter.cells.slice(this.chapter.cells.indexOf(this)).find((cell) => cell.role === "solution");
    }

    show({ html, failed, passed, complaints }) {
      // Made by fitbook.kernel.display, which escapes everything that the code printed.
      this.own.innerHTML = `<figcaption>Your result</figcaption>${html || "<p>The code ran and printed nothing.</p>"}`;
      this.own.hidden = !html && passed !== null;
      Fitbook.watchScrollers(this.own);
      this.refresh();
      const spoken = element("span", { className: "fb-spoken" }, ` ${this.own.innerText.slice(0, 300)}`);
      if (failed) this.say("The code stopped with an error.", false, spoken);
      else if (passed === null) this.say("Done.", "", spoken);
      else if (passed) this.say("Right. Well done.", true);
      else this.say("Not yet.", false, element("ul", {}, ...complaints.map((text) => element("li", {}, text))));
      if (passed) Fitbook.recordAnswer(this.node.closest(".fb-exercise").dataset.name, { right: true });
    }
  }

  class Chapter {
    constructor(article) {
      this.page = Fitbook.pageName();
      this.edits = store.edits(this.page);
      this.history = null; // the code that made the worker's namespace, block by block
      const seen = {};
      this.cells = [...article.querySelectorAll(".fb-cell[data-role]")].map((node) => {
        const { key } = node.dataset;
        seen[key] = (seen[key] ?? 0) + 1;
        return new Cell(node, `${key}-${seen[key]}`, this);
      });
    }

    // A block sees what the blocks above it left, and nothing from those below.
    async run(cell) {
      const earlier = this.cells.slice(0, this.cells.indexOf(cell)).filter(({ role }) => role === "block");
      const request = cell.request();
      const code = [...earlier.map((block) => block.code), request.code, request.exercise?.solution ?? ""];
      await python.ask({ prepare: code.join("\n") }, (progress) => cell.progress(progress));
      cell.say("Running…");

      const rerun = cell.role === "block" && this.history?.length === earlier.length + 1;
      if (rerun) this.history.pop();
      if (!this.history?.every((code, index) => code === earlier[index]?.code)) {
        await python.ask({ startChapter: true });
        this.history = [];
      }
      for (const block of earlier.slice(this.history.length)) {
        const asked = block.request();
        const result = await python.ask({ run: { ...asked, quiet: true } });
        if (result.failed) {
          block.show(result);
          block.node.closest("details")?.setAttribute("open", "");
          block.node.scrollIntoView({ block: "center" });
          throw new Error("An earlier block has an error. Mend it or reset it, then run this one.");
        }
        this.history.push(asked.code);
      }
      const result = await python.ask({ run: request });
      if (cell.role === "block") this.history.push(result.failed ? null : request.code);
      return result;
    }

    // An edit is stored under the code that it changed. If the course has moved on, keep it in view.
    showStrandedEdits(article) {
      for (const [key, code] of Object.entries(this.edits)) {
        if (this.cells.some((cell) => cell.key === key)) continue;
        const fold = element(
          "details",
          { className: "fb-fold" },
          element("summary", {}, "Your edit to a block that has since changed"),
          element("pre", {}, element("code", {}, code)),
          element("p", {}, button("Discard", () => {
            store.saveEdit(this.page, key, null);
            fold.remove();
          })),
        );
        article.append(fold);
      }
    }
  }

  Fitbook.onPage((article) => {
    if (python.isBusy()) python.stop();
    const chapter = new Chapter(article);
    chapter.showStrandedEdits(article);
    if (!python.isAwake()) chapter.cells[0]?.say("Run downloads Python, 12 to 60 MB.");
  });
})();
