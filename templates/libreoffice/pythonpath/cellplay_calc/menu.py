"""The cellplay menu of a window. Nothing is written to the user's settings."""

from __future__ import annotations

from typing import Any

import uno
from com.sun.star.beans import PropertyValue

SCHEME = "cellplay.calc:"
MENU = SCHEME + "menu"
START_SHEET = "games"
CLICKS_SWITCH = "play_by_clicks"
# None is a separator.
ENTRIES = (
    "new",
    "undo",
    "redo",
    "hint",
    "restart",
    None,
    "review",
    "records",
    START_SHEET,
    "edit",
    None,
    CLICKS_SWITCH,
)
SEPARATOR = 1


def _item(**fields: Any) -> Any:
    values = tuple(PropertyValue(Name=name, Value=value) for name, value in fields.items())
    return uno.Any("[]com.sun.star.beans.PropertyValue", values)


def show(frame: Any, labels: dict[str, str]) -> bool:
    """Shows the entries that have a label. Returns whether the window has a menu bar yet."""
    bar = frame.LayoutManager and frame.LayoutManager.getElement("private:resource/menubar/menubar")
    if bar is None:
        return False
    menus = bar.getSettings(True)
    for index in reversed(range(menus.Count)):
        if any(field.Value == MENU for field in menus.getByIndex(index) if field.Name == "CommandURL"):
            menus.removeByIndex(index)
    entries = menus.createInstanceWithContext(uno.getComponentContext())
    for name in ENTRIES:
        if name in labels:
            uno.invoke(entries, "insertByIndex", (entries.Count, _item(CommandURL=SCHEME + name, Label=labels[name])))
        elif name is None and "undo" in labels:
            uno.invoke(entries, "insertByIndex", (entries.Count, _item(Type=uno.Any("short", SEPARATOR))))
    menu = _item(CommandURL=MENU, Label="~cellplay", ItemDescriptorContainer=entries)
    uno.invoke(menus, "insertByIndex", (menus.Count, menu))
    bar.Persistent = False
    bar.setSettings(menus)
    return True
