// Excel's side of the objects that the pane uses. `leads` gives the class of each member that leads to another object.

import { areaName, areaOfKey, emptySheet, overlap, parseArea, parseTyped, span } from "./book.js";

export class OfficeError extends Error {
  constructor(code) {
    super(`The stand-in refuses: ${code}`);
    this.code = code;
  }
}

function require(condition, code) {
  if (!condition) {
    throw new OfficeError(code);
  }
  return condition;
}

class List {
  constructor(items) {
    this.items = items;
  }
}

export class Workbook {
  static leads = () => ({ worksheets: Sheets, names: Names });
  constructor(excel) {
    this.excel = excel;
  }
  get name() {
    return this.excel.book.name;
  }
  get readOnly() {
    return false;
  }
  get worksheets() {
    return new Sheets(this.excel);
  }
  get names() {
    return new Names(this.excel.book.names);
  }
}

class Names {
  static leads = () => ({ getItem: Name, add: Name });
  constructor(names) {
    this.names = names;
  }
  get items() {
    return Object.keys(this.names).map((name) => new Name(this.names, name));
  }
  getItem(name) {
    const found = this.items.find((item) => item.name.toLowerCase() === name.toLowerCase());
    return require(found, "ItemNotFound");
  }
  add(name, formula) {
    require(!this.items.some((item) => item.name.toLowerCase() === name.toLowerCase()), "ItemAlreadyExists");
    this.names[name] = formula;
    return new Name(this.names, name);
  }
}

class Name {
  constructor(names, key) {
    Object.assign(this, { names, key });
  }
  get name() {
    return this.key;
  }
  get formula() {
    return this.names[this.key];
  }
  set formula(formula) {
    this.names[this.key] = formula;
  }
}

class Sheets {
  static leads = () => ({
    getItem: Sheet,
    getActiveWorksheet: Sheet,
    add: Sheet,
    onSingleClicked: Handlers,
    onSelectionChanged: Handlers,
    onChanged: Handlers,
    onDeleted: Handlers,
  });
  constructor(excel) {
    this.excel = excel;
  }
  get items() {
    return this.excel.book.sheets.map((data) => new Sheet(this.excel, data));
  }
  getItem(key) {
    const found = this.items.find(({ id, name }) => id === key || name.toLowerCase() === key.toLowerCase());
    return require(found, "ItemNotFound");
  }
  /** A chart sheet is not among the worksheets, and Excel fails while one is in front. */
  getActiveWorksheet() {
    return this.getItem(this.excel.activeSheet);
  }
  add(name) {
    require(!this.items.some((sheet) => sheet.name.toLowerCase() === name.toLowerCase()), "ItemAlreadyExists");
    this.excel.book.sheets.push(emptySheet(name));
    return this.getItem(name);
  }
  get onSingleClicked() {
    return new Handlers(this.excel.handlers.click);
  }
  get onSelectionChanged() {
    return new Handlers(this.excel.handlers.selection);
  }
  get onChanged() {
    return new Handlers(this.excel.handlers.change);
  }
  get onDeleted() {
    return new Handlers(this.excel.handlers.deletion);
  }
}

class Handlers {
  constructor(list) {
    this.list = list;
  }
  add(handler) {
    this.list.push(handler);
  }
}

class Sheet {
  static leads = () => ({
    getRange: Range,
    getRangeByIndexes: Range,
    getUsedRange: Range,
    getRanges: RangeAreas,
    pageLayout: PageLayout,
    names: Names,
    charts: List,
    shapes: List,
    tables: List,
    comments: List,
    protection: Protection,
  });
  constructor(excel, data) {
    Object.assign(this, { excel, data });
  }
  /** The sheet's data, for a change. */
  unlocked() {
    require(!this.data.isProtected, "AccessDenied");
    this.excel.beforeWrite();
    return this.data;
  }
  get id() {
    return this.data.id;
  }
  get name() {
    return this.data.name;
  }
  get protection() {
    return new Protection(this.data);
  }
  set visibility(visibility) {
    require(!this.excel.isOneUndoGroup, "UndoNotSupported");
    this.data.visibility = visibility;
  }
  set showGridlines(isShown) {
    this.data.hasGridlines = isShown;
  }
  set showHeadings(isShown) {
    this.data.hasHeadings = isShown;
  }
  get pageLayout() {
    return new PageLayout(this);
  }
  get names() {
    return new Names({});
  }
  get charts() {
    return new List([]);
  }
  get shapes() {
    return new List([]);
  }
  get tables() {
    return new List([]);
  }
  get comments() {
    return new List([]);
  }
  activate() {
    this.excel.activeSheet = this.name;
  }
  getRange(address = "A:XFD") {
    return new Range(this, parseArea(address));
  }
  getRangeByIndexes(top, left, rows, columns) {
    return new Range(this, { top, left, bottom: top + rows - 1, right: left + columns - 1 });
  }
  getUsedRange(valuesOnly) {
    return this.getRange().getUsedRangeOrNullObject(valuesOnly) ?? this.getRange("A1");
  }
  getRanges(address) {
    const list = address.split(this.excel.listSeparator);
    require(!list.some((area) => /[,;]/.test(area)), "InvalidArgument");
    const areas = new RangeAreas(this, list.map(parseArea));
    require(areas.address.length <= 8192, "InvalidArgument");
    return areas;
  }
}

class Protection {
  constructor(data) {
    this.data = data;
  }
  get protected() {
    return this.data.isProtected;
  }
}

class PageLayout {
  static leads = () => ({ getPrintAreaOrNullObject: RangeAreas });
  constructor(sheet) {
    this.sheet = sheet;
  }
  getPrintAreaOrNullObject() {
    const area = this.sheet.data.printArea;
    return area ? this.sheet.getRanges(area) : null;
  }
  setPrintArea(area) {
    this.sheet.unlocked().printArea = area;
  }
}

class RangeAreas {
  static leads = () => ({ format: Format, areas: List });
  constructor(sheet, list) {
    Object.assign(this, { sheet, list });
  }
  get address() {
    return this.list.map((area) => `'${this.sheet.name}'!${areaName(area)}`).join();
  }
  get cellCount() {
    return this.areas.items.reduce((sum, range) => sum + range.rowCount * range.columnCount, 0);
  }
  get areas() {
    return new List(this.list.map((area) => new Range(this.sheet, area)));
  }
  get format() {
    return new Format(this.sheet, this.list);
  }
}

class Range {
  static leads = () => ({
    format: Format,
    dataValidation: Validation,
    getEntireRow: Range,
    getEntireColumn: Range,
    getUsedRangeOrNullObject: Range,
    getSpecialCellsOrNullObject: RangeAreas,
  });
  constructor(sheet, area) {
    Object.assign(this, { sheet, area });
  }
  grid(read) {
    const { top, left, bottom, right } = this.area;
    require((bottom - top + 1) * (right - left + 1) <= 5_000_000, "RangeExceedsLimit");
    return span(top, bottom).map((row) =>
      span(left, right).map((it) => read(this.sheet.data.cells[`${row},${it}`] ?? {})),
    );
  }
  write(rows, partsOf) {
    const { top, left, bottom, right } = this.area;
    require(rows.length === bottom - top + 1 &&
      rows.every((row) => row.length === right - left + 1), "InvalidArgument");
    const { cells } = this.sheet.unlocked();
    rows.forEach((line, row) => {
      line.forEach((it, column) => Object.assign((cells[`${top + row},${left + column}`] ??= {}), partsOf(it)));
    });
  }
  areasOfKeys(keys) {
    return keys.map(areaOfKey).filter((cell) => overlap(cell, this.area));
  }
  cellsWhere(test) {
    const { cells } = this.sheet.data;
    return this.areasOfKeys(Object.keys(cells).filter((key) => test(cells[key])));
  }
  get rowIndex() {
    return this.area.top;
  }
  get columnIndex() {
    return this.area.left;
  }
  get rowCount() {
    return this.area.bottom - this.area.top + 1;
  }
  get columnCount() {
    return this.area.right - this.area.left + 1;
  }
  get values() {
    return this.grid((cell) => cell.value ?? "");
  }
  set values(rows) {
    require(rows.flat().every((value) => String(value).length <= 32_767), "InvalidArgument");
    this.write(rows, parseTyped);
    this.sheet.excel.changedByAddIn.add(this.sheet.id);
  }
  get formulas() {
    return this.grid((cell) => cell.formula ?? cell.value ?? "");
  }
  set numberFormat(rows) {
    this.write(rows, (numberFormat) => ({ numberFormat }));
  }
  set rowHidden(isHidden) {
    span(this.area.top, this.area.bottom).forEach((row) => (this.sheet.unlocked().hiddenRows[row] = isHidden));
  }
  set columnHidden(isHidden) {
    span(this.area.left, this.area.right).forEach((it) => (this.sheet.unlocked().hiddenColumns[it] = isHidden));
  }
  get format() {
    return new Format(this.sheet, [this.area]);
  }
  get dataValidation() {
    return new Validation(this.sheet, `${this.area.top},${this.area.left}`);
  }
  getEntireRow() {
    return new Range(this.sheet, { ...this.area, left: 0, right: 16_383 });
  }
  getEntireColumn() {
    return new Range(this.sheet, { ...this.area, top: 0, bottom: 1_048_575 });
  }
  getUsedRangeOrNullObject(valuesOnly) {
    const used = this.cellsWhere((cell) => !valuesOnly || cell.formula || (cell.value ?? "") !== "");
    const bound = (side, pick) => used.reduce((most, cell) => pick(most, cell[side]), used[0][side]);
    if (used.length === 0) {
      return null;
    }
    const [top, left] = ["top", "left"].map((side) => bound(side, Math.min));
    const [bottom, right] = ["bottom", "right"].map((side) => bound(side, Math.max));
    return new Range(this.sheet, { top, left, bottom, right });
  }
  getSpecialCellsOrNullObject(kind) {
    require(!this.sheet.data.isProtected, "AccessDenied");
    const found = {
      Formulas: () => this.cellsWhere((cell) => cell.formula),
      DataValidations: () => this.areasOfKeys(Object.keys(this.sheet.data.lists)),
      ConditionalFormats: () => [],
    }[kind]();
    return found.length > 0 ? new RangeAreas(this.sheet, found) : null;
  }
  getCellProperties() {
    return this.grid((cell) => ({ format: { fill: { color: cell.fill ?? "#FFFFFF" } } }));
  }
  getRowProperties() {
    const { hiddenRows, heights } = this.sheet.data;
    const describe = (row) => ({ rowHidden: !!hiddenRows[row], format: { rowHeight: heights[row] ?? 15 } });
    return span(this.area.top, this.area.bottom).map(describe);
  }
  getColumnProperties() {
    const { hiddenColumns, widths } = this.sheet.data;
    const describe = (it) => ({ columnHidden: !!hiddenColumns[it], format: { columnWidth: widths[it] ?? 48 } });
    return span(this.area.left, this.area.right).map(describe);
  }
  unmerge() {
    const data = this.sheet.unlocked();
    data.merges = data.merges.filter((merge) => !overlap(parseArea(merge), this.area));
  }
  merge() {
    const data = this.sheet.unlocked();
    const own = areaName(this.area);
    const others = data.merges.filter((merge) => merge !== own);
    require(!others.some((merge) => overlap(parseArea(merge), this.area)), "InvalidOperation");
    data.merges = [...others, own];
    // Excel is reported to drop the fill when it merges empty cells.
    if (this.values.flat().every((value) => value === "")) {
      this.format.fill.clear();
    }
  }
  select() {
    this.sheet.activate();
  }
}

class Validation {
  constructor(sheet, key) {
    Object.assign(this, { sheet, key });
  }
  clear() {
    delete this.sheet.unlocked().lists[this.key];
  }
  set rule({ list }) {
    require(!this.sheet.data.lists[this.key] && list.source.length <= 255, "InvalidArgument");
    this.sheet.unlocked().lists[this.key] = list.source;
  }
  set errorAlert(alert) {
    require(alert.showAlert === false && this.sheet.data.lists[this.key], "InvalidArgument");
  }
}

class FormatPart {
  constructor(sheet, areas) {
    Object.assign(this, { sheet, areas });
  }
  assign(parts) {
    const { cells } = this.sheet.unlocked();
    for (const { top, left, bottom, right } of this.areas) {
      for (const row of span(top, bottom)) {
        span(left, right).forEach((column) => Object.assign((cells[`${row},${column}`] ??= {}), parts));
      }
    }
  }
}

const colorOf = (text) => require(/^#[0-9A-F]{6}$/.test(text) && text, "InvalidArgument");

class Format extends FormatPart {
  static leads = () => ({ fill: Fill, font: Font, borders: Borders });
  get fill() {
    return new Fill(this.sheet, this.areas);
  }
  get font() {
    return new Font(this.sheet, this.areas);
  }
  get borders() {
    return new Borders(this.sheet, this.areas);
  }
  set horizontalAlignment(horizontal) {
    this.assign({ horizontal });
  }
  set verticalAlignment(vertical) {
    this.assign({ vertical });
  }
  set wrapText(wraps) {
    this.assign({ wraps });
  }
  set rowHeight(points) {
    require(points <= 409.5, "InvalidArgument");
    span(this.areas[0].top, this.areas[0].bottom).forEach((row) => (this.sheet.unlocked().heights[row] = points));
  }
  set columnWidth(points) {
    span(this.areas[0].left, this.areas[0].right).forEach((it) => (this.sheet.unlocked().widths[it] = points));
  }
}

class Fill extends FormatPart {
  set color(color) {
    this.assign({ fill: colorOf(color) });
  }
  clear() {
    this.assign({ fill: undefined });
  }
}

class Font extends FormatPart {
  set color(color) {
    this.assign({ color: colorOf(color) });
  }
  set name(font) {
    this.assign({ font });
  }
  set size(size) {
    this.assign({ size: require(size >= 1 && size <= 409 && size, "InvalidArgument") });
  }
  set bold(bold) {
    this.assign({ bold });
  }
}

class Borders extends FormatPart {
  static leads = () => ({ getItem: Border });
  getItem(index) {
    const keysIn = ({ top, left, bottom, right }) => {
      const above = (rows) => rows.flatMap((row) => span(left, right).map((it) => `above ${row},${it}`));
      const before = (columns) => columns.flatMap((it) => span(top, bottom).map((row) => `before ${row},${it}`));
      return {
        EdgeTop: () => above([top]),
        EdgeBottom: () => above([bottom + 1]),
        InsideHorizontal: () => above(span(top + 1, bottom)),
        EdgeLeft: () => before([left]),
        EdgeRight: () => before([right + 1]),
        InsideVertical: () => before(span(left + 1, right)),
      }[index]();
    };
    return new Border(this.sheet, this.areas.flatMap(keysIn));
  }
}

class Border {
  constructor(sheet, keys) {
    Object.assign(this, { sheet, keys });
  }
  assign(parts) {
    const { borders } = this.sheet.unlocked();
    this.keys.forEach(
      (key) => (borders[key] = parts && { weight: "Thin", color: "#000000", ...borders[key], ...parts }),
    );
  }
  set style(style) {
    this.assign(style === "None" ? undefined : {});
  }
  set weight(weight) {
    this.assign({ weight });
  }
  set color(color) {
    this.assign({ color: colorOf(color) });
  }
}
