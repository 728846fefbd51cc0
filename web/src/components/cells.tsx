// How a board and its cells look. Every colour and letter comes from the game's script and its theme.

import type { Board, Color, LabelLook, Look } from "../core/protocol";

type Css = Record<string, string | number | undefined>;

/** The offsets of an inner shadow that is a line along the top, right, bottom or left edge. */
const EDGE_OFFSETS = ["0 1.5px", "-1.5px 0", "0 -1.5px", "1.5px 0"];

function css(color: Color): string | undefined {
  return color === null ? undefined : `#${color}`;
}

export function boardStyle(board: Board): Css {
  const { above, below, left, right } = board.clues;
  return {
    "--columns": board.columns.length + left.length + right.length,
    "--widest-shift": Math.max(0, ...(board.offset?.shifts ?? [])),
    "--rows": board.rows.length + above.length + below.length,
    "--wanted": `${board.cell_size}px`,
    "--lines": css(board.lines) ?? "transparent",
    "--frame": css(board.frame ?? (board.crossings ? null : board.lines)) ?? "transparent",
    backgroundColor: css(board.page_fill),
    color: css(board.page_color),
  };
}

/** Moves an offset row, or a cell of it, to the right. */
export function shiftStyle(board: Board, row: number): Css {
  return { "--shift": board.offset?.shifts[row] };
}

export function labelStyle(look: LabelLook | undefined): Css {
  return look ? { backgroundColor: css(look.fill), color: css(look.color) } : {};
}

export function cellStyle(look: Look): Css {
  const shadows = look.edges.flatMap((edge, side) => (edge ? [`inset ${EDGE_OFFSETS[side]} #${edge}`] : []));
  if (look.outline) {
    shadows.unshift(`inset 0 0 0 3px #${look.outline}`);
  }
  return {
    "--size": look.size / 100,
    "--edges": shadows.join(", ") || "0 0 transparent",
    backgroundColor: css(look.fill),
    color: css(look.color),
    fontWeight: look.bold ? "bold" : undefined,
    fontFamily: look.font === null ? undefined : `${JSON.stringify(look.font)}, sans-serif`,
  };
}

/** The classes of the cell at this index. Those on the rim say so, since lines end there. */
export function cellClass(board: Board, index: number, look: Look): string {
  const width = board.columns.length;
  const classes = {
    cell: true,
    crossing: board.crossings && look.text === "",
    square: !board.crossings && !board.offset,
    brick: board.offset !== null,
    disc: look.text === "●" && look.font === "MS Gothic",
    ring: look.text === "○" && look.font === "MS Gothic",
    note: look.note !== null,
    top: index < width,
    bottom: index >= board.cells.length - width,
    left: index % width === 0,
    right: index % width === width - 1,
  };
  return Object.entries(classes)
    .filter(([, applies]) => applies)
    .map(([name]) => name)
    .join(" ");
}

/** A board that is only to be looked at. */
export function SmallBoard({ board }: { board: Board }) {
  const styles = board.looks.map(cellStyle);
  return (
    <span class="small-board" style={boardStyle(board)}>
      {board.cells.map((number, index) => {
        const look = board.looks[number];
        const style = { ...styles[number], ...shiftStyle(board, Math.floor(index / board.columns.length)) };
        return look && <span class={cellClass(board, index, look)} style={style} data-text={look.note ?? look.text} />;
      })}
    </span>
  );
}
