// What stands around a board: how the game stands, its buttons and settings, and keys for a screen that has none.

import type { ComponentChildren } from "preact";

import type { Control, View } from "../core/protocol";
import type { Send } from "./board-input";
import { useSay } from "./phrases";
import { SettingField } from "./setting";

const ARROWS: Record<string, string> = { left: "←", up: "↑", down: "↓", right: "→" };

interface Props {
  view: View;
  send: Send;
}

export function Standing({ view }: { view: View }) {
  return (
    <div class="standing">
      <h1>{view.title}</h1>
      <p class="clock">{view.clock}</p>
      <p class="status" role="status">
        {view.status}
      </p>
    </div>
  );
}

export function Panel({ view, send, children }: Props & { children?: ComponentChildren }) {
  const settings = view.controls.filter(({ label }) => label !== null);
  // A screen reader could not keep up with the facts of a game whose ticks are running.
  const isTicking = view.controls.some(({ name }) => name === "pause");
  // Pause and Go are one element, so that it keeps the focus when it is pressed.
  const keyOf = (name: string) => (name === "pause" ? "resume" : name);
  const buttons = (place: Control["place"]) =>
    view.controls
      .filter((control) => control.label === null && control.place === place)
      .map(({ name, caption, is_idle }) => (
        <button key={keyOf(name)} name={name} aria-disabled={is_idle} onClick={() => send({ event: "command", name })}>
          {caption}
        </button>
      ));

  return (
    <div class="panel">
      <div class="buttons">{buttons("grid")}</div>
      <div aria-live={isTicking ? "off" : "polite"}>
        <p class={view.is_refusal ? "notice refusal" : "notice"}>{view.notice}</p>
        <p class="facts">{[...view.captions, view.facts].join("\n").trim()}</p>
      </div>
      <div class="row">{buttons("notice")}</div>
      <div class="settings">
        {settings.map((setting) => (
          <SettingField
            key={setting.name}
            setting={setting}
            onChoose={(name, value) => send({ event: "choose", name, value })}
          />
        ))}
      </div>
      <p class="help">{view.help}</p>
      {children}
    </div>
  );
}

export function KeyboardHelp({ send }: { send: Send }) {
  const say = useSay();
  return (
    <details>
      <summary>{say("page_keyboard")}</summary>
      <p class="help">{say("page_about_keys")}</p>
      <TextForm label={say("page_move")} onText={(text) => send({ event: "move", text })} />
    </details>
  );
}

/** `at` is the cell under the cursor. */
export function Keypad({ view, at, send }: Props & { at: string }) {
  const say = useSay();
  return (
    <div class="keypad">
      {view.game_keys.map((key) => (
        <button aria-label={key in ARROWS ? say(`move_${key}`) : key} onClick={() => send({ event: "key", key })}>
          {ARROWS[key] ?? key}
        </button>
      ))}
      {view.digits.map((text) => (
        <button onClick={() => send({ event: "typed", at, text })}>{text}</button>
      ))}
      {view.takes_values && (
        <>
          <button onClick={() => send({ event: "key", key: "delete", at })}>{say("page_erase")}</button>
          <TextForm label={say("page_value", at)} onText={(text) => send({ event: "typed", at, text })} />
        </>
      )}
    </div>
  );
}

function TextForm({ label, onText }: { label: string; onText: (text: string) => void }) {
  const say = useSay();
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const text = new FormData(event.currentTarget).get("text");
    event.currentTarget.reset();
    if (typeof text === "string") {
      onText(text);
    }
  };
  return (
    <form class="row" onSubmit={submit}>
      <label>
        {label} <input name="text" size={8} required autocomplete="off" autocapitalize="off" />
      </label>
      <button>{say("page_play")}</button>
    </form>
  );
}
