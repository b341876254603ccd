// The whole of a resting Python, copied and put back. It stands in for fork(), which a browser
// lacks. No object is asked to copy itself, so closures, generators and aliases all come back.

class Snapshot {
  static PAGE_BYTES = 65536;
  static #BLANK = new Int32Array(Snapshot.PAGE_BYTES / 4);

  /**
   * Python's memory. A page is never written to, so snapshots share those that are equal.
   * @type {Int32Array[]}
   */
  pages = [];
  /**
   * Emscripten keeps files, and its list of loaded libraries, outside that memory.
   * @type {(() => void)[]}
   */
  #restorers = [];
  #module;

  /**
   * @param {Pyodide} pyodide
   * @param {Snapshot} [like] a snapshot that is likely to have many of the same pages
   */
  constructor({ FS, _module: module }, like) {
    this.#module = module;
    for (let at = 0; at < Snapshot.bytesInUse(module); at += Snapshot.PAGE_BYTES) {
      const page = new Int32Array(module.HEAPU8.buffer, at, Snapshot.PAGE_BYTES / 4);
      const known = like?.pages[this.pages.length] ?? Snapshot.#BLANK;
      this.pages.push(Snapshot.#equal(page, known) ? known : page.slice());
    }
    this.#keep(FS, ["currentPath", "nameTable", "streams"]);
    this.#keep(module.LDSO, ["loadedLibsByHandle"]);
    this.#keepFiles(FS);
  }

  restore() {
    const end = Snapshot.bytesInUse(this.#module);
    const { HEAPU8: bytes } = this.#module;
    const words = new Int32Array(bytes.buffer);
    for (const [index, page] of this.pages.entries()) words.set(page, index * page.length);
    bytes.fill(0, this.pages.length * Snapshot.PAGE_BYTES, end);
    for (const restore of this.#restorers) restore();
  }

  /** @param {Pyodide["_module"]} module */
  static bytesInUse(module) {
    return module._sbrk(0) >>> 0;
  }

  /**
   * @param {Int32Array} one
   * @param {Int32Array} other
   */
  static #equal(one, other) {
    for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
    return true;
  }

  /** @param {EmscriptenFiles} FS */
  #keepFiles({ root, streams }) {
    /** @type {(node: FileNode) => Record<string, FileNode>} */
    const entries = ({ contents }) => (ArrayBuffer.isView(contents) ? {} : (contents ?? {}));
    /** @type {(node: FileNode, isLibrary: boolean) => void} */
    const visit = (node, isLibrary) => {
      this.#keep(node);
      // The libraries' bytes are too many to copy. Their files come back if replaced or removed.
      if (!(isLibrary && ArrayBuffer.isView(node.contents))) this.#keep(node, ["contents"]);
      for (const [name, child] of Object.entries(entries(node))) {
        visit(child, isLibrary || (node === root && ["lib", "usr"].includes(name)));
      }
    };
    visit(root, false);
    for (const stream of streams) {
      if (!stream) continue;
      this.#keep(stream);
      this.#keep(stream.shared);
      visit(stream.node, false); // an open file may have no name
    }
  }

  /**
   * @template {object} T
   * @param {T} owner
   * @param {(keyof T)[]} [containers] keep what these fields hold, in place of all the fields
   */
  #keep(owner, containers) {
    if (!containers) {
      const fields = { ...owner };
      this.#restorers.push(() => Object.assign(owner, fields));
    }
    for (const name of containers ?? []) {
      const saved = Snapshot.#copy(owner[name]);
      this.#restorers.push(() => Object.assign(owner, { [name]: Snapshot.#copy(saved) }));
    }
  }

  /** @param {unknown} value */
  static #copy(value) {
    const isList =
      Array.isArray(value) || value instanceof Uint8Array || value instanceof Int8Array;
    if (isList) return value.slice();
    return value && typeof value === "object" ? { ...value } : value;
  }
}
