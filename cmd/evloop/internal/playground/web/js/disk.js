// What Go takes for a disk: one folder, which holds the editor's texts and can only be read. The engine keeps a
// snippet's writes to itself.

const [folderMode, fileMode] = [0o040755, 0o100644];
const modified = Date.UTC(2024, 0, 1);

let folder = '/';
let files = new Map();
const opened = new Map();
let lastDescriptor = 2;

export function mount(path, texts) {
  folder = path;
  files = new Map(Object.entries(texts).map(([name, text]) => [`${path}/${name}`, new TextEncoder().encode(text)]));
}

function resolve(path) {
  const parts = [];
  for (const part of (path.startsWith('/') ? path : `${folder}/${path}`).split('/')) {
    if (part === '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  return `/${parts.join('/')}`;
}

function namesIn(path) {
  const prefix = path === '/' ? path : `${path}/`;
  const below = [...files.keys()].filter((file) => file.startsWith(prefix));
  return [...new Set(below.map((file) => file.slice(prefix.length).split('/')[0]))];
}

const failure = (code) => Object.assign(new Error(code), { code });

function stat(path) {
  const bytes = files.get(resolve(path));
  if (!bytes && namesIn(resolve(path)).length === 0) throw failure('ENOENT');
  return {
    ...{ dev: 0, ino: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0 },
    ...{ atimeMs: modified, mtimeMs: modified, ctimeMs: modified },
    mode: bytes ? fileMode : folderMode,
    size: bytes?.length ?? 4096,
    isDirectory: () => !bytes,
  };
}

const calls = {
  stat,
  lstat: stat,
  fstat(descriptor) {
    if (!opened.has(descriptor)) throw failure('EBADF');
    return stat(opened.get(descriptor).path);
  },
  readdir: (path) => namesIn(resolve(path)),
  readlink(path) {
    stat(path);
    throw failure('EINVAL');
  },
  open(path) {
    stat(path);
    opened.set(++lastDescriptor, { path: resolve(path), position: 0 });
    return lastDescriptor;
  },
  close: (descriptor) => opened.delete(descriptor),
  read(descriptor, buffer, offset, length, position) {
    const file = opened.get(descriptor);
    if (!files.has(file.path)) throw failure('EISDIR');
    const from = position ?? file.position;
    const part = files.get(file.path).subarray(from, from + length);
    buffer.set(part, offset);
    if (position === null) file.position += part.length;
    return part.length;
  },
};

/** Gives Go's stand-ins for Node's modules this disk. It comes before Go starts. */
export function attach({ fs, path, process }) {
  path.resolve = resolve;
  process.cwd = () => folder;
  fs.constants.O_DIRECTORY = 1 << 16;
  for (const [name, call] of Object.entries(calls)) {
    fs[name] = (...args) => {
      const callback = args.pop();
      let result;
      try {
        result = call(...args);
      } catch (error) {
        return callback(error);
      }
      callback(null, result);
    };
  }
}
