// An open game: its board and its panel. It needs only a view, and somewhere to send events.

import { useEffect, useState } from "preact/hooks";

import type { View } from "../core/protocol";
import { PlayingBoard } from "./board";
import { address, keyName, nearestPlace, type Send } from "./board-input";
import { KeyboardHelp, Keypad, Panel, Standing } from "./panel";

interface Props {
  view: View;
  keys: string[];
  send: Send;
}

/** The board takes its own keys. This is for the game's keys and shortcuts while the focus is on a button, or nowhere. */
function takeKey(event: KeyboardEvent, keys: string[], send: Send): void {
  const isElsewhere = event.target instanceof Element && event.target.closest("input, select, dialog, .editor");
  if (event.defaultPrevented || isElsewhere) {
    return;
  }
  const key = keyName(event);
  const shortcut = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  if (shortcut === "z" || shortcut === "y") {
    event.preventDefault();
    send({ event: "command", name: shortcut === "z" && !event.shiftKey ? "undo" : "redo" });
  } else if (key === "escape" || (key && keys.includes(key) && key !== "enter" && key !== "space")) {
    event.preventDefault();
    send({ event: "key", key });
  }
}

export function useGameKeys(keys: string[], send: Send): void {
  useEffect(() => {
    const listener = (event: KeyboardEvent) => takeKey(event, keys, send);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, [keys, send]);
}

export function Game({ view, keys, send }: Props) {
  const [wantedCursor, setCursor] = useState(view.focus);
  const cursor = nearestPlace(view.board, wantedCursor);
  const hasTicks = view.controls.some(({ name }) => name === "pause" || name === "resume");
  useGameKeys(keys, send);

  return (
    <div class={hasTicks ? "game in-real-time" : "game"}>
      <Standing view={view} />
      <div class="table">
        <PlayingBoard view={view} keys={keys} cursor={cursor} onCursor={setCursor} send={send} />
        <Keypad view={view} at={address(view.board, cursor)} send={send} />
      </div>
      <Panel view={view} send={send}>
        <KeyboardHelp send={send} />
      </Panel>
    </div>
  );
}
