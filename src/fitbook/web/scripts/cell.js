// One block of code: its listing or editor, and its Run, Edit and Reset buttons.

/** @typedef {"block" | "starter" | "solution"} Role */

/** A second press this soon is the other half of a double tap. */
const DOUBLE_TAP_MS = 600;
/**
 * The code that each Reset took away, by page and block. It outlasts a change of page.
 * @type {Map<string, string>}
 */
const takenByReset = new Map();

class Cell {
  /** @type {Editor | null} */
  editor = null;
  report = new Report();
  /** What a first Run would download. */
  price = element("div", { className: "fb-feedback fb-price" });
  #pause = 0;

  /**
   * @param {HTMLElement} node
   * @param {string} key what its edit is stored under
   * @param {Chapter} chapter
   */
  constructor(node, key, chapter) {
    this.node = node;
    this.key = key;
    this.undoKey = `${chapter.page} ${key}`;
    this.chapter = chapter;
    this.role = /** @type {Role} */ (node.dataset.role);
    this.listing = select(node, ".highlight");
    const listed = select(this.listing, "code");
    this.listed = { node: listed, original: listed.cloneNode(true) };
    this.original = listed.textContent.replace(/\n$/, "");
    this.code = this.original;
    this.slider = Slider.in(node);
    if (this.slider) this.slider.onMove = () => this.slide();

    const starter = this.role === "starter";
    this.label = starter ? "Run and check" : "Run";
    this.runButton = button(this.label, () => this.press(), starter ? "fb-primary" : "fb-run");
    this.editButton = button("Edit", () => this.edit());
    this.resetButton = button("Reset", () => this.reset());
    this.undoButton = button("Undo reset", () => this.undoReset());
    const buttons = [this.runButton, this.editButton, this.resetButton, this.undoButton];
    const { status, result } = this.report;
    const actions = element("div", { className: "fb-actions" }, ...buttons, status, this.price);
    this.listing.after(actions, result);
    if (starter) this.openEditor();
  }

  /** The code on the screen. A slider changes a listing without making an edit of it. */
  get shown() {
    return this.slider && !this.editor ? withFirstLine(this.code, this.slider.line) : this.code;
  }

  /**
   * @param {string} code
   * @returns {RunRequest}
   */
  request(code = this.code) {
    return { code, raises: code === this.original ? this.node.dataset.raises : undefined };
  }

  refresh() {
    const isEdited = this.code !== this.original;
    this.report.follow(this.chapter.basisOf(this), isEdited);
    const isOpened = this.editor !== null && this.role !== "starter";
    this.listing.hidden = this.editButton.hidden = this.editor !== null;
    this.resetButton.hidden =
      this.report.result.hidden && !isOpened && this.shown === this.original;
    this.undoButton.hidden = !takenByReset.has(this.undoKey);
    this.node.classList.toggle("fb-edited", isEdited);
  }

  openEditor() {
    this.editor = createEditor(this.code, {
      onChange: (code) => this.save(code),
      onRun: () => this.chapter.run(this),
    });
    this.listing.after(this.editor.node);
    return this.editor;
  }

  closeEditor() {
    if (this.role === "starter") return;
    this.editor?.node.remove();
    this.editor = null;
  }

  edit() {
    const { shown } = this;
    const { area } = this.openEditor();
    this.save(shown);
    area.focus();
  }

  /** @param {string} code */
  setCode(code) {
    this.code = code;
    if (this.chapter.running?.cell !== this) this.report.dropNews();
    if (code !== this.original) takenByReset.delete(this.undoKey);
    if (code !== this.original && !this.editor) this.openEditor();
    this.editor?.show(code);
    this.slider?.follow(code.split("\n")[0]);
    this.relist();
  }

  /** @param {string} code */
  save(code) {
    this.setCode(code);
    store.saveEdit(this.chapter.page, this.key, code === this.original ? null : code);
  }

  /** @param {string | undefined} stored the edit in the store, which another tab may have made */
  follow(stored = this.original) {
    if (stored === this.code) return;
    if (stored === this.original) this.closeEditor();
    this.setCode(stored);
  }

  reset() {
    if (this.code !== this.original) takenByReset.set(this.undoKey, this.code);
    this.closeEditor();
    if (this.chapter.running?.cell !== this) this.report.clear();
    this.save(this.original);
    this.runButton.focus();
  }

  undoReset() {
    this.save(takenByReset.get(this.undoKey) ?? this.code);
    this.runButton.focus();
  }

  slide() {
    if (!this.slider) return;
    this.report.result.hidden = true; // it would cover the frames
    const setsValue = this.code.split("=")[0].trim() === this.slider.name;
    if (this.editor && setsValue) this.save(withFirstLine(this.code, this.slider.line));
    this.relist();
    this.chapter.refresh();
  }

  /** Put the slider's value in the first line of the listing. */
  relist() {
    if (!this.slider) return;
    const { node, original } = this.listed;
    node.replaceChildren(...original.cloneNode(true).childNodes);
    const texts = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text instanceof Text; text = texts.nextNode()) {
      const end = text.data.indexOf("\n");
      text.deleteData(0, end < 0 ? text.length : end);
      if (end >= 0) return text.before(...highlighted(this.slider.line));
    }
  }

  press() {
    if (this.runButton.hasAttribute("aria-disabled")) return;
    const { running } = this.chapter;
    if (running?.cell === this) running.stop();
    else this.chapter.run(this);
  }

  /** @param {"running" | "stopped" | "done"} state a press has just caused either of the first two */
  showState(state) {
    this.runButton.textContent = state === "running" ? "Stop" : this.label;
    clearTimeout(this.#pause);
    const listen = () => this.runButton.removeAttribute("aria-disabled");
    if (state === "done") return listen();
    this.runButton.setAttribute("aria-disabled", "true");
    this.#pause = setTimeout(listen, DOUBLE_TAP_MS);
  }

  /** Bring the block's code into view, even from inside a closed fold or another tab. */
  reveal() {
    for (let node = this.listing; node.parentElement; node = node.parentElement) {
      if (node instanceof HTMLDetailsElement) node.open = true;
      if (node.matches(".tabbed-block")) chooseTab(node);
    }
    this.runButton.scrollIntoView({ block: "center" });
  }
}

/**
 * @param {string} code
 * @param {string} line
 */
function withFirstLine(code, line) {
  return [line, ...code.split("\n").slice(1)].join("\n");
}

/** @param {HTMLElement} panel of a set of tabs, which has a radio button for each */
function chooseTab(panel) {
  const index = [...(panel.parentElement?.children ?? [])].indexOf(panel);
  selectAll(panel.closest(".tabbed-set") ?? panel, ":scope > input")[index]?.click();
}
