// From the mouse, a finger and the keyboard on a board to the game's events.

import { useEffect, useRef } from "preact/hooks";

import type { Board, GameEvent, MouseButton, Place } from "../core/protocol";

export type Send = (event: GameEvent) => void;

const BUTTONS: MouseButton[] = ["left", "middle", "right"];
const KEY_NAMES: Record<string, string> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  Home: "home",
  End: "end",
  Enter: "enter",
  " ": "space",
  Backspace: "backspace",
  Delete: "delete",
  Escape: "escape",
};

/** The name by which the core knows a key. A shortcut of the browser's has none. */
export function keyName(event: KeyboardEvent): string | undefined {
  if (event.ctrlKey || event.metaKey || event.altKey) {
    return undefined;
  }
  return KEY_NAMES[event.key] ?? ([...event.key].length === 1 ? event.key.toLowerCase() : undefined);
}

export function address(board: Board, { row, col }: Place): string {
  return `${board.columns[col]}${board.rows[row]}`;
}

export function nearestPlace(board: Board, { row, col }: Place): Place {
  const within = (number: number, count: number) => Math.max(0, Math.min(number, count - 1));
  return { row: within(row, board.rows.length), col: within(col, board.columns.length) };
}

/** Where this key takes the cursor, if it is one that does. */
export function placeAfter(board: Board, { row, col }: Place, key: string): Place | undefined {
  const places: Record<string, Place> = {
    left: { row, col: col - 1 },
    right: { row, col: col + 1 },
    up: { row: row - 1, col },
    down: { row: row + 1, col },
    home: { row, col: 0 },
    end: { row, col: board.columns.length },
  };
  const place = places[key];
  return place && nearestPlace(board, place);
}

/** The cells in the rows above and below that a cell of an offset row touches. */
export function slantingNeighbours(board: Board, { row, col }: Place): Place[] {
  const shifts = board.offset?.shifts ?? [];
  const neighbours: Place[] = [];
  for (const other of [row - 1, row + 1].filter((other) => other in shifts)) {
    const isFurtherRight = (shifts[other] ?? 0) > (shifts[row] ?? 0);
    const left = isFurtherRight ? col - 1 : col;
    neighbours.push({ row: other, col: left }, { row: other, col: left + 1 });
  }
  return neighbours.filter((place) => place.col in board.columns);
}

function cellAt({ target }: Event): string | null {
  return target instanceof Element ? (target.closest("[data-at]")?.getAttribute("data-at") ?? null) : null;
}

/** On a Mac, a click with Ctrl is a right-click. */
function buttonOf(event: MouseEvent): MouseButton | undefined {
  return event.button === 0 && event.ctrlKey ? "right" : BUTTONS[event.button];
}

/** The handlers for a board's element. The browser makes a press and a release of a tap, so only a long press is ours. */
export function usePointer(send: Send, longPress: number) {
  const state = useRef({ buttonsDown: 0, wasLongPress: false, timer: 0 }).current;

  useEffect(() => {
    const release = (event: MouseEvent) => {
      const button = buttonOf(event);
      if (button && state.buttonsDown > 0) {
        state.buttonsDown -= 1;
        send({ event: "release", button, at: cellAt(event) });
      }
    };
    document.addEventListener("mouseup", release);
    return () => document.removeEventListener("mouseup", release);
  }, [send, state]);

  const endTouch = () => clearTimeout(state.timer);
  return {
    onPointerDown(event: PointerEvent) {
      endTouch();
      state.wasLongPress = false;
      const at = cellAt(event);
      if (event.pointerType !== "mouse" && event.isPrimary && at) {
        state.timer = setTimeout(() => {
          state.wasLongPress = true;
          send({ event: "click", gesture: "right_click", at });
        }, longPress);
      }
    },
    onPointerUp: endTouch,
    onPointerCancel: endTouch,
    onMouseDown(event: MouseEvent) {
      const button = buttonOf(event);
      const at = cellAt(event);
      if (!button || !at || state.wasLongPress) {
        return;
      }
      if (button === "middle") {
        // The browser would begin to scroll.
        event.preventDefault();
      }
      state.buttonsDown += 1;
      send({ event: "press", button, at, count: event.detail });
    },
    onContextMenu: (event: Event) => event.preventDefault(),
  };
}
