// Say so when the browser refuses to save the learner's work, for as long as it does.
(() => {
  const WARNING =
    "This browser is not saving your work: its storage is blocked or full. " +
    "Your latest answers and code will be lost when you reload or close this tab.";
  const notice = element("div", {
    className: `fb-notice ${fitbookTheme.proseClass}`,
    role: "alert",
  });
  document.body.append(notice);
  const clear = () => notice.replaceChildren();

  let warned = false;
  store.watch(() => {
    if (warned === store.hasUnsavedWork()) return;
    warned = !warned;
    if (warned) notice.append(element("span", {}, WARNING), button("Close", clear));
    else clear();
  });
})();
