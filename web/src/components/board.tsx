// The board that is played on: a grid of the script's cells, with their addresses.

import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import type { Board, Look, Place, View } from "../core/protocol";
import { address, keyName, placeAfter, slantingNeighbours, usePointer, type Send } from "./board-input";
import { boardStyle, cellClass, cellStyle, labelStyle, shiftStyle } from "./cells";
import { useSay, type Say } from "./phrases";

interface Props {
  view: View;
  /** The keys that are the game's, and so do not move the cursor. */
  keys: string[];
  cursor: Place;
  onCursor: (cursor: Place) => void;
  send: Send;
}

/** What a screen reader says of a cell after its address. */
function describe(look: Look, say: Say): string {
  const text = look.text.trim() === look.symbol ? "" : look.text.trim();
  const content = [look.symbol, text, look.note].filter(Boolean).join(" ") || say("page_empty");
  return look.outline ? `${content}, ${say("page_outlined")}` : content;
}

/** A text that is the same for two boards if they differ only in the looks of their cells. */
function shapeOf(board: Board): string {
  const strips = Object.values(board.clues).map((side) => side.length);
  return JSON.stringify({ ...board, cells: null, looks: null, clues: strips });
}

/** Draws again only when one of its inputs has changed. Most moves leave most rows as they were. */
function Memoised({ inputs, draw }: { inputs: unknown[]; draw: () => VNode }) {
  return useMemo(draw, inputs);
}

export function PlayingBoard({ view, keys, cursor, onCursor, send }: Props) {
  const { board } = view;
  const say = useSay();
  const grid = useRef<HTMLDivElement>(null);
  const pointer = usePointer(send, view.long_press);
  const name = say("page_board");
  const rows = useMemo(() => drawRows(view, say), [board, name]);
  const at = address(board, cursor);
  const cellOf = (place: string) => grid.current?.querySelector<HTMLElement>(`[data-at="${place}"]`);

  // Only the cursor's cell is reached by Tab. That is set here, so that moving the cursor draws no row again.
  useLayoutEffect(() => {
    const cell = cellOf(at);
    cell?.setAttribute("tabindex", "0");
    cell?.setAttribute("aria-selected", "true");
    return () => {
      cell?.setAttribute("tabindex", "-1");
      cell?.removeAttribute("aria-selected");
    };
  }, [at, shapeOf(board)]);

  // Whatever was clicked to open the game is gone, so the focus would be nowhere.
  useLayoutEffect(() => cellOf(at)?.focus({ preventScroll: true }), []);

  const onKeyDown = (event: KeyboardEvent) => {
    const key = keyName(event);
    if (key === undefined || key === "escape") {
      return;
    }
    event.preventDefault();
    const place = keys.includes(key) && !event.shiftKey ? undefined : placeAfter(board, cursor, key);
    if (place) {
      cellOf(address(board, place))?.focus();
    } else {
      send({ event: "key", key, at });
    }
  };

  const onFocusIn = ({ target }: FocusEvent) => {
    const index = target instanceof HTMLElement ? Number(target.dataset.index) : NaN;
    if (!Number.isNaN(index)) {
      onCursor({ row: Math.floor(index / board.columns.length), col: index % board.columns.length });
    }
  };

  return (
    <div class="board-room">
      <div
        ref={grid}
        class={`board${view.takes_values ? " takes-values" : ""}${board.offset ? " offset" : ""}`}
        role="grid"
        aria-label={name}
        style={boardStyle(board)}
        onKeyDown={onKeyDown}
        onFocusIn={onFocusIn}
        {...pointer}
      >
        {rows}
      </div>
    </div>
  );
}

function drawRows({ board }: View, say: Say) {
  const { above, below, left, right } = board.clues;
  const styles = board.looks.map(cellStyle);
  const descriptions = board.looks.map((look) => describe(look, say));
  const gap = (strips: number[][]) => strips.map(() => <div role="gridcell" class="cell" />);

  const clue = (number = 0) => (
    <div role="gridcell" class="cell clue" style={styles[number]}>
      {board.looks[number]?.text}
    </div>
  );
  const clueRow = (strip: number[]) => (
    <div role="row">
      <div role="gridcell" class="heading" />
      {gap(left)}
      {strip.map((number) => clue(number))}
      {gap(right)}
    </div>
  );
  const cell = (row: number, col: number) => {
    const index = row * board.columns.length + col;
    const number = board.cells[index] ?? 0;
    const look = board.looks[number];
    const at = address(board, { row, col });
    const touched = slantingNeighbours(board, { row, col }).map((place) => address(board, place));
    return (
      look && (
        <div
          role="gridcell"
          tabIndex={-1}
          class={cellClass(board, index, look)}
          style={styles[number]}
          aria-label={`${at}, ${descriptions[number]}`}
          aria-description={touched.length > 0 ? say("page_touches", touched.join(", ")) : undefined}
          data-at={at}
          data-index={index}
          data-text={look.note ?? look.text}
        />
      )
    );
  };

  // Each cell's label has its address, so a screen reader needs no headings.
  const columnHeadings = (besideRow: number) => (
    <div aria-hidden="true" style={shiftStyle(board, besideRow)}>
      <div class="heading" />
      {left.map(() => (
        <div class="heading column" />
      ))}
      {board.columns.map((name) => (
        <div class="heading column" style={labelStyle(board.offset?.column_labels)}>
          {name}
        </div>
      ))}
    </div>
  );
  const rowHeading = (row: number) => (
    <div class="heading" aria-hidden="true" style={labelStyle(board.offset?.row_labels)}>
      {board.rows[row]}
    </div>
  );
  const boardRow = (row: number) => (
    <div role="row" style={shiftStyle(board, row)}>
      {rowHeading(row)}
      {left.map((strip) => clue(strip[row]))}
      {board.columns.map((_, col) => cell(row, col))}
      {right.map((strip) => clue(strip[row]))}
      {board.offset && rowHeading(row)}
    </div>
  );

  // A look's number changes from view to view, so rows are compared by the looks themselves.
  const shape = shapeOf(board);
  const contents = board.looks.map((look, number) => JSON.stringify([look, descriptions[number]]));
  const inputsOf = (row: number) => {
    const cells = board.cells.slice(row * board.columns.length, (row + 1) * board.columns.length);
    const clues = [...left, ...right].map((strip) => strip[row] ?? 0);
    // The phrase stands for the language of the labels.
    return [shape, say("page_board"), ...[...cells, ...clues].map((number) => contents[number])];
  };

  return (
    <>
      {columnHeadings(0)}
      {above.map(clueRow)}
      {board.rows.map((_, row) => (
        <Memoised inputs={inputsOf(row)} draw={() => boardRow(row)} />
      ))}
      {below.map(clueRow)}
      {board.offset && columnHeadings(board.rows.length - 1)}
    </>
  );
}
