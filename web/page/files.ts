// Brings a scene's files from URLs, or from the user's disk, to where the module's loader reads them.
import type { Runtime } from "./stage.js";

const workingFolder = "/scene/";

export interface Source {
  /** A built-in scene's name, or the first of the files. */
  name: string;
  /** By path, from the working folder. */
  files: Map<string, Uint8Array>;
}

export const builtinSource = (name: string): Source => ({ name, files: new Map() });

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Decodes as the loader does, which keeps a percent sign that starts no escape. */
function pathOf(uri: string) {
  const decoded = uri.replaceAll(/(%[0-9a-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.from(escapes.split("%").slice(1), (digits) => parseInt(digits, 16))),
  );
  return decoded.replaceAll("\\", "/");
}

const lastPartOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** The files beside it that a .gltf or .glb names. What is wrong with a damaged one is for the loader to say. */
function namedUris(bytes: Uint8Array): string[] {
  const text = (part: Uint8Array) => new TextDecoder().decode(part);
  try {
    const binary = text(bytes.subarray(0, 4)) === "glTF";
    const end = binary ? 20 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true) : bytes.length;
    const { buffers = [], images = [] } = JSON.parse(text(bytes.subarray(binary ? 20 : 0, end)));
    const uris: unknown[] = [...buffers, ...images].map(({ uri }) => uri);
    // Like the program, the page follows no file to another site.
    return [...new Set(uris.filter((uri) => typeof uri === "string"))].filter((uri) => !/^data:|:\/\//.test(uri));
  } catch {
    return [];
  }
}

/** `find` gives nothing for a file that is missing, which the loader names if the scene needs it. */
async function gather(name: string, bytes: Uint8Array, find: (uri: string) => Promise<Uint8Array | undefined>) {
  // With no extension, it could be taken for a built-in scene.
  const path = /.\.\w+$/.test(name) ? name : `./${name.replace(/^\.*$/, "scene")}`;
  const source: Source = { name: path, files: new Map([[path, bytes]]) };
  await Promise.all(
    namedUris(bytes).map(async (uri) => {
      const found = await find(uri);
      if (found) source.files.set(pathOf(uri), found);
    }),
  );
  return source;
}

export async function download(url: string | URL): Promise<Uint8Array> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw new Error(`cannot fetch ${String(url).slice(0, 200)}: ${messageOf(error)}`, { cause: error });
  }
}

/** What messages call the file at a URL. */
export function nameAt(address: string, fallback: string) {
  const url = new URL(address, document.baseURI);
  return ["blob:", "data:"].includes(url.protocol) ? fallback : lastPartOf(pathOf(url.pathname)) || fallback;
}

export async function sourceAt(address: string): Promise<Source> {
  const bytes = await download(address);
  const base = new URL(address, document.baseURI);
  return gather(nameAt(address, "scene"), bytes, async (uri) => {
    const url = URL.parse(uri, base);
    return url?.origin === base.origin ? download(url).catch(() => undefined) : undefined;
  });
}

/** A .glb, or a .gltf with its other files, which are matched by name. */
export async function sourceAmong(files: File[]): Promise<Source> {
  const scene = files.find(({ name }) => /\.(glb|gltf)$/i.test(name)) ?? files[0];
  if (!scene) throw new Error("no file was given");
  const bytesOf = async (file: File) => new Uint8Array(await file.arrayBuffer());
  return gather(scene.name, await bytesOf(scene), async (uri) => {
    const file = files.find(({ name }) => name === lastPartOf(pathOf(uri)));
    return file && bytesOf(file);
  });
}

/** The files exist, in memory and without a copy, for as long as `action` runs. */
export function withFiles<Result>({ FS }: Runtime, files: Source["files"], action: () => Result): Result {
  FS.mkdirTree(workingFolder);
  FS.chdir(workingFolder);
  const written = new Set<string>();
  try {
    for (const [path, bytes] of files) {
      const url = new URL(path.split("/").map(encodeURIComponent).join("/"), `file://${workingFolder}`);
      const absolute = decodeURIComponent(url.pathname);
      try {
        FS.mkdirTree(absolute.slice(0, absolute.lastIndexOf("/")));
        FS.writeFile(absolute, bytes, { canOwn: true });
      } catch (cause) {
        throw new Error(`"${path}" cannot be a file's name`, { cause });
      }
      written.add(absolute);
    }
    return action();
  } finally {
    for (const path of written) FS.unlink(path);
  }
}
