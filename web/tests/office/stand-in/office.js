// A stand-in for Office.js, written from Microsoft's documentation. It is not Excel.
//
// It is served in the place of office.js. `excelSetup` has its workbook, and `excel` is what a test does to it.

import { keyOf, parseTyped } from "./book.js";
import { OfficeError, Workbook } from "./objects.js";
import { Handle, sizeOf } from "./proxies.js";

const LARGEST_PAYLOAD = 5_000_000;
const EVENT_DELAY = 15;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

class StandIn {
  handlers = { click: [], selection: [], change: [], deletion: [] };
  /** The sizes of every `sync`. */
  syncs = [];
  /** For each of the next batches that write: after how many writes it fails. */
  failures = [];
  /** The kinds of events that are not delivered. */
  missed = [];
  isEditing = false;
  /** A cell is opened for editing as soon as the next `sync` is over. */
  editsAfterSync = false;
  /** Excel's undo list, or null if the test needs none. */
  undoList = null;
  eventsUnderWay = 0;
  changedByAddIn = new Set();

  /** `version` is the minor version of ExcelApi. */
  constructor({ book, version = 20, platform = "OfficeOnline", listSeparator = ",", activeSheet }) {
    Object.assign(this, { book, version, platform, listSeparator });
    this.activeSheet = activeSheet ?? book.sheets[0].name;
  }

  sheet(name) {
    return this.book.sheets.find((sheet) => sheet.name === name);
  }

  async emit(kind, event) {
    this.eventsUnderWay += 1;
    await pause(EVENT_DELAY);
    this.eventsUnderWay -= 1;
    if (!this.missed.includes(kind)) {
      this.handlers[kind].forEach((handler) => handler(event));
    }
  }

  emitChange(worksheetId, source, triggerSource = "Unknown") {
    return this.emit("change", { worksheetId, source, ...(this.version >= 14 && { triggerSource }) });
  }

  select(address, sheet = "Board") {
    return this.emit("selection", { address, worksheetId: this.sheet(sheet).id });
  }

  click(address, sheet = "Board") {
    this.select(address, sheet);
    return this.emit("click", { address, worksheetId: this.sheet(sheet).id });
  }

  type(address, text, sheet = "Board") {
    this.undoList?.push(structuredClone(this.book));
    Object.assign((this.sheet(sheet).cells[keyOf(address)] ??= {}), parseTyped(text));
    this.isEditing = false;
    return this.emitChange(this.sheet(sheet).id, "Local");
  }

  replaceBook(book, source) {
    this.book = book;
    return Promise.all(book.sheets.map(({ id }) => this.emitChange(id, source)));
  }

  undo() {
    return this.replaceBook(this.undoList.pop(), "Local");
  }

  beforeWrite() {
    if (this.writes === 0) {
      this.undoList?.push(structuredClone(this.book));
      this.failsAfter = this.failures.shift();
    }
    if (this.writes++ === this.failsAfter) {
      throw new OfficeError("GeneralException");
    }
  }

  async run(...values) {
    const batch = values.pop();
    const [options = {}] = values;
    if ("mergeUndoGroup" in options && this.version < 20) {
      throw new TypeError("mergeUndoGroup needs ExcelApi 1.20");
    }
    const context = { actions: [], sync: () => this.sync(context.actions.splice(0), options) };
    context.workbook = new Handle(context, Workbook, new Workbook(this)).proxy;
    const result = await batch(context);
    await context.sync();
    return result;
  }

  async sync(actions, options) {
    if (actions.length === 0) {
      return;
    }
    const sizes = { request: actions.reduce((sum, { size }) => sum + size, 0), reply: 0, actions: actions.length };
    this.syncs.push(sizes);
    await pause(1);
    while (this.isEditing && options.delayForCellEdit) {
      await pause(10);
    }
    if (this.isEditing) {
      throw new OfficeError("InvalidOperationInCellEditMode");
    }
    if (sizes.request > LARGEST_PAYLOAD) {
      throw new OfficeError("RequestPayloadSizeLimitExceeded");
    }
    this.writes = 0;
    this.isOneUndoGroup = options.mergeUndoGroup;
    try {
      // What was done before a failure stays done.
      actions.forEach(({ run }) => (sizes.reply += sizeOf(run())));
    } finally {
      this.changedByAddIn.forEach((id) => this.emitChange(id, "Local", "ThisLocalAddin"));
      this.changedByAddIn.clear();
    }
    this.isEditing = this.editsAfterSync;
    this.editsAfterSync = false;
    if (sizes.reply > LARGEST_PAYLOAD) {
      throw new OfficeError("ResponsePayloadSizeLimitExceeded");
    }
  }
}

const excel = new StandIn(window.excelSetup);
const isSetSupported = (name, version) => name === "ExcelApi" && Number(version.split(".")[1]) <= excel.version;

Object.assign(window, {
  excel,
  Excel: { run: (...values) => excel.run(...values) },
  OfficeExtension: { Error: OfficeError },
  Office: {
    HostType: { Excel: "Excel" },
    PlatformType: { PC: "PC" },
    context: { requirements: { isSetSupported } },
    onReady: (ready) => pause(1).then(() => ready?.({ host: "Excel", platform: excel.platform })),
  },
  confirm() {
    throw new Error("Function window.confirm is not supported.");
  },
});
// Office.js does this too.
history.pushState = null;
history.replaceState = null;
