// A learner's progress and edits, in localStorage. docs/contributing/browser.md gives the format.
Fitbook.store = (() => {
  const VERSION = 1;
  const KEY = `fitbook:${Fitbook.root.pathname}`;
  const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
  const empty = () => ({ version: VERSION, answers: {}, finished: {}, edits: {}, last: {} });
  let memory = empty();
  let memoryOnly = false;

  // Read afresh each time, so that two tabs do not overwrite each other.
  function read() {
    if (memoryOnly) return memory;
    let text = null;
    try {
      text = localStorage.getItem(KEY);
      const saved = text === null ? empty() : JSON.parse(text);
      // A later release wrote this. Leave it whole for that release.
      if (saved.version > VERSION) memoryOnly = true;
      else if (saved.version !== VERSION) throw new Error("no version");
      else {
        memory = empty();
        for (const part of Object.keys(memory)) if (isRecord(saved[part])) memory[part] = saved[part];
      }
    } catch {
      if (text !== null) write(`${KEY}:damaged`, text);
    }
    return memory;
  }

  function write(key, text) {
    try {
      localStorage.setItem(key, text);
    } catch {
      memoryOnly = true; // blocked or full: remember for this visit only
    }
  }

  function change(edit) {
    edit(read());
    if (!memoryOnly) write(KEY, JSON.stringify(memory));
    document.dispatchEvent(new Event("fitbook:stored"));
  }

  function answer(name) {
    const saved = read().answers[name];
    return isRecord(saved) ? saved : {};
  }

  function edits(page) {
    const saved = read().edits[page];
    const entries = Object.entries(isRecord(saved) ? saved : {});
    return Object.fromEntries(entries.filter(([, code]) => typeof code === "string"));
  }

  // `code` is null to forget the edit.
  function saveEdit(page, key, code) {
    const saved = edits(page);
    if (code === null) delete saved[key];
    else saved[key] = code;
    change((state) => (state.edits[page] = saved));
  }

  return { read, change, answer, edits, saveEdit, reset: () => change((s) => Object.assign(s, empty())) };
})();
