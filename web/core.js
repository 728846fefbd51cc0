// @ts-check
// The JavaScript half of the core's WebAssembly binding. `docs/webassembly.md` lists the requests.

import instantiate from "./build/cellplay_web.js";

/**
 * @typedef {object} Reply
 * @property {string} text JSON.
 * @property {Uint8Array<ArrayBuffer>} bytes A workbook or a file, if the request asked for one.
 */

/**
 * @typedef {object} Core
 * @property {(text: string, bytes?: Uint8Array) => Reply} call Answers one request, which is JSON text.
 */

/**
 * Instantiates the core's first part. An optimised core has placeholders for the functions of its second part, which
 * `tools/split.js` chooses. Loading that part puts the real functions into the table, where the placeholders were.
 *
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Imports} imports
 * @param {(file: string) => Uint8Array<ArrayBuffer>} read
 */
async function instantiateFirstPart(module, imports, read) {
  /** @param {number} index */
  function loadFunction(index) {
    const secondPart = new WebAssembly.Module(read("cellplay_web.deferred.wasm"));
    new WebAssembly.Instance(secondPart, { primary: instance.exports });
    return /** @type {WebAssembly.Table} */ (instance.exports.__indirect_function_table).get(index);
  }

  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    if (from.startsWith("placeholder")) {
      imports[from] ??= {};
      imports[from][name] = (/** @type {unknown[]} */ ...values) => loadFunction(Number(name))(...values);
    }
  }
  const instance = await WebAssembly.instantiate(module, imports);
  return instance;
}

/**
 * Starts a core with an empty home.
 *
 * @param {object} host
 * @param {(file: string) => Uint8Array<ArrayBuffer>} host.read Gives the bytes of a file in `build`, when it is needed.
 * @param {() => boolean} [host.shouldStop] A search asks this from time to time. It must not call the core.
 * @param {(line: string) => void} [host.print] Gets each line that a script prints.
 * @param {string} [host.locale] The player's language, such as `en-GB`.
 * @returns {Promise<Core>}
 */
export async function loadCore({ read, shouldStop = () => false, print = console.log, locale = "en" }) {
  const module = await WebAssembly.compile(read("cellplay_web.wasm"));
  const wasm = await new Promise((resolve, reject) => {
    /** @type {(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => void} */
    const instantiateWasm = (imports, receive) =>
      void instantiateFirstPart(module, imports, read).then(receive, reject);
    instantiate({ printErr: print, instantiateWasm }).then(resolve, reject);
  });

  /** @param {...Uint8Array} parts */
  function setInput(...parts) {
    let at = wasm._cellplay_input(parts.reduce((sum, part) => sum + part.length, 0));
    for (const part of parts) {
      wasm.HEAPU8.set(part, at);
      at += part.length;
    }
  }

  /** @type {(name: number, length: number) => void} */
  const fetchWeights = (name, length) => {
    const game = new TextDecoder().decode(wasm.HEAPU8.subarray(name, name + length));
    setInput(read(`${game}.weights`));
  };

  setInput(new TextEncoder().encode(locale));
  const askToStop = wasm.addFunction(() => Number(shouldStop()), "i");
  wasm._cellplay_start(askToStop, wasm.addFunction(fetchWeights, "vii"), -new Date().getTimezoneOffset());

  return {
    call(text, bytes = new Uint8Array()) {
      const encoded = new TextEncoder().encode(text);
      setInput(encoded, bytes);
      const textLength = wasm._cellplay_call(encoded.length);
      const start = wasm._cellplay_output();
      const output = wasm.HEAPU8.subarray(start, start + wasm._cellplay_output_length());
      return { text: new TextDecoder().decode(output.subarray(0, textLength)), bytes: output.slice(textLength) };
    },
  };
}
