// Runs a block in exactly the state that the blocks above it leave. That state is reached from the
// latest snapshot on the way to it, by running the rest again.

/** Blocks that take less than this, in all, are run again sooner than kept. */
const WORTH_KEEPING_MS = { beforeRequest: 100, onTheWay: 1000 };
const KEPT = { snapshots: 8, bytes: 100e6 };
/** Code that can leave JavaScript a callback, which would outlive the memory that it points to. */
const CALLS_JAVASCRIPT = /\b(import|from)\s[\w\s,]*\b(js|pyodide\w*|asyncio)\b/;

class Timeline {
  /** True once Python is tied to something that a snapshot does not hold. */
  spent = false;
  /**
   * By the history that led to each, with the least recently used first.
   * @type {Map<string, Snapshot>}
   */
  #kept = new Map();
  /**
   * The libraries, imported, and nothing of any chapter.
   * @type {Snapshot | undefined}
   */
  #base;
  /** @type {Snapshot | undefined} the last one that was taken or restored */
  #latest;
  /**
   * What has run since the base: a line for the chapter, and one for each block. Null after
   * anything that no later block may build on.
   * @type {string | null}
   */
  #history = "";
  #unkeptMs = 0;
  #ties = "";
  /** @type {Set<string>} */
  #imported = new Set();
  #pyodide;
  #reader;

  /** @param {Pyodide} pyodide */
  constructor(pyodide) {
    this.#pyodide = pyodide;
    // The one Python object that JavaScript holds. It is older than any snapshot, and takes text.
    this.#reader = /** @type {(request: string) => string} */ (
      pyodide.runPython(`
        import sys
        sys.path.append("/lib/kernel")
        sys.dont_write_bytecode = True
        from fitbook.kernel.browser import Reader
        Reader()`)
    );
  }

  /** @param {string[]} modules of the libraries, to be part of the base */
  preload(modules) {
    if (this.#base && modules.every((name) => this.#imported.has(name))) return;
    this.#base?.restore();
    this.#kept.clear();
    this.#call("preload", { modules });
    for (const name of modules) this.#imported.add(name);
    this.#history = "";
    this.#ties = this.#tiesToJavaScript();
    this.#latest = this.#base = this.#take(this.#base);
    this.spent = !this.#base;
  }

  /**
   * @param {RunJob} job
   * @param {(place: number) => void} announce
   * @returns {Promise<RunResult>}
   */
  async run({ files, earlier, request }, announce) {
    const steps = [[...files.keys()], ...earlier, request].map((step) => JSON.stringify(step));
    // The history before each block.
    const histories = steps.map((_, place) => steps.slice(0, place + 1).join("\n"));
    const reached = this.#goTowards(histories.slice(0, -1));
    if (reached < 0) await this.#startChapter(files);

    for (let place = Math.max(reached, 0); ; place++) {
      const isRequest = place === earlier.length;
      this.#history = histories[place];
      this.#keepIfOver(WORTH_KEEPING_MS[isRequest ? "beforeRequest" : "onTheWay"]);
      announce(place);
      const result = this.#runBlock(isRequest ? request : { ...earlier[place], quiet: true });
      this.#history = result.error ? null : histories[place + 1];
      if (isRequest) return result;
      if (result.error) return { ...result, earlier: place };
    }
  }

  /**
   * @param {string[]} histories
   * @returns {number} the last of them that Python could be put in, or -1 for the base
   */
  #goTowards(histories) {
    const reached = histories.findLastIndex((one) => one === this.#history || this.#kept.has(one));
    const history = histories[reached] ?? "";
    if (history === this.#history) return reached;
    this.#latest = this.#kept.get(history) ?? this.#base;
    this.#latest?.restore();
    if (this.#latest && this.#kept.delete(history)) this.#kept.set(history, this.#latest);
    this.#unkeptMs = 0;
    this.#call("reseed", {});
    return reached;
  }

  /** @param {Blobs} files */
  async #startChapter(files) {
    const zips = [...files.keys()].map((_, index) => `/tmp/chapter-${index}.zip`);
    for (const [index, blob] of [...files.values()].entries()) {
      this.#pyodide.FS.writeFile(zips[index], new Uint8Array(await blob.arrayBuffer()));
    }
    if (!this.#call("start_chapter", { zips })) throw new Damaged([...files.keys()]);
  }

  /**
   * @param {RunRequest} request
   * @returns {RunResult}
   */
  #runBlock(request) {
    const start = performance.now();
    const result = this.#call("run", request);
    this.#unkeptMs += performance.now() - start;
    this.spent ||= CALLS_JAVASCRIPT.test(request.code) || this.#ties !== this.#tiesToJavaScript();
    return result;
  }

  /** @param {number} milliseconds */
  #keepIfOver(milliseconds) {
    if (this.#unkeptMs < milliseconds || this.spent || !this.#base || !this.#history) return;
    const baseBytes = this.#base.pages.length * Snapshot.PAGE_BYTES;
    if (Snapshot.bytesInUse(this.#pyodide._module) > baseBytes + KEPT.bytes) return;
    const snapshot = this.#take(this.#latest);
    if (!snapshot) return;
    this.#kept.set(this.#history, snapshot);
    this.#latest = snapshot;
    this.#unkeptMs = 0;
    for (const oldest of this.#kept.keys()) {
      const pages = new Set([this.#base, ...this.#kept.values()].flatMap(({ pages }) => pages));
      const bytes = (pages.size - new Set(this.#base.pages).size) * Snapshot.PAGE_BYTES;
      const fits = this.#kept.size <= KEPT.snapshots && bytes <= KEPT.bytes;
      if (fits || oldest === this.#history) break;
      this.#kept.delete(oldest);
    }
  }

  /**
   * @param {Snapshot | undefined} like
   * @returns {Snapshot | undefined} none if the device has no room for it
   */
  #take(like) {
    try {
      return new Snapshot(this.#pyodide, like);
    } catch (error) {
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }

  #tiesToJavaScript() {
    const { _hiwire_num_refs: countObjects, LDSO } = this.#pyodide._module;
    return `${countObjects()} objects, ${Object.keys(LDSO.loadedLibsByName).length} libraries`;
  }

  /**
   * @param {"preload" | "start_chapter" | "reseed" | "run"} method of fitbook.kernel.browser.Reader
   * @param {object} given
   */
  #call(method, given) {
    return JSON.parse(this.#reader(JSON.stringify([method, given])));
  }
}
