// Provides a Python that has what a chapter needs. It outlives a change of chapter.

/**
 * @typedef {object} Needs
 * @property {string[]} modules what the chapter imports
 * @property {Download[]} files its tables and its own modules
 *
 * @typedef {{ downloading: DownloadProgress } | { starting: true } | { running: number }} Stage
 * @typedef {{ signal: AbortSignal, onStage(stage: Stage): void }} Watcher
 */

const python = (() => {
  const [script, folder, kernel] = [addresses.worker, addresses.pyodide, addresses.kernel].map(
    (address) => new URL(address, siteRoot).href,
  );
  // An iPad says that it is a Mac, and only a page, not a worker, can see its touch screen.
  const isIPad = navigator.platform === "MacIntel" && navigator.maxTouchPoints > 1;
  const onDisk = location.protocol === "file:";
  const ownFiles = [script, kernel].map((url) => ({ url, bytes: 0 }));
  /** @type {Interpreter | null} */
  let interpreter = null;

  /** @param {string} module */
  function packageOf(module) {
    const [top] = module.split(".");
    return Object.keys(PYODIDE.packages).find((name) =>
      PYODIDE.packages[name].imports.includes(top),
    );
  }

  /** @param {Needs} needs */
  function packagesFor({ modules }) {
    const names = new Set(modules.flatMap((module) => packageOf(module) ?? []));
    for (const name of names) for (const other of PYODIDE.packages[name].depends) names.add(other);
    return [...names];
  }

  /**
   * @param {string[]} packages
   * @returns {Download[]}
   */
  function runtimeWith(packages) {
    const core = Object.entries(PYODIDE.core).map(([file, bytes]) => ({ file, bytes }));
    const files = [...core, ...packages.map((name) => PYODIDE.packages[name])];
    return [...ownFiles, ...files.map(({ file, bytes }) => ({ url: folder + file, bytes }))];
  }

  /**
   * @param {Needs} needs
   * @returns {Interpreter | null} the one that is running, if it has the packages
   */
  function fitFor(needs) {
    const has = interpreter && !interpreter.ended ? interpreter.packages : null;
    return has && packagesFor(needs).every((name) => has.includes(name)) ? interpreter : null;
  }

  /**
   * A library notes, as it is imported, which others are absent. So one more package means a new
   * Python. It keeps the last one's packages, or two chapters could take turns to replace it.
   * @param {Needs} needs
   */
  function nextPackages(needs) {
    const last = interpreter && !interpreter.ended ? interpreter.packages : [];
    return [...new Set([...packagesFor(needs), ...last])];
  }

  /**
   * @param {string[]} packages
   * @param {Blobs} blobs
   */
  function start(packages, blobs) {
    interpreter?.end();
    interpreter = new Interpreter(script, { folder, kernel, blobs, packages, isIPad });
    return interpreter;
  }

  /** @param {Needs} needs */
  const preloadJob = ({ modules }) => ({ preload: modules.filter(packageOf) });

  /**
   * Start Python and import the chapter's libraries, if that needs no download.
   * @param {Needs} needs
   * @param {AbortSignal} signal
   */
  async function warmUp(needs, signal) {
    if (!fitFor(needs)) {
      const packages = nextPackages(needs);
      const files = runtimeWith(packages);
      if (onDisk || (await downloads.missing(files)).length) return;
      const blobs = await downloads.kept(files);
      if (signal.aborted || blobs.size < files.length) return;
      if (!fitFor(needs)) start(packages, blobs);
    }
    // Nobody asked for this, so a failure waits for Run to meet it again.
    await Promise.allSettled([interpreter?.ask(preloadJob(needs))]);
  }

  /**
   * @param {Needs} needs
   * @returns {Promise<number>} the bytes that Run would download
   */
  async function cost(needs) {
    const runtime = fitFor(needs) ? [] : runtimeWith(nextPackages(needs));
    return onDisk ? 0 : bytesOf(await downloads.missing([...runtime, ...needs.files]));
  }

  /**
   * @param {Needs} needs
   * @param {Watcher} watcher
   * @returns {Promise<{ ready: Interpreter, files: Blobs }>}
   */
  async function prepare(needs, { signal, onStage }) {
    const packages = nextPackages(needs);
    const fit = fitFor(needs);
    const runtime = fit ? [] : runtimeWith(packages);
    // The site has changed since the last download, so drop what it no longer uses.
    if (!fit && (await downloads.missing(ownFiles)).length) {
      await downloads.keepOnly([...runtimeWith(Object.keys(PYODIDE.packages)), ...needs.files]);
    }
    const blobs = await downloads.get([...runtime, ...needs.files], signal, (downloading) =>
      onStage({ downloading }),
    );
    signal.throwIfAborted();
    onStage({ starting: true });
    const ready = fit ?? fitFor(needs) ?? start(packages, blobs);
    // A stop leaves this to go on: none of the learner's code is running yet.
    await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      ready.ask(preloadJob(needs)).then(resolve, reject);
    });
    const isChapters = (/** @type {string} */ url) => needs.files.some((file) => file.url === url);
    return { ready, files: new Map([...blobs].filter(([url]) => isChapters(url)).sort()) };
  }

  /**
   * A library that the code turns out to import is fetched, and the code then runs afresh.
   * @param {Needs} needs
   * @param {RunRequest[]} earlier the blocks above the request
   * @param {RunRequest} request
   * @param {Watcher} watcher
   * @returns {Promise<RunResult>}
   */
  async function run(needs, earlier, request, watcher) {
    if (onDisk) {
      throw new Error(
        'A page opened from disk cannot run Python. In its folder, type "python -m http.server", and open the address that it prints.',
      );
    }
    const { signal, onStage } = watcher;
    const { ready, files } = await prepare(needs, watcher);
    const stop = () => ready.end(signal.reason);
    signal.addEventListener("abort", stop);
    const result = /** @type {RunResult} */ (
      await ready
        .ask({ run: { files, earlier, request } }, (running) => onStage({ running }))
        .finally(() => signal.removeEventListener("abort", stop))
    );
    const lacking = packageOf(result.missing);
    if (!lacking || ready.packages.includes(lacking)) return result;
    const modules = [...needs.modules, result.missing];
    return run({ ...needs, modules }, earlier, request, watcher);
  }

  return { warmUp, cost, run };
})();

// For the tests that run a page's code without its buttons.
Object.assign(window, { Fitbook: { python } });
