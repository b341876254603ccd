// The files that Python needs. They are kept in Cache Storage, which, unlike the browser's own
// cache, can be asked what it holds without a request to anyone.

/**
 * @typedef {{ url: string, bytes: number }} Download
 * @typedef {{ loaded: number, total: number }} DownloadProgress in bytes
 */

const downloads = (() => {
  const STALL_MS = 30_000;
  /**
   * What Cache Storage would not take: it may be full, and needs HTTPS.
   * @type {Blobs}
   */
  const inMemory = new Map();
  /** @type {Set<string>} addresses whose copy in the browser's own cache may be damaged too */
  const distrusted = new Set();

  /**
   * @template T
   * @param {(cache: Cache) => Promise<T>} use
   * @returns {Promise<T | undefined>} undefined if the browser refuses
   */
  async function withCache(use) {
    try {
      return await use(await caches.open(`fitbook:${siteRoot.pathname}`));
    } catch {
      return undefined;
    }
  }

  /**
   * @param {Download[]} files
   * @returns {Promise<Download[]>} those that are not on the device
   */
  async function missing(files) {
    const kept = (await withCache((cache) => cache.keys()))?.map(({ url }) => url);
    return files.filter(({ url }) => !inMemory.has(url) && !kept?.includes(url));
  }

  /**
   * @param {Download[]} files
   * @returns {Promise<Blobs>} those that are on the device
   */
  async function kept(files) {
    const blobs = new Map();
    for (const { url } of files) {
      const blob =
        inMemory.get(url) ?? (await withCache(async (cache) => (await cache.match(url))?.blob()));
      if (blob) blobs.set(url, blob);
    }
    return blobs;
  }

  /**
   * @param {string} url
   * @param {AbortSignal} signal
   * @param {(bytes: number) => void} count
   */
  async function fetchOne(url, signal, count) {
    const response = await fetch(url, {
      signal,
      cache: distrusted.has(url) ? "reload" : "default",
    });
    if (!response.ok || !response.body) {
      throw new Error(`The download failed (HTTP ${response.status}). Reload the page, then Run.`);
    }
    const reader = response.body.getReader();
    const chunks = [];
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      chunks.push(next.value);
      count(next.value.length);
    }
    const blob = new Blob(chunks);
    distrusted.delete(url);
    const stored = await withCache((cache) => cache.put(url, new Response(blob)).then(() => true));
    if (!stored) inMemory.set(url, blob);
    return blob;
  }

  /**
   * A file that has arrived is kept even if the rest fail, so the next try costs less.
   * @param {Download[]} files
   * @param {AbortSignal} stopped
   * @param {(progress: DownloadProgress) => void} onProgress
   * @returns {Promise<Blobs>}
   */
  async function get(files, stopped, onProgress) {
    const blobs = await kept(files);
    stopped.throwIfAborted();
    const wanted = files.filter(({ url }) => !blobs.has(url));
    if (!wanted.length) return blobs;

    const progress = { loaded: 0, total: bytesOf(wanted) };
    const ending = new AbortController();
    const { signal } = ending;
    stopped.addEventListener("abort", () => ending.abort(stopped.reason), { signal });
    const stall = () =>
      ending.abort(new Error("The download has stalled. Check your connection, then Run again."));
    let watchdog = 0;
    /** @param {number} bytes */
    function count(bytes) {
      clearTimeout(watchdog);
      if (signal.aborted) return;
      watchdog = setTimeout(stall, STALL_MS);
      progress.loaded += bytes;
      onProgress(progress);
    }

    try {
      count(0);
      await Promise.all(
        wanted.map(async ({ url }) => blobs.set(url, await fetchOne(url, signal, count))),
      );
      return blobs;
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof TypeError)) throw error;
      throw new Error("The download failed. Check your connection, then Run again.");
    } finally {
      clearTimeout(watchdog);
      ending.abort();
    }
  }

  /** @param {string[]} urls */
  async function discard(urls) {
    for (const url of urls) {
      distrusted.add(url);
      inMemory.delete(url);
    }
    await withCache((cache) => Promise.all(urls.map((url) => cache.delete(url))));
  }

  /** @param {Download[]} files */
  async function keepOnly(files) {
    const urls = new Set(files.map(({ url }) => url));
    await withCache(async (cache) => {
      for (const { url } of await cache.keys()) if (!urls.has(url)) await cache.delete(url);
    });
  }

  return { missing, kept, get, discard, keepOnly };
})();

/** @param {Download[]} files */
function bytesOf(files) {
  return files.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** @param {number} bytes */
function inMegabytes(bytes) {
  return `about ${Math.max(bytes / 1e6, 0.1).toFixed(bytes < 950_000 ? 1 : 0)} MB`;
}
