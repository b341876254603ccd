// Choose-one, select-all and number questions. Only the Check button, or Enter, submits.
(() => {
  /**
   * @typedef {object} Judgement
   * @property {string} message
   * @property {boolean} [right] absent, like `given`, when there is no answer to judge
   * @property {SavedAnswer["given"]} [given]
   * @property {string} [detail] for a screen reader
   *
   * @typedef {object} Question
   * @property {() => Judgement} judge
   * @property {() => void} clear take back what `judge` showed
   * @property {(given: SavedAnswer["given"]) => void} restore
   * @property {HTMLElement} last the Check button goes after this
   */

  /**
   * @param {number} n
   * @param {string} noun
   */
  const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

  /**
   * @param {HTMLFormElement} form
   * @returns {Question}
   */
  function choices(form) {
    const options = selectAll(form, ".fb-option").map((box) => ({
      box,
      input: select(box, "input", HTMLInputElement),
      why: select(box, ".fb-why", HTMLDetailsElement),
      right: box.dataset.right === "1",
    }));
    const many = form.dataset.kind === "select-all";

    function clear() {
      for (const { box, why } of options) {
        delete box.dataset.state;
        why.open = false;
      }
    }

    function judge() {
      const chosen = options.filter((option) => option.input.checked);
      if (!chosen.length) return { message: "Choose an answer first." };
      const wrong = chosen.filter((option) => !option.right);
      const missed = options.filter((option) => option.right && !option.input.checked);
      const right = !wrong.length && !missed.length;
      clear();
      // After a wrong single choice the others stay closed, so that a retry is a real one.
      for (const option of right || many ? options : chosen) {
        const [state, mark] = option.input.checked
          ? option.right
            ? ["right", "Right."]
            : ["wrong", "Not this one."]
          : option.right
            ? ["missed", "You missed this one."]
            : ["left", "Rightly left out."];
        option.box.dataset.state = state;
        select(option.why, ".fb-mark").textContent = mark;
        option.why.open = true;
      }
      const faults = [
        wrong.length && `you chose ${count(wrong.length, "wrong option")}`,
        missed.length && `you missed ${count(missed.length, "right option")}`,
      ];
      const reasons = (right ? chosen : many ? [...wrong, ...missed] : wrong).map(
        ({ input, why }) => `${input.parentElement?.textContent}: ${why.innerText}`,
      );
      const message = right
        ? "Right."
        : many
          ? `Not yet: ${faults.filter(Boolean).join(" and ")}.`
          : "Not quite. Try again.";
      return {
        right,
        message,
        detail: reasons.join(" "),
        given: chosen.map(({ input }) => input.value),
      };
    }

    /** @param {SavedAnswer["given"]} given */
    function restore(given) {
      for (const { input } of options)
        input.checked = Array.isArray(given) && given.includes(input.value);
    }

    return { judge, clear, restore, last: select(form, "fieldset") };
  }

  /**
   * @param {HTMLFormElement} form
   * @returns {Question}
   */
  function number(form) {
    const input = select(form, "[name=entry]", HTMLInputElement);
    const answer = select(form, ".fb-answer", HTMLDetailsElement);
    const [key, tolerance] = [Number(input.dataset.key), Number(input.dataset.tolerance)];
    /** @param {number} value */
    const near = (value) => Math.abs(value - key) <= tolerance + 1e-9 * Math.max(1, Math.abs(key));

    function judge() {
      const entry = readEntry(input.value, input.dataset.unit ?? "", Math.abs(key) >= 1000);
      if ("message" in entry) return entry;
      // 57% and 0.57 are the same share, whichever way the question states it.
      const readings = input.dataset.percent
        ? entry.percent
          ? [entry.value]
          : [entry.value, entry.value * 100]
        : [entry.percent ? entry.value / 100 : entry.value];
      const right = readings.some(near);
      if (right) answer.open = true;
      const clue = near(-readings[0]) ? "Look at the sign." : "Try again, or open the answer.";
      const detail = right ? answer.innerText : "";
      return {
        right,
        message: right ? "Right." : `Not quite. ${clue}`,
        detail,
        given: input.value,
      };
    }

    /** @param {SavedAnswer["given"]} given */
    function restore(given) {
      input.value = typeof given === "string" ? given : "";
    }

    return { judge, clear() {}, restore, last: select(form, ".fb-entry") };
  }

  /** @param {HTMLFormElement} form */
  function setUp(form) {
    const question = form.dataset.kind === "number" ? number(form) : choices(form);
    const feedback = liveRegion("fb-feedback");
    const check = element("button", { className: "fb-button fb-primary" }, "Check");
    question.last.after(element("div", { className: "fb-actions" }, check, feedback));

    /** @param {Judgement} judgement */
    function show({ right, message, detail = "" }) {
      feedback.dataset.right = String(right ?? "");
      feedback.replaceChildren(message, spoken(detail));
    }

    form.addEventListener("input", () => {
      question.clear();
      feedback.replaceChildren();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const result = question.judge();
      show(result);
      if (result.given) progress.recordAnswer(form, { given: result.given, right: result.right });
    });

    const { given } = store.answer(form.dataset.name ?? "");
    if (given === undefined) return;
    question.restore(given);
    const result = question.judge();
    if (result.given) show({ ...result, detail: "" });
  }

  onPage((article) => selectAll(article, ".fb-question", HTMLFormElement).forEach(setUp));
})();
