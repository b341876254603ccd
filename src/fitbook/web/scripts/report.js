// What a block says about a run: a status line, and the learner's own result. Each is tied to the
// code that it is about, and stops claiming to be true when that code changes.

class Report {
  status = liveRegion("fb-feedback");
  result = element("figure", { className: "fb-result fb-own", hidden: true });
  #caption = element("figcaption");
  /**
   * The code that each is about, with that of the blocks above. A status that is about no code,
   * such as the news of a download, has null.
   * @type {{ status: string | null, result: string | null }}
   */
  #basis = { status: null, result: null };

  /**
   * @param {string} message
   * @param {boolean | null} right null for a message that is neither good nor bad news
   * @param {(Node | string)[]} more
   */
  say(message, right = null, ...more) {
    this.#basis.status = null;
    this.status.dataset.right = String(right ?? "");
    this.status.replaceChildren(...(message ? [message, ...more] : []));
  }

  /**
   * The words are set once for each download, so that a screen reader is not flooded.
   * @param {DownloadProgress} progress
   */
  sayProgress({ loaded, total }) {
    const words = `Downloading what this code needs: ${inMegabytes(total)}. `;
    if (this.status.firstChild?.textContent !== words) {
      this.say(words, null, element("progress", { max: total || 1, ariaLabel: "Download" }));
    }
    select(this.status, "progress", HTMLProgressElement).value = loaded;
  }

  /** @param {string} basis the code that the present status is about */
  tieStatusTo(basis) {
    this.#basis.status = basis;
  }

  /** Take back a status that is about no code. */
  dropNews() {
    if (this.#basis.status === null) this.say("");
  }

  /**
   * @param {RunResult} result
   * @param {string} basis
   */
  show({ html, error, complaints }, basis) {
    // Made by fitbook.kernel.display, which escapes everything that the code printed.
    this.result.innerHTML = html || "<p>The code ran and printed nothing.</p>";
    this.result.hidden = !html && complaints !== null;
    const heard = spoken(error ? error.slice(-300) : this.result.innerText.slice(0, 300));
    this.result.prepend(this.#caption);
    watchScrollers(this.result);
    this.#linkAdvice();
    const exercise = this.status.closest(".fb-exercise") ?? this.status;
    const notes = [".fb-require", ".fb-mistake"].flatMap((kind) => selectAll(exercise, kind));
    const faults = (complaints ?? [])
      .filter((fault) => !error || typeof fault === "number")
      .map((fault) => (typeof fault === "number" ? wordsOf(notes[fault]) : fault));
    const list = faults.length ? element("ul", {}, ...faults.map((f) => element("li", {}, f))) : "";
    if (error) this.say("The code stopped with an error.", false, list, heard);
    else if (!complaints) this.say("Done.", null, heard);
    else if (faults.length) this.say("Not yet.", false, list);
    else this.say("Right. Well done.", true);
    this.#basis = { status: basis, result: basis };
  }

  #linkAdvice() {
    const [advice] = selectAll(this.result, ".fb-advice");
    if (!advice || addresses.errors === undefined) return;
    const { href } = new URL(`${addresses.errors}#${advice.dataset.anchor}`, siteRoot);
    advice.append(" ", element("a", { href }, "More on this error"), ".");
  }

  /**
   * @param {string} basis the code as it now is
   * @param {boolean} keepOldResult a learner who is mending an error still needs to read it
   */
  follow(basis, keepOldResult) {
    if (this.#basis.status !== null && this.#basis.status !== basis) this.say("");
    const isOld = this.#basis.result !== basis;
    if (isOld && !keepOldResult) this.result.hidden = true;
    this.result.classList.toggle("fb-old", isOld);
    this.#caption.textContent = isOld ? "Out of date: the code has changed since" : "Your result";
  }

  clear() {
    this.say("");
    this.result.hidden = true;
  }
}
