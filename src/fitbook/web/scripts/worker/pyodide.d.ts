// As much of Pyodide, and of Emscripten beneath it, as the worker uses.

declare function loadPyodide(options: {
  indexURL: string;
  packages: string[];
  env: Record<string, string>;
  stdout(line: string): void;
  stderr(line: string): void;
}): Promise<Pyodide>;

interface Pyodide {
  loadedPackages: Record<string, string>;
  unpackArchive(bytes: ArrayBuffer, format: "zip", options: { extractDir: string }): void;
  runPython(code: string): unknown;
  FS: EmscriptenFiles;
  _module: {
    HEAPU8: Uint8Array<ArrayBuffer>;
    LDSO: { loadedLibsByName: object; loadedLibsByHandle: object };
    /** With 0, the end of the memory that is in use. */
    _sbrk(more: number): number;
    /** How many JavaScript objects Python holds. */
    _hiwire_num_refs(): number;
  };
}

interface EmscriptenFiles {
  root: FileNode;
  currentPath: string;
  nameTable: (FileNode | undefined)[];
  streams: ({ node: FileNode; shared: object } | null)[];
  writeFile(path: string, bytes: Uint8Array): void;
}

interface FileNode {
  /** A file's bytes, or a folder's entries. */
  contents?: Int8Array | Uint8Array | Record<string, FileNode> | null;
}

/** An entry of pyodide-lock.json. */
interface LockedPackage {
  name: string;
  file_name: string;
  sha256: string;
}
