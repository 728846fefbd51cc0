// The whole task pane. It has the page's screens, but no board, since that is on the sheet.

import { Dialog } from "../components/dialog";
import { useGameKeys } from "../components/game";
import { Keypad, Panel, Standing } from "../components/panel";
import { Phrases, useSay } from "../components/phrases";
import type { GameState, View } from "../core/protocol";
import { LazyEditor, Messages, useAppearance } from "../page/app";
import { Dialogs } from "../page/dialogs";
import { RecordsTable } from "../page/records";
import { Start } from "../page/start";
import type { Pane } from "./pane";

interface Props {
  pane: Pane;
}

export function PaneApp({ pane }: Props) {
  const { screen, wording, dialog } = pane.state;
  useAppearance(pane);
  return (
    <Phrases.Provider value={wording?.phrases ?? {}}>
      {screen.name !== "loading" && <Menu pane={pane} />}
      <main>
        <Messages tab={pane} />
        <SheetMessages pane={pane} />
        <CurrentScreen pane={pane} />
      </main>
      {dialog && <Dialogs tab={pane} dialog={dialog} />}
      <Confirmation pane={pane} />
    </Phrases.Provider>
  );
}

function Menu({ pane }: Props) {
  const say = useSay();
  const { screen, isEditing } = pane.state;
  return (
    <header>
      <nav>
        {screen.name !== "game" && pane.sheet.shown && (
          <button onClick={() => pane.goToGame()}>{say("pane_back")}</button>
        )}
        {screen.name !== "start" && (
          <button onClick={() => pane.run(() => pane.goToStartPage())}>{say("games")}</button>
        )}
        {screen.name !== "records" && (
          <button onClick={() => pane.run(() => pane.goToRecords())}>{say("records")}</button>
        )}
        {screen.name === "game" && (
          <button aria-pressed={isEditing} onClick={() => pane.update({ isEditing: !isEditing })}>
            {say("edit")}
          </button>
        )}
      </nav>
    </header>
  );
}

function SheetMessages({ pane }: Props) {
  const say = useSay();
  const { screen } = pane.state;
  const redraw = () => pane.run(() => pane.open(pane.core.send("redraw", {})));
  return (
    <div role="status">
      {pane.sheet.activity === "waiting_for_edit" && <p class="bar">{say("pane_editing")}</p>}
      {screen.name === "game" && screen.shown.problem !== null && (
        <button class="redraw" onClick={redraw}>
          {say("pane_redraw")}
        </button>
      )}
    </div>
  );
}

function Confirmation({ pane }: Props) {
  const say = useSay();
  const { confirmation } = pane.sheet;
  if (!confirmation) {
    return null;
  }
  return (
    <Dialog title={confirmation.question} onClose={() => confirmation.answer(false)}>
      <div class="row">
        <button onClick={() => confirmation.answer(true)}>{say("page_remove")}</button>
        <button onClick={() => confirmation.answer(false)}>{say("page_cancel")}</button>
      </div>
    </Dialog>
  );
}

function CurrentScreen({ pane }: Props) {
  const { screen, message } = pane.state;
  switch (screen.name) {
    case "loading":
      return message ? null : <progress aria-label="cellplay" />;
    case "start":
      return <Start tab={pane} page={screen.page} />;
    case "records":
      return <RecordsTable tab={pane} records={screen.records} />;
    case "game": {
      const { view, state, keys } = screen.shown;
      return view && state ? <Controls pane={pane} view={view} state={state} keys={keys} /> : null;
    }
  }
}

function Controls({ pane, view, state, keys }: Props & { view: View; state: GameState; keys: string[] }) {
  const { send } = pane.sheetRelay;
  const isSettled = !state.is_busy && !state.is_unsaved && pane.sheet.activity === "idle";
  useGameKeys(keys, send);
  return (
    <div class="controls" data-game={state.game} data-turn={state.turn} data-settled={isSettled}>
      <Standing view={view} />
      <Clicking pane={pane} state={state} />
      <Keypad view={view} at="" send={send} />
      {pane.state.isEditing && (
        <LazyEditor key={state.game} tab={pane} game={state.game} playError={state.script_error} />
      )}
      <Panel view={view} send={send} />
    </div>
  );
}

/** What stands in for the clicks that Excel does not report. */
function Clicking({ pane, state }: Props & { state: GameState }) {
  const say = useSay();
  const { gesture: chosen, selected, leavesClicksToMacros } = pane.sheet;
  const at = selected && pane.isOnBoardSheet(selected) ? selected.at : undefined;
  const choices = [{ gesture: "click" as const, label: say("click") }, ...(state.other_clicks ?? [])];
  return (
    <>
      {leavesClicksToMacros !== undefined && (
        <label class="macros">
          <input
            type="checkbox"
            checked={leavesClicksToMacros}
            onChange={() => pane.updateSheet({ leavesClicksToMacros: !leavesClicksToMacros })}
          />
          {say("pane_macros")}
        </label>
      )}
      {choices.length > 1 && (
        <div class="switch" role="group" aria-label={say("pane_click_is")}>
          <span class="help">{say("pane_click_is")}</span>
          {choices.map(({ gesture, label }) => (
            <button aria-pressed={gesture === chosen} onClick={() => pane.updateSheet({ gesture })}>
              {label}
            </button>
          ))}
        </div>
      )}
      <div class="selected">
        <button disabled={!at} onClick={() => at && pane.play(at)}>
          {at && !state.has_labels ? say("pane_play_cell", at) : say("page_play")}
        </button>
        <span class="help">{say("pane_about_clicks")}</span>
      </div>
    </>
  );
}
