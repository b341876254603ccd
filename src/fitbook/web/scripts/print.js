// A print is a task sheet, unless the answers are asked for. styles/print.css does the hiding.

// The theme opens every fold for printing. This listens before it does, to note which are closed.
addEventListener("beforeprint", () => {
  for (const fold of selectAll(document, ".fb-fold", HTMLDetailsElement)) {
    fold.classList.toggle("fb-closed", !fold.open);
  }
  for (const image of document.images) image.loading = "eager";
});

onPage((article) => {
  if (!article.querySelector(".fb-task, .fb-worked, .fb-solution")) return;
  const box = element("input", { type: "checkbox" });
  box.addEventListener("change", () => article.classList.toggle("fb-with-answers", box.checked));
  const controls = element(
    "p",
    { className: "fb-print" },
    button("Print this page", () => print()),
    element("label", {}, box, "with the answers"),
  );
  (article.querySelector(".fb-colophon") ?? article).append(controls);
});
