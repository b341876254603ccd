// Start Pyodide from the files that the page hands over. The worker itself downloads nothing.

class Damaged extends Error {
  /** @param {string[]} addresses */
  constructor(addresses) {
    super(`Damaged: ${addresses.join(", ")}`);
    this.addresses = addresses;
  }
}

/**
 * @param {StartJob} job
 * @returns {Promise<Pyodide>} with the packages and the kernel in place
 */
async function load(job) {
  const { folder, kernel, blobs, packages } = job;
  /** @type {(address: string, type?: string) => Blob} */
  const file = (address, type) => new Blob([blobs.get(address) ?? ""], { type });

  // Pyodide avoids a fault of WebKit's on an iPad, but misses one that calls itself a Mac.
  if (job.isIPad) Object.defineProperty(navigator, "platform", { value: "iPad" });

  /** @type {Record<string, LockedPackage>} */
  const lock = JSON.parse(await file(`${folder}pyodide-lock.json`).text()).packages;
  const damaged = [];
  for (const { file_name, sha256 } of packages.map((name) => lock[name])) {
    if (!(await hasHash(file(folder + file_name), sha256))) damaged.push(folder + file_name);
  }
  if (damaged.length) throw new Damaged(damaged);

  const plainFetch = fetch;
  self.fetch = async (url, options) => {
    if (!blobs.has(String(url))) return plainFetch(url, options);
    return new Response(file(String(url), String(url).endsWith(".wasm") ? "application/wasm" : ""));
  };
  for (const script of ["pyodide.js", "pyodide.asm.js"]) {
    importScripts(URL.createObjectURL(file(folder + script, "text/javascript")));
  }
  const pyodide = await Promise.race([
    failureToCompile(),
    loadPyodide({
      indexURL: folder,
      packages,
      env: { PYTHONHASHSEED: "0" },
      stdout() {},
      stderr() {},
    }),
  ]);
  // A package that fails to load is only logged. Its file was sound, so memory ran out.
  const missing = packages.find((name) => !(lock[name].name in pyodide.loadedPackages));
  if (missing) throw new RangeError(`${missing} did not load`);
  pyodide.unpackArchive(await file(kernel).arrayBuffer(), "zip", { extractDir: "/lib/kernel" });
  return pyodide;
}

/**
 * Asks `fetch`, because a site that is served without HTTPS has no `crypto.subtle`.
 * @param {Blob} blob
 * @param {string} sha256 in hexadecimal
 */
async function hasHash(blob, sha256) {
  const bytes = sha256.replace(/../g, (pair) => String.fromCharCode(Number.parseInt(pair, 16)));
  const address = URL.createObjectURL(blob);
  const [{ status }] = await Promise.allSettled([
    fetch(address, { integrity: `sha256-${btoa(bytes)}` }),
  ]);
  URL.revokeObjectURL(address);
  return status === "fulfilled";
}

/**
 * Pyodide only logs a damaged interpreter, and then waits for ever.
 * @returns {Promise<never>}
 */
function failureToCompile() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const compiling = instantiate(...given);
      compiling.catch(reject);
      return compiling;
    };
  });
}
