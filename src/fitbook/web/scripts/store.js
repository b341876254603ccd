// A learner's progress and edits, in localStorage. docs/contributing/browser.md gives the format.

/**
 * @typedef {{ given?: string | string[], right?: boolean }} SavedAnswer
 * @typedef {"answers" | "finished" | "edits" | "last"} Part
 * @typedef {Record<Part, Record<string, unknown>>} Saved An entry may be damaged: check it.
 */

const store = (() => {
  const VERSION = 1;
  const KEY = `fitbook:${siteRoot.pathname}`;
  const events = new EventTarget();
  /**
   * What the browser refused. It counts for this visit, and is offered again with each change.
   * @type {Map<string, { part: Part, key: string, value: unknown }>}
   */
  const unsaved = new Map();

  /**
   * @param {unknown} value
   * @returns {Record<string, unknown>} empty for anything but an object
   */
  function record(value) {
    return typeof value === "object" && !Array.isArray(value) ? { ...value } : {};
  }

  /** @returns {Record<string, unknown>} empty if there is nothing that can be read */
  function stored() {
    try {
      return record(JSON.parse(localStorage.getItem(KEY) ?? "{}"));
    } catch {
      return {};
    }
  }

  /**
   * Read afresh each time, so that two tabs do not overwrite each other.
   * @returns {Saved}
   */
  function read() {
    const found = stored();
    const { answers, finished, edits, last } = found.version === VERSION ? found : record(null);
    const saved = {
      answers: record(answers),
      finished: record(finished),
      edits: record(edits),
      last: record(last),
    };
    for (const { part, key, value } of unsaved.values()) saved[part][key] = value;
    return saved;
  }

  /**
   * @param {Partial<Saved>} saved
   * @returns {boolean} whether the browser took it
   */
  function write(saved) {
    const { version } = stored();
    if (Number(version) > VERSION) return false; // leave it whole for the release that wrote it
    try {
      const old = localStorage.getItem(KEY);
      if (old !== null && version !== VERSION) localStorage.setItem(`${KEY}:damaged`, old);
      localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...saved }));
      unsaved.clear();
      return true;
    } catch {
      return false; // blocked or full
    }
  }

  const announce = () => events.dispatchEvent(new Event("change"));
  addEventListener("storage", ({ key }) => (key === KEY || key === null) && announce());
  // A page that comes back from the browser's Back cache has heard nothing meanwhile.
  addEventListener("pageshow", ({ persisted }) => persisted && announce());

  /**
   * @param {Part} part
   * @param {Record<string, unknown>} entries an undefined value removes its entry
   */
  function set(part, entries) {
    for (const [key, value] of Object.entries(entries)) {
      unsaved.set(`${part} ${key}`, { part, key, value });
    }
    write(read());
    announce();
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
    set("edits", { [page]: { ...edits(page), [key]: code ?? undefined } });
  }

  function reset() {
    unsaved.clear();
    write({ answers: {}, finished: {}, edits: {}, last: {} });
    announce();
  }

  /**
   * Hear of every change, made in this tab or in another. The listener compares the store with
   * what it shows, so that a change to something else disturbs nothing.
   * @param {() => void} listener
   * @param {AbortSignal} [until] the signal that `onPage` gives
   */
  function watch(listener, until) {
    events.addEventListener("change", listener, { signal: until });
  }

  /** Whether the learner has made something that will be gone when the tab closes. */
  const hasUnsavedWork = () => [...unsaved.values()].some(({ part }) => part !== "last");

  return { read, set, answer, edits, saveEdit, reset, watch, hasUnsavedWork };
})();
