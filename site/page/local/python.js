/** Downloads Python and the packages, and starts them. */
import { PACKS } from "./release.js";

/**
 * @param {(loaded: number) => void} progress told the bytes so far
 * @returns {Promise<Record<string, ArrayBuffer>>} each pack, unzipped
 */
export async function download(progress) {
  let loaded = 0;
  const counter = () =>
    new TransformStream({
      transform(chunk, stream) {
        progress((loaded += chunk.length));
        stream.enqueue(chunk);
      },
    });
  const packs = Object.entries(PACKS).map(async ([name, { address }]) => {
    const { ok, body } = await fetch(new URL(`../${address}`, import.meta.url));
    if (!ok || !body) throw new Error(`${address} is missing`);
    // @ts-expect-error -- Chromium 80 has DecompressionStream, though the types of 2022 lack it
    const unzipped = body.pipeThrough(counter()).pipeThrough(new DecompressionStream("gzip"));
    return [name, await new Response(unzipped).arrayBuffer()];
  });
  return Object.fromEntries(await Promise.all(packs));
}

/**
 * @param {Record<string, ArrayBuffer>} packs
 * @returns {Promise<any>} Pyodide
 */
export async function start({ interpreter, stdlib, libraries, adjudge }) {
  const [{ loadPyodide }, { default: createPyodideModule }, { default: info }] = await Promise.all(
    ["pyodide", "pyodide.asm", "abi"].map((name) => import(`../engine/${name}.js`)),
  );
  // Pyodide fetches two files by name. From here on, nothing in this worker can reach the network.
  self.fetch = async (address) => {
    if (String(address).endsWith("/python_stdlib.zip")) return new Response(stdlib);
    return new Response(interpreter, { headers: { "Content-Type": "application/wasm" } });
  };
  const python = await loadPyodide({
    createPyodideModule,
    indexURL: new URL("../engine/", import.meta.url).href,
    lockFileContents: { info, packages: {} },
  });
  self.fetch = () => Promise.reject(new TypeError("The engine does not use the network."));
  // Imports make many objects and little garbage, and searching them for it only adds to the wait.
  python.runPython("import gc; gc.set_threshold(100_000)");
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const pack of [libraries, adjudge]) python.unpackArchive(pack, "zip", { extractDir });
  return python;
}
