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
        wrong.length && `you chose ${counted(wrong.length, "wrong option")}`,
        missed.length && `you missed ${counted(missed.length, "right option")}`,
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
    const { unit = "", stated } = input.dataset;
    const [key, tolerance] = [Number(input.dataset.key), Number(input.dataset.tolerance)];
    const slack = tolerance + 1e-9 * Math.max(1, Math.abs(key));
    /**
     * Close to the exact answer, or to the rounded one that the page shows.
     * @param {number} value
     */
    const near = (value) => [key, Number(stated)].some((goal) => Math.abs(value - goal) <= slack);

    function judge() {
      const entry = readEntry(input.value, unit, Math.abs(key) >= 1000);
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
      answer.open = false;
    }

    return { judge, clear() {}, restore, last: select(form, ".fb-entry") };
  }

  /**
   * @param {HTMLFormElement} form
   * @param {AbortSignal} left
   */
  function setUp(form, left) {
    const question = form.dataset.kind === "number" ? number(form) : choices(form);
    const feedback = liveRegion("fb-feedback");
    const check = element("button", { className: "fb-button fb-primary" }, "Check");
    question.last.after(element("div", { className: "fb-actions" }, check, feedback));

    /** @param {Judgement} judgement */
    function show({ right, message, detail = "" }) {
      feedback.dataset.right = String(right ?? "");
      feedback.replaceChildren(message, spoken(detail));
    }

    function clear() {
      question.clear();
      feedback.replaceChildren();
    }

    const saved = () => store.answer(form.dataset.name ?? "").given;
    /** @type {string | undefined} the saved answer that this form last knew of, as JSON */
    let known;

    function followStore() {
      if (JSON.stringify(saved()) === known) return;
      known = JSON.stringify(saved());
      clear();
      question.restore(saved());
      const result = question.judge();
      if (result.given) show({ ...result, detail: "" });
    }

    form.addEventListener("input", clear);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const result = question.judge();
      const { given, right } = result;
      // A solved task stays solved, so the learner can go on to read why the others are wrong.
      if (given && (right || !store.answer(form.dataset.name ?? "").right)) {
        known = JSON.stringify(given);
        progress.recordAnswer(form, { given, right });
      }
      show(result);
    });
    followStore();
    store.watch(followStore, left);
  }

  onPage((article, left) => {
    for (const form of selectAll(article, ".fb-question", HTMLFormElement)) setUp(form, left);
  });
})();
