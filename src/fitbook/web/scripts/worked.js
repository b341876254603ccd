// A worked table opens one row at a time. The learner can fill each row in first, and have it marked.
(() => {
  /** A column of words with more than this many is no set of choices. */
  const MOST_CHOICES = 5;

  /**
   * @typedef {object} Blank
   * @property {HTMLInputElement | HTMLSelectElement} control
   * @property {() => boolean} isRight
   */

  /**
   * A cell's text, unless that would misread it, as 12 for a half.
   * @param {Element} cell
   */
  function textOf(cell) {
    const work = cell.querySelector(".fb-work") ?? cell;
    return work.querySelector("mfrac, msup, msub, msqrt") ? "" : work.textContent.trim();
  }

  /**
   * Right if it rounds to what the table shows.
   * @param {string} text
   * @returns {Blank | undefined}
   */
  function numberBlank(text) {
    const parts = text.match(/^([-−+]?)[$₦€£৳]?([\d,]+(?:\.(\d+))?)(%?)$/);
    if (!parts) return;
    const [, sign, digits, decimals = "", percent] = parts;
    const shown = Number(digits.replaceAll(",", "")) * (/[-−]/.test(sign) ? -1 : 1);
    const control = element("input", { type: "text", autocomplete: "off", spellcheck: false });
    control.style.width = `${text.length + 1.5}ch`;
    const isRight = () => {
      const entry = readEntry(control.value, "", Math.abs(shown) >= 1000);
      const slack = 0.5 * 10 ** -decimals.length + 1e-9;
      const near = (/** @type {number} */ value) => Math.abs(value - shown) <= slack;
      return "value" in entry && readingsOf(entry, Boolean(percent)).some(near);
    };
    return { control, isRight };
  }

  /**
   * @param {string} text
   * @param {string[]} column
   * @returns {Blank | undefined}
   */
  function choiceBlank(text, column) {
    const choices = [...new Set(column.filter((word) => /^[\p{L} ]{1,16}$/u.test(word)))].sort();
    if (!choices.includes(text) || choices.length < 2 || choices.length > MOST_CHOICES) return;
    const options = ["", ...choices].map((word) => element("option", { value: word }, word || "?"));
    const control = element("select", {}, ...options);
    return { control, isRight: () => control.value === text };
  }

  class Worked {
    open = 0;
    /** @type {Blank[]} those of the next row to open */
    blanks = [];
    status = liveRegion("fb-feedback");
    check = button("", () => this.mark(), "fb-primary");
    next = button("", () => this.show(this.open === this.rows.length ? 0 : this.open + 1));
    all = button("Show all", () => {
      this.show(this.rows.length);
      this.next.focus();
    });

    /** @param {HTMLElement} node */
    constructor(node) {
      this.rows = selectAll(node, "tbody tr", HTMLTableRowElement);
      this.headings = selectAll(node, "thead tr:first-child th").map((th) => th.textContent);
      this.given = Number(node.dataset.open);
      for (const cell of this.rows.flatMap((row) => this.covered(row))) {
        cell.append(element("span", { className: "fb-work" }, ...cell.childNodes));
      }
      const controls = [this.check, this.next, this.all, this.status];
      node.append(element("div", { className: "fb-actions" }, ...controls));
      node.addEventListener("keydown", ({ key, target }) => {
        if (key === "Enter" && target instanceof HTMLInputElement) this.mark();
      });
      node.addEventListener("input", ({ target }) => {
        if (target instanceof Element) target.removeAttribute("aria-invalid");
        this.say("");
      });
      this.show(0);
    }

    /** @param {HTMLTableRowElement} row */
    covered(row) {
      return [...row.cells].slice(this.given);
    }

    /**
     * @param {string} message
     * @param {boolean | ""} right
     */
    say(message, right = "", heard = "") {
      this.status.dataset.right = String(right);
      this.status.replaceChildren(message, spoken(heard));
    }

    /** @param {number} count how many rows are open */
    show(count, praise = "") {
      const { rows } = this;
      this.open = count;
      for (const { control } of this.blanks) control.remove();
      for (const [index, row] of rows.entries()) {
        for (const cell of this.covered(row)) cell.classList.toggle("fb-covered", index >= count);
      }
      const isDone = count === rows.length;
      this.blanks = isDone ? [] : this.covered(rows[count]).flatMap((cell) => this.blankIn(cell));
      this.check.textContent = `Check row ${count + 1}`;
      this.check.hidden = !this.blanks.length;
      this.next.textContent = isDone ? "Cover again" : `Show row ${count + 1}`;
      this.all.hidden = isDone;
      const values = count ? [...rows[count - 1].cells].map((cell) => cell.textContent) : [];
      const task = isDone ? "" : this.blanks.length ? "Fill it in first." : "Predict it first.";
      const heard = count ? `Row ${count}: ${values.join(", ")}` : "";
      this.say(praise || task, praise ? true : "", heard);
    }

    /** @param {HTMLTableCellElement} cell */
    blankIn(cell) {
      const column = this.rows.map((row) => textOf(row.cells[cell.cellIndex] ?? cell));
      const blank = numberBlank(textOf(cell)) ?? choiceBlank(textOf(cell), column);
      if (!blank) return [];
      blank.control.ariaLabel = `${this.headings[cell.cellIndex] ?? ""}, row ${this.open + 1}`;
      cell.append(blank.control);
      return [blank];
    }

    mark() {
      const filled = this.blanks.filter(({ control }) => control.value.trim());
      const wrong = filled.filter((blank) => !blank.isRight());
      const empty = this.blanks.filter((blank) => !filled.includes(blank));
      for (const blank of filled) blank.control.ariaInvalid = String(wrong.includes(blank));
      const [first] = [...wrong, ...empty];
      if (!first) this.show(this.open + 1, `Row ${this.open + 1} is right.`);
      else if (wrong.length) {
        const names = wrong.map(({ control }) => control.ariaLabel).join("; ");
        this.say("Not yet. Try each ✗ again, to as many decimals as it needs.", false, names);
      } else this.say(filled.length ? "Right so far. Fill in the rest." : "Fill in the row first.");
      ((first ?? this.blanks[0])?.control ?? this.next).focus();
    }
  }

  onPage((article) => {
    for (const node of selectAll(article, ".fb-worked")) new Worked(node);
  });
})();
