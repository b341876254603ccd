// "Try another": swap a question's numbers for those of another setting that the build has proved.

/**
 * @typedef {[exact: number, rounded: number]} Goal
 * @typedef {{ slots: string[], goals: Goal[] }} Variant the answer's goal, then each mistake's
 */

class Variants {
  /**
   * The written setting comes first. The rest are shuffled, and none repeats until all are seen.
   * @type {Variant[]}
   */
  #all = [];
  #index = 0;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
  }

  get isWritten() {
    return this.#index === 0;
  }

  async showAnother() {
    if (!this.#all.length) this.#all = await this.#fetch();
    this.#show((this.#index + 1) % this.#all.length);
  }

  showWritten() {
    if (!this.isWritten) this.#show(0);
  }

  /** @returns {Promise<Variant[]>} */
  #fetch() {
    const script = element("script", { src: this.form.dataset.variants });
    document.head.append(script);
    return new Promise((resolve, reject) => {
      script.addEventListener("variants", (event) => {
        const [written, ...others] = /** @type {CustomEvent<Variant[]>} */ (event).detail;
        const drawn = others.map((variant) => ({ variant, place: Math.random() }));
        resolve([written, ...drawn.sort((a, b) => a.place - b.place).map((d) => d.variant)]);
      });
      // After its event, this changes nothing. Without one, the download failed or was damaged.
      script.onload = script.onerror = () => {
        script.remove();
        reject(new Error("The new numbers did not arrive. Check your connection, and try again."));
      };
    });
  }

  /** @param {number} index */
  #show(index) {
    this.#index = index;
    const { slots, goals } = this.#all[index];
    for (const slot of selectAll(this.form, "[data-slot]")) {
      const [value, formula] = [slots[Number(slot.dataset.slot)], slot.querySelector("math")];
      // Only a formula is markup, and the build's own converter made it.
      if (formula) formula.outerHTML = value;
      else (slot.querySelector("code") ?? slot).textContent = value;
    }
    this.form.querySelector("[name=entry]")?.setAttribute("data-goals", JSON.stringify(goals));
  }
}
