// A text area with help for indentation. Its own letters are invisible, and a coloured copy lies
// over them. Tab is left alone, so that focus is never trapped.

/** @typedef {{ node: HTMLElement, area: HTMLTextAreaElement, show(code: string): void }} Editor */

/**
 * @param {string} code
 * @param {{ onChange(code: string): void, onRun(): void }} listeners
 * @returns {Editor}
 */
function createEditor(code, { onChange, onRun }) {
  const INDENT = "    ";
  const area = element("textarea", {
    value: code,
    spellcheck: false,
    wrap: "off",
    ariaLabel: "Python code",
  });
  for (const help of ["autocapitalize", "autocorrect", "autocomplete"])
    area.setAttribute(help, "off");

  const paint = element("div", { className: "fb-paint" });

  function repaint() {
    area.rows = area.value.split("\n").length + 1;
    const letters = document.createDocumentFragment();
    for (const part of highlighted(area.value)) letters.append(part);
    paint.replaceChildren(letters);
    followScroll();
  }

  function followScroll() {
    paint.style.translate = `${-area.scrollLeft}px ${-area.scrollTop}px`;
  }

  /** A browser follows the caret for typing, but not for a change that a script makes. */
  function revealCaret() {
    const caret = element("span", {}, " ");
    paint.replaceChildren(area.value.slice(0, area.selectionEnd), caret);
    const margin = 4 * caret.offsetWidth;
    const { offsetLeft } = caret;
    if (offsetLeft + margin < area.clientWidth) area.scrollLeft = 0;
    else if (
      offsetLeft < area.scrollLeft ||
      offsetLeft > area.scrollLeft + area.clientWidth - margin
    )
      area.scrollLeft = offsetLeft + margin - area.clientWidth;
    followScroll();
    caret.scrollIntoView({ block: "nearest", inline: "nearest" });
    repaint();
  }

  /** @param {string} code from elsewhere, such as another tab */
  function show(code) {
    if (code === area.value) return;
    const { selectionStart, selectionEnd } = area;
    area.value = code;
    if (area === document.activeElement) area.setSelectionRange(selectionStart, selectionEnd);
    repaint();
  }

  /** @param {number} at */
  const lineStart = (at) => area.value.slice(0, at).lastIndexOf("\n") + 1;

  /**
   * execCommand is the only way to change the text and keep the browser's undo history.
   * @param {number} start
   * @param {number} end
   * @param {string} text
   */
  function replace(start, end, text) {
    area.focus();
    area.setSelectionRange(start, end);
    if (text || start < end) document.execCommand(text ? "insertText" : "delete", false, text);
    revealCaret();
  }

  /** @param {boolean} right */
  function shift(right) {
    const { selectionStart: from, selectionEnd: to, value } = area;
    const start = lineStart(from);
    const end = to + `${value.slice(to)}\n`.indexOf("\n");
    const before = value.slice(start, end);
    const after = right ? before.replace(/^/gm, INDENT) : before.replace(/^ {1,4}/gm, "");
    replace(start, end, after);
    const moved = Math.max(start, to + after.length - before.length);
    area.setSelectionRange(from === to ? moved : start, moved);
    revealCaret();
  }

  // Phone keyboards send no usable key events, but they do send these.
  area.addEventListener("beforeinput", (event) => {
    const { selectionStart: from, selectionEnd: to } = area;
    const line = area.value.slice(lineStart(from), from);
    const typed = event.data ?? "";
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      replace(from, to, `\n${line.replace(/[^ ].*/, "")}${/[:([{]\s*$/.test(line) ? INDENT : ""}`);
    } else if (
      event.inputType === "deleteContentBackward" &&
      from === to &&
      /^( {4})+$/.test(line)
    ) {
      event.preventDefault();
      replace(from - INDENT.length, to, "");
    } else if (event.inputType === "insertText" && /^[“”‘’]$/.test(typed)) {
      event.preventDefault(); // a phone's curly quotes are not Python
      replace(from, to, "“”".includes(typed) ? '"' : "'");
    }
  });
  area.addEventListener("keydown", (event) => {
    const action = { Enter: onRun, "]": () => shift(true), "[": () => shift(false) }[event.key];
    if (!action || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    action();
  });
  area.addEventListener("input", () => {
    repaint();
    onChange(area.value);
  });
  area.addEventListener("scroll", followScroll);
  repaint();

  const tools = element(
    "div",
    { className: "fb-editor-tools" },
    element("small", {}, "Ctrl+Enter runs. Ctrl+] and Ctrl+[ indent."),
    button("Outdent", () => shift(false), "fb-link"),
    button("Indent", () => shift(true), "fb-link"),
  );
  const pane = element("div", { className: "fb-pane", ariaHidden: "true" }, paint);
  const field = element("div", { className: "fb-field" }, area, pane);
  return { node: element("div", { className: "fb-editor" }, field, tools), area, show };
}
