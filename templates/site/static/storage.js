// Keeps the app's folder in the browser's IndexedDB.
//
// Each request runs inside one transaction, so tabs take turns as they would at a server. A file is
// stored in pieces, under [path, number], so that an edit rewrites little of a large database.

import { HOME, TOP, forgetSnapshot, writeFile } from "./python.js";

const PIECE = 65_536;
const STAMP = "stamp";
const CACHE = `${HOME}/cache`;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Gives the path of every file that is worth keeping. */
function pathsIn(FS, folder = HOME) {
  const paths = FS.readdir(folder).filter((name) => !/^\.\.?$/.test(name)).map((name) => `${folder}/${name}`);
  return paths.flatMap((path) => (path === CACHE ? [] : FS.isDir(FS.stat(path).mode) ? pathsIn(FS, path) : path));
}

/** A file's date is set to zero once it is dealt with, so any other date means a change. */
const isChanged = (FS, path) => Number(FS.stat(path).mtime) !== 0;
const markUnchanged = (FS, path) => FS.utime(path, 0, 0);

/** Gives the content of each file that is not as it is in `known`, and null for each that has gone. */
export function changesIn(FS, known = new Map()) {
  const paths = pathsIn(FS);
  const changed = paths.filter((path) => !known.has(path) || isChanged(FS, path));
  const gone = [...known.keys()].filter((path) => !paths.includes(path));
  return new Map([...changed.map((path) => [path, FS.readFile(path)]), ...gone.map((path) => [path, null])]);
}

export function replaceFiles(FS, files) {
  for (const path of pathsIn(FS)) FS.unlink(path);
  for (const [path, bytes] of files) {
    writeFile(FS, path, bytes);
    markUnchanged(FS, path);
  }
}

export class Storage {
  /** This is "forbidden" or "full" while the folder holds changes that the browser did not keep. */
  unkept = "";
  #FS;
  #database = null;
  #stamp;
  #stored = new Map();

  constructor(FS) {
    this.#FS = FS;
  }

  /** Runs `work` once, on the latest files, and stores what it changes if the browser lets it. */
  async around(work) {
    let outcome = null;
    const workOnce = () => (outcome ??= attempt(work));
    const transact = () =>
      this.#transact(workOnce).catch((failure) => {
        this.#database?.close();
        this.#database = null;
        if (!outcome?.failure) this.unkept = failure?.name === "QuotaExceededError" ? "full" : "forbidden";
      });
    await transact();
    // A quick start matters less than the lists.
    if (this.unkept === "full" && (await forgetSnapshot())) await transact();
    const { value, failure } = workOnce();
    if (failure) throw failure;
    return value;
  }

  async #transact(work) {
    this.#database ??= await openDatabase();
    const transaction = this.#database.transaction("pieces", "readwrite");
    const store = transaction.objectStore("pieces");
    const ended = new Promise((resolve) => {
      transaction.oncomplete = () => resolve(null);
      transaction.onabort = () => resolve(transaction.error ?? new Error("aborted"));
    });
    const stamp = await result(store.get(STAMP));
    if (stamp === undefined) {
      // The store is new, or the player has cleared it, so all that is held here goes into it.
      this.#stored.clear();
    } else if (stamp !== this.#stamp) {
      // Another tab's files must not replace changes that are kept nowhere but here.
      if (this.unkept) return;
      await this.#load(store);
      this.#stamp = stamp;
    }
    if (work().failure) return;
    const changes = changesIn(this.#FS, this.#stored);
    const next = changes.size ? String(Math.random()) : stamp;
    try {
      for (const [path, bytes] of changes) this.#store(store, path, bytes);
      if (changes.size) store.put(next, STAMP);
    } catch (failure) {
      transaction.abort();
      throw failure;
    }
    const failure = await ended;
    if (failure) throw failure;
    for (const [path, bytes] of changes) this.#noteStored(path, bytes);
    [this.#stamp, this.unkept] = [next, ""];
  }

  async #load(store) {
    const all = IDBKeyRange.lowerBound([]);
    const [keys, pieces] = await Promise.all([result(store.getAllKeys(all)), result(store.getAll(all))]);
    const files = new Map(keys.map(([path]) => [path, []]));
    keys.forEach(([path], index) => files.get(path).push(pieces[index]));
    this.#stored.clear();
    for (const [path, own] of files) {
      const bytes = new Uint8Array((own.length - 1) * PIECE + own.at(-1).length);
      own.forEach((piece, number) => bytes.set(piece, number * PIECE));
      this.#stored.set(path, bytes);
    }
    replaceFiles(this.#FS, this.#stored);
  }

  #store(store, path, bytes) {
    const old = this.#stored.get(path);
    const count = bytes ? Math.floor(bytes.length / PIECE) + 1 : 0;
    const pieceOf = (whole, number) => whole.subarray(number * PIECE, (number + 1) * PIECE);
    for (let number = 0; number < count; number += 1) {
      const piece = pieceOf(bytes, number);
      const isSame = piece.length && old && isEqual(piece, pieceOf(old, number));
      if (!isSame) store.put(piece.slice(), [path, number]);
    }
    store.delete(IDBKeyRange.bound([path, count], [path, Infinity]));
  }

  #noteStored(path, bytes) {
    if (!bytes) return this.#stored.delete(path);
    this.#stored.set(path, bytes);
    markUnchanged(this.#FS, path);
  }
}

/** Each copy of the site on a host has a database of its own, which every version of it uses. */
function openDatabase() {
  const request = indexedDB.open(`sg40k ${new URL(TOP).pathname}`, 1);
  request.onupgradeneeded = () => request.result.createObjectStore("pieces");
  return result(request);
}

function attempt(work) {
  try {
    return { value: work() };
  } catch (failure) {
    return { failure };
  }
}

function isEqual(one, other) {
  if (one.length !== other.length) return false;
  for (let at = 0; at < one.length; at += 1) if (one[at] !== other[at]) return false;
  return true;
}
