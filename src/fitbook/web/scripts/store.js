// A learner's progress and edits, in localStorage. docs/contributing/browser.md gives the format.

/**
 * @typedef {{ given?: string | string[], right?: boolean }} SavedAnswer
 *
 * @typedef {object} Saved What a part holds may be damaged, so its reader checks it.
 * @property {number} version
 * @property {Record<string, unknown>} answers
 * @property {Record<string, unknown>} finished
 * @property {Record<string, unknown>} edits
 * @property {Record<string, unknown>} last
 */

const store = (() => {
  const VERSION = 1;
  const KEY = `fitbook:${siteRoot.pathname}`;
  const PARTS = /** @type {const} */ (["answers", "finished", "edits", "last"]);
  /** @returns {Saved} */
  const empty = () => ({ version: VERSION, answers: {}, finished: {}, edits: {}, last: {} });
  let memory = empty();
  let memoryOnly = false;

  /**
   * @param {unknown} value
   * @returns {Record<string, unknown>} empty for anything but an object
   */
  function record(value) {
    return typeof value === "object" && !Array.isArray(value) ? { ...value } : {};
  }

  /** Read afresh each time, so that two tabs do not overwrite each other. */
  function read() {
    if (memoryOnly) return memory;
    let text = null;
    try {
      text = localStorage.getItem(KEY);
      const saved = record(text === null ? empty() : JSON.parse(text));
      // A later release wrote this. Leave it whole for that release.
      if (Number(saved.version) > VERSION) memoryOnly = true;
      else if (saved.version !== VERSION) throw new Error("no version");
      else {
        memory = empty();
        for (const part of PARTS) memory[part] = record(saved[part]);
      }
    } catch {
      if (text !== null) write(`${KEY}:damaged`, text);
    }
    return memory;
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  function write(key, text) {
    try {
      localStorage.setItem(key, text);
    } catch {
      memoryOnly = true; // blocked or full: remember for this visit only
    }
  }

  /** @param {(state: Saved) => void} edit */
  function change(edit) {
    edit(read());
    if (!memoryOnly) write(KEY, JSON.stringify(memory));
    document.dispatchEvent(new Event("fitbook:stored"));
  }

  /**
   * @param {string} name
   * @returns {SavedAnswer}
   */
  function answer(name) {
    const { given, right } = record(read().answers[name]);
    const text = typeof given === "string" ? given : undefined;
    return { given: Array.isArray(given) ? given.map(String) : text, right: right === true };
  }

  /**
   * @param {string} page
   * @returns {Record<string, string>} the learner's code, by the key of its block
   */
  function edits(page) {
    const entries = Object.entries(record(read().edits[page]));
    return Object.fromEntries(
      entries.flatMap(([key, code]) => (typeof code === "string" ? [[key, code]] : [])),
    );
  }

  /**
   * @param {string} page
   * @param {string} key
   * @param {string | null} code null to forget the edit
   */
  function saveEdit(page, key, code) {
    const saved = edits(page);
    if (code === null) delete saved[key];
    else saved[key] = code;
    change((state) => {
      state.edits[page] = saved;
    });
  }

  const reset = () => change((state) => Object.assign(state, empty()));
  return { read, change, answer, edits, saveEdit, reset };
})();
