// Step through the frames that the build drew for each value.

class Slider {
  /** @type {WeakMap<Element, Slider>} */
  static #all = new WeakMap();
  /** Called when the learner has moved it. */
  onMove = () => {};

  /** @param {HTMLElement} cell */
  static in(cell) {
    return Slider.#all.get(cell.querySelector(".fb-slider") ?? cell);
  }

  /**
   * @param {HTMLElement} node
   * @param {AbortSignal} left
   */
  constructor(node, left) {
    Slider.#all.set(node, this);
    this.node = node;
    this.name = node.dataset.name ?? "";
    this.frames = selectAll(node, ".fb-frame");
    this.value = element("b", { ariaHidden: "true" });
    const longest = Math.max(...this.frames.map(({ dataset }) => dataset.value?.length ?? 0));
    this.value.style.minWidth = `${longest}ch`;
    this.range = element("input", { type: "range", min: "0", max: String(this.frames.length - 1) });
    this.range.valueAsNumber = this.frames.findIndex((frame) => frame.matches(".fb-current"));
    const label = element("span", {}, `${this.name.replaceAll("_", " ")} `, this.value);
    node.append(element("label", { className: "fb-control" }, label, this.range));

    this.range.addEventListener("focus", () => this.#fetchFigures());
    this.range.addEventListener("pointerdown", () => this.#fetchFigures());
    this.range.addEventListener("input", () => {
      this.#fetchFigures();
      this.#show();
      this.onMove();
    });
    const isTouched = () => node.matches(".fb-loaded");
    addEventListener("online", () => isTouched() && this.#fetchFigures(), { signal: left });
    for (const image of node.querySelectorAll("img")) {
      image.addEventListener("load", () => this.#mark(image, ""));
      image.addEventListener("error", () => this.#mark(image, "failed"));
    }
    this.#show();
  }

  /** The line of code that sets the value shown. */
  get line() {
    return this.frames[this.range.valueAsNumber].dataset.line ?? "";
  }

  /** @param {string} line of code; one that no frame has leaves the slider where it is */
  follow(line) {
    const index = this.frames.findIndex(({ dataset }) => dataset.line === line);
    if (index < 0 || index === this.range.valueAsNumber) return;
    this.range.valueAsNumber = index;
    this.#fetchFigures();
    this.#show();
  }

  /** The value, the text and the figure change together. A late figure leaves a notice. */
  #show() {
    const current = this.frames[this.range.valueAsNumber];
    for (const frame of this.frames) frame.classList.toggle("fb-current", frame === current);
    const { value = "" } = current.dataset;
    this.value.textContent = value;
    this.range.ariaValueText = `${value}. ${current.querySelector(".fb-printed")?.textContent ?? ""}`;
  }

  /** The figures wait until the learner reaches for the control. Each touch retries the failed. */
  #fetchFigures() {
    this.node.classList.add("fb-loaded");
    for (const image of this.node.querySelectorAll("img")) {
      if (image.complete && image.naturalWidth) continue;
      image.loading = "eager";
      if (image.complete) image.setAttribute("src", image.src);
      this.#mark(image, "loading");
    }
  }

  /**
   * @param {HTMLImageElement} image
   * @param {"" | "loading" | "failed"} state
   */
  #mark(image, state) {
    const notice = {
      "": "",
      loading: "Loading the figure…",
      failed: "The figure did not load. Move the slider to try again.",
    }[state];
    if (notice) image.parentElement?.setAttribute("data-notice", notice);
    else image.parentElement?.removeAttribute("data-notice");
  }
}

onPage((article, left) => {
  for (const node of selectAll(article, ".fb-slider")) new Slider(node, left);
});
