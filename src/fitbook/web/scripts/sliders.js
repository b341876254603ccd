// Step through the frames that the build drew for each value.
onPage((article) => {
  for (const slider of selectAll(article, ".fb-slider")) {
    const frames = selectAll(slider, ".fb-frame");
    const value = element("b", { ariaHidden: "true" });
    const range = element("input", { type: "range", min: "0", max: String(frames.length - 1) });
    range.valueAsNumber = frames.findIndex((frame) => frame.classList.contains("fb-current"));
    const name = slider.dataset.name?.replaceAll("_", " ");
    slider.append(
      element("label", { className: "fb-control" }, element("span", {}, `${name} `, value), range),
    );

    function label() {
      const frame = frames[range.valueAsNumber];
      const printed = frame.querySelector(".fb-printed")?.textContent ?? "";
      value.textContent = frame.dataset.value ?? "";
      range.ariaValueText = `${frame.dataset.value}. ${printed}`;
    }

    // The frames are fetched when the reader first reaches for the control.
    function load() {
      slider.classList.add("fb-loaded");
      for (const image of slider.querySelectorAll("img")) image.loading = "eager";
    }

    async function move() {
      load();
      label();
      const wanted = frames[range.valueAsNumber];
      // Wait for the figure, so that it never disagrees with the text beside it.
      await Promise.allSettled([...wanted.querySelectorAll("img")].map((image) => image.decode()));
      if (wanted !== frames[range.valueAsNumber]) return;
      for (const frame of frames) frame.classList.toggle("fb-current", frame === wanted);
    }

    value.style.minWidth = `${Math.max(...frames.map((frame) => frame.dataset.value?.length ?? 0))}ch`;
    range.addEventListener("focus", load);
    range.addEventListener("pointerdown", load);
    range.addEventListener("input", move);
    label();
  }
});
