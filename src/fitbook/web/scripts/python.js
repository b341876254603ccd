// The page's side of the Web Worker that runs Python. The worker outlives a change of chapter.
const python = (() => {
  /**
   * @typedef {object} Pending The job that the worker has not yet answered.
   * @property {(result: RunResult | null) => void} resolve
   * @property {(reason: Error) => void} reject
   * @property {(progress: DownloadProgress) => void} [onProgress]
   */

  /** @type {Record<"worker" | "pyodide" | "course", string>} */
  const addresses = JSON.parse(select(document, "#fb-runtime").textContent);
  /** @param {keyof typeof addresses} name */
  const address = (name) => new URL(addresses[name], siteRoot).href;
  /** @type {Worker | null} */
  let worker = null;
  /** @type {Pending | null} */
  let pending = null;
  let distrustCache = false;

  function stop(reason = new Error("Stopped. Run starts again from the top of the chapter.")) {
    worker?.terminate();
    worker = null;
    pending?.reject(reason);
    pending = null;
  }

  /** @param {string} detail */
  function broken(detail, download = true) {
    distrustCache = download; // the damaged copy may be the one that the browser kept
    const what = download ? "The download failed or was damaged" : "Python crashed";
    stop(new Error(`${what} (${detail}). Press Run to try again.`));
  }

  /** @param {MessageEvent<Reply>} event */
  function hear({ data }) {
    if ("broken" in data) broken(data.broken, data.download);
    else if ("progress" in data) pending?.onProgress?.(data.progress);
    else {
      pending?.resolve(data.result);
      pending = null;
      distrustCache = false;
    }
  }

  function start() {
    const started = new Worker(address("worker"));
    started.onmessage = hear;
    started.onerror = (event) => {
      event.preventDefault();
      broken(event.message || "no connection");
    };
    return started;
  }

  /**
   * @param {Job} job
   * @param {Pending["onProgress"]} [onProgress]
   * @returns {Promise<RunResult | null>}
   */
  function ask(job, onProgress) {
    return new Promise((resolve, reject) => {
      if (location.protocol === "file:") {
        throw new Error(
          'A page opened from disk cannot run Python. In its folder, type "python -m http.server", and open the address that it prints.',
        );
      }
      worker ??= start();
      pending = { resolve, reject, onProgress };
      /** @type {WorkerSettings} */
      const settings = { pyodide: address("pyodide"), course: address("course"), distrustCache };
      worker.postMessage({ ...job, ...settings });
    });
  }

  return {
    /**
     * Fetch and load all that `code` needs.
     * @param {string} code
     * @param {Pending["onProgress"]} onProgress
     */
    prepare: (code, onProgress) => ask({ prepare: code }, onProgress),
    startChapter: () => ask({ startChapter: true }),
    /** @param {RunRequest} request */
    run: (request) => /** @type {Promise<RunResult>} */ (ask({ run: request })),
    stop,
    isAwake: () => worker !== null,
    isBusy: () => pending !== null,
  };
})();

// For the tests that run a page's code without its buttons.
Object.assign(window, { Fitbook: { python } });
