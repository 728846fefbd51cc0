// One of the core's settings, as a drop-down list or a text field.

import { useLayoutEffect, useRef } from "preact/hooks";

import type { Setting } from "../core/protocol";

interface Props {
  setting: Setting;
  onChoose: (name: string, value: string) => void;
}

export function SettingField({ setting, onChoose }: Props) {
  const { name, label, caption, choices } = setting;
  const field = useRef<HTMLInputElement & HTMLSelectElement>(null);
  const chosen = choices.find((choice) => choice.caption === caption);
  const value = chosen?.value ?? caption;

  // The clock draws the panel every second, which must not undo a choice that is being made.
  // Setting a list's value makes the browser lay out the page, even if the value is the same.
  useLayoutEffect(() => {
    if (field.current && field.current !== document.activeElement && field.current.value !== value) {
      field.current.value = value;
    }
  });
  useLayoutEffect(() => {
    if (field.current) {
      field.current.value = value;
    }
  }, [value]);

  const onChange = () => onChoose(name, field.current?.value ?? value);
  return (
    <label class="setting">
      <span>{label}</span>
      {choices.length === 0 ? (
        <input ref={field} name={name} onChange={onChange} />
      ) : (
        <select ref={field} name={name} onChange={onChange}>
          {!chosen && <option key={caption}>{caption}</option>}
          {choices.map((choice) => (
            <option key={`choice ${choice.value}`} value={choice.value}>
              {choice.caption}
            </option>
          ))}
        </select>
      )}
    </label>
  );
}
