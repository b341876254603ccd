// A plain text area with help for indentation. Tab is left alone, so that focus is never trapped.

/** @typedef {{ node: HTMLElement, area: HTMLTextAreaElement }} Editor */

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

  function fit() {
    area.rows = area.value.split("\n").length + 1;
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
    fit();
    onChange(area.value);
  });
  fit();

  const tools = element(
    "div",
    { className: "fb-editor-tools" },
    element("small", {}, "Ctrl+Enter runs. Ctrl+] and Ctrl+[ indent."),
    button("Outdent", () => shift(false), "fb-link"),
    button("Indent", () => shift(true), "fb-link"),
  );
  return { node: element("div", { className: "fb-editor" }, area, tools), area };
}
