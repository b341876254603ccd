// Choose-one, select-all and number questions. Only the Check button, or Enter, submits.
(() => {
  /**
   * @typedef {object} Judgement
   * @property {string} message
   * @property {boolean} [right] absent, like `given`, when there is no answer to judge
   * @property {SavedAnswer["given"]} [given]
   * @property {string} [detail] for a screen reader
   * @property {Node} [words] the author's, for this wrong answer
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
    const mistakes = selectAll(form, ".fb-mistake");
    const { unit = "", percent, tolerance } = input.dataset;

    function judge() {
      /** @type {Goal[]} */
      const [goal, ...slips] = JSON.parse(input.dataset.goals ?? "");
      const entry = readEntry(input.value, unit, Math.abs(goal[0]) >= 1000);
      if ("message" in entry) return entry;
      const readings = readingsOf(entry, Boolean(percent));
      const slack = Number(tolerance) + 1e-9 * Math.max(1, Math.abs(goal[0]));
      /** @param {number[]} aims */
      const near = (aims) => aims.some((aim) => readings.some((r) => Math.abs(r - aim) <= slack));
      const right = near(goal);
      const slip = right ? undefined : mistakes[slips.findIndex(near)];
      if (slip) return { right, message: "Not quite.", words: wordsOf(slip), given: input.value };
      if (right) answer.open = true;
      const clue = near([-goal[0]]) ? "Look at the sign." : "Try again, or open the answer.";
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
    const variants = new Variants(form);
    const another = form.dataset.variants ? button("Try another", tryAnother) : "";
    question.last.after(element("div", { className: "fb-actions" }, check, another, feedback));

    /** @param {Judgement} judgement */
    function show({ right, message, detail = "", words }) {
      feedback.dataset.right = String(right ?? "");
      feedback.replaceChildren(message, words ?? "", spoken(detail));
    }

    function clear() {
      question.clear();
      feedback.replaceChildren();
    }

    async function tryAnother() {
      try {
        await variants.showAnother();
      } catch (error) {
        return show({ message: /** @type {Error} */ (error).message });
      }
      clear();
      question.restore(undefined);
      show({ message: "New numbers.", detail: select(form, "[id^=prompt-]").innerText });
    }

    const saved = () => store.answer(form.dataset.name ?? "").given;
    /** @type {string | undefined} the saved answer that this form last knew of, as JSON */
    let known;

    function followStore() {
      if (JSON.stringify(saved()) === known) return;
      known = JSON.stringify(saved());
      clear();
      variants.showWritten();
      question.restore(saved());
      if (saved() === undefined) return;
      const result = question.judge();
      const { right } = store.answer(form.dataset.name ?? "");
      if (result.right === right) return show({ ...result, detail: "" });
      question.clear();
      show({ message: "This question has changed since you answered it." });
    }

    form.addEventListener("input", clear);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const result = question.judge();
      const { given, right } = result;
      // A solved task stays solved, so the learner can go on to read why the others are wrong.
      const isSolved = store.answer(form.dataset.name ?? "").right;
      if (given && variants.isWritten && (right || !isSolved)) {
        known = JSON.stringify(given);
        progress.recordAnswer(form, { given, right });
      } else if (right && !isSolved) {
        known = undefined; // an answer to other numbers would be wrong for those on the page
        progress.recordAnswer(form, { right });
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
