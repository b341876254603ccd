// The Web Worker that holds Pyodide.

const CORE = ["pyodide.asm.wasm", "python_stdlib.zip"];
/**
 * Calls that make a library import another one, which no import line shows.
 * @type {Record<string, RegExp | undefined>}
 */
const IMPLIED = {
  pandas: /as_frame|set_output/,
  matplotlib: /\.plot\b|\.hist\(|boxplot|plot_tree|Display\b|dendrogram/,
  scipy: /spearman|kendall|\.kde\b|\.density\b/,
};

const plainFetch = self.fetch.bind(self);
/** @type {Map<string, Promise<Blob> | null>} null once Pyodide has taken the file */
const downloads = new Map();
const tally = { loaded: 0, total: 0 };
/** @type {WorkerSettings} */
let settings;
/** @type {Record<string, LockedPackage>} */
let lock;
/** @type {Pyodide | undefined} */
let pyodide;
/** @type {PythonReader} */
let reader;

/** @param {Reply} message */
const reply = (message) => postMessage(message);

/** @param {unknown} error */
function broken(error, download = true) {
  reply({ broken: String(error instanceof Error ? error.message : error).slice(0, 200), download });
}

/**
 * Fetched by hand to count the bytes, and kept as a blob until Pyodide asks for the file.
 * @param {string} file
 */
async function download(file) {
  const response = await plainFetch(settings.pyodide + file, {
    cache: settings.distrustCache ? "reload" : "default",
  });
  if (!response.ok) throw new Error(`${file}: HTTP ${response.status}`);
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, output) {
      const step = Math.floor(tally.loaded / 5e5);
      tally.loaded += chunk.length;
      if (Math.floor(tally.loaded / 5e5) > step) reply({ progress: tally });
      output.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  return new Blob([bytes], { type: file.endsWith(".wasm") ? "application/wasm" : "" });
}

self.fetch = async (url, options) => {
  const file = String(url).split("/").pop() ?? "";
  const fetched = downloads.get(file);
  if (!fetched) return plainFetch(url, options);
  const blob = URL.createObjectURL(await fetched);
  downloads.set(file, null);
  try {
    return await plainFetch(blob, options); // `options` holds the hash that the browser checks
  } catch (error) {
    broken(`${file} is not the expected file`);
    throw error;
  } finally {
    URL.revokeObjectURL(blob);
  }
};

// Pyodide only logs a damaged interpreter, and then waits for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...given) =>
  instantiate(...given).catch((error) => {
    broken(error);
    return new Promise(() => {});
  });

/** @param {string} code */
function packagesFor(code) {
  const lines = code.match(/(^|[;:])[ \t]*(import|from)[ \t]+[\w., \t]+/gm) ?? [];
  const words = new Set(lines.flatMap((line) => line.replace(/(from\s+\w+).*/, "$1").split(/\W+/)));
  const names = Object.keys(lock).filter(
    (name) =>
      lock[name].file_name in SIZES &&
      (lock[name].imports.some((module) => words.has(module)) || IMPLIED[name]?.test(code)),
  );
  const all = new Set(names);
  for (const name of all)
    for (const needed of lock[name].depends) all.add(needed.replace(/[_.]/g, "-").toLowerCase());
  return [...all];
}

/** @param {string} code */
async function prepare(code) {
  const cache = settings.distrustCache ? "reload" : "default";
  lock ??= (await (await plainFetch(`${settings.pyodide}pyodide-lock.json`, { cache })).json())
    .packages;
  const packages = packagesFor(code).filter((name) => !downloads.has(lock[name].file_name));
  const files = [...(pyodide ? [] : CORE), ...packages.map((name) => lock[name].file_name)];
  if (!files.length) return;
  Object.assign(tally, { loaded: 0, total: files.reduce((sum, file) => sum + SIZES[file], 0) });
  reply({ progress: tally });
  for (const file of files) downloads.set(file, download(file));
  Promise.all(files.map((file) => downloads.get(file))).then(
    () => reply({ progress: { loaded: 1, total: 1 } }),
    broken,
  );

  if (!pyodide) {
    const course = plainFetch(settings.course, { cache }).then((response) =>
      response.arrayBuffer(),
    );
    const scripts = ["pyodide.js", "pyodide.asm.js"].map((file) => settings.pyodide + file);
    if (settings.distrustCache)
      await Promise.all(scripts.map(async (url) => (await plainFetch(url, { cache })).blob()));
    importScripts(...scripts);
    pyodide = await loadPyodide({
      indexURL: settings.pyodide,
      packages,
      env: { PYTHONHASHSEED: "0" },
      stdout() {},
      stderr() {},
    });
    pyodide.unpackArchive(await course, "zip", { extractDir: "/course" });
    reader = /** @type {PythonReader} */ (
      pyodide.runPython(`
      import sys
      sys.path.append("/course")
      sys.dont_write_bytecode = True
      from fitbook.kernel.browser import Reader
      Reader("/course/data")`)
    );
  } else await pyodide.loadPackage(packages, { messageCallback() {} });
  // A package that fails to load is only logged.
  const { loadedPackages } = pyodide;
  const missing = packages.find((name) => !(lock[name].name in loadedPackages));
  if (missing) throw new Error(`${missing} did not load`);
}

/** @param {MessageEvent<Job & WorkerSettings>} event */
self.onmessage = async ({ data }) => {
  settings = data;
  try {
    if ("prepare" in data) await prepare(data.prepare);
    if ("startChapter" in data) reader.start_chapter();
    reply({ result: "run" in data ? JSON.parse(reader.run(JSON.stringify(data.run))) : null });
  } catch (error) {
    broken(error, "prepare" in data);
  }
};
