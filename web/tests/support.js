import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { loadCore } from "../core.js";

/** A core whose requests and replies are objects. */
export async function startCore(host) {
  const read = (file) => readFileSync(new URL(`../build/${file}`, import.meta.url));
  const core = await loadCore({ read, ...host });
  const send = (request, bytes) => {
    const reply = core.call(JSON.stringify(request), bytes);
    return { ...JSON.parse(reply.text), bytes: reply.bytes };
  };
  const ask = (request, bytes) => {
    const reply = send(request, bytes);
    assert.equal(reply.error, undefined);
    return reply;
  };
  const saveScript = (name, text) => ask({ op: "write_file", name: `scripts/${name}.lua` }, Buffer.from(text));
  return { call: core.call, send, ask, saveScript };
}

/** `B3` is row 2 and column 1. */
export function place(address) {
  const [, letters, digits] = address.match(/^([A-Z]+)(\d+)$/);
  const col = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(digits) - 1, col: col - 1 };
}

function corners(area) {
  const [first, last = first] = area.split(":").map(place);
  return { first, last };
}

/** The cells that some patches have painted. */
export class Sheet {
  texts = new Map();
  formats = [];

  paint(patch) {
    for (const { area, rows } of patch.texts) {
      const { first } = corners(area);
      rows.forEach((texts, row) => {
        texts.forEach((text, col) => this.texts.set(`${first.row + row},${first.col + col}`, String(text)));
      });
    }
    for (const format of patch.formats) {
      this.formats.push(...format.areas.map((area) => ({ ...corners(area), format })));
    }
    return this;
  }

  cell({ row, col }) {
    const covers = ({ first, last }) => first.row <= row && row <= last.row && first.col <= col && col <= last.col;
    const { fill, color } = this.formats.findLast(covers).format;
    return { text: this.texts.get(`${row},${col}`) ?? "", fill, font: color };
  }

  words() {
    return [...this.texts.values()].join(" ").replaceAll(/\s+/g, " ");
  }
}
