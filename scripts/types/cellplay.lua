---@meta
-- The script API, version 1, for editors that use the Lua language server. cellplay rewrites this file.

---A cell's number (from 1, row by row), a lower-case word such as "pass", or both, as in "flag:12".
---A move from cell to cell is a path, as in "12>19" or "12>26>40".
---@alias cellplay.Move any

---Plain data: numbers, text, booleans and tables.
---@class cellplay.State
---@field rows integer
---@field cols integer
---@field to_move string? Needed with sides.
---@field [string] any

---The script's `rules` with the options applied. Read it, and never change it.
---@alias cellplay.Rules table<string, any>

---@class cellplay.Style
---@field [1] string? In a view: the names of the styles that lie beneath, with spaces between them.
---@field text (string|number)?
---@field symbol (string|number)? Stands for the cell in the terminal and in JSON.
---@field fill string? RRGGBB
---@field color string? RRGGBB, of the text
---@field outline string? RRGGBB
---@field top string? RRGGBB, of a line along this edge
---@field right string?
---@field bottom string?
---@field left string?
---@field note (string|number)? Small text in the corner of a cell that has no other.
---@field bold boolean?
---@field font string?
---@field size number? On the board, a share of the cell's height. Elsewhere, points.

---@alias cellplay.Cell string|cellplay.Style

---@class cellplay.Option
---@field default any Needed unless there is a rule of this name.
---@field help string?
---@field min number?
---@field max number?
---@field choices (string[]|integer[])?
---@field any_time boolean? It is no rule, so `redraw --set` may change it.
---@field same_training boolean? Good play is the same for all its values, so they share one training.
---@field on_sheet boolean? It gets a drop-down cell, as `preset` or else `size` does.
---@field order integer? Settings with a lower number stand first on the sheet.
---@field offers integer[]? The numbers that its drop-down list offers.
---@field up_to string? The field of the state that has the highest number to offer.
---@field gestures table<string, string>? They replace the game's while this option is true.
---@field deal boolean? Setting it chooses the deal.
---@field implies table<string, string>? The options that such a deal sets, each with its field of the state.
---@field carry string? The field of the state that has this option's value for the next game.

---@class cellplay.Marks
---@field many boolean? A turn may have any number.
---@field typed boolean? What is typed is a value.
---@field letters table<string, string[]>? By action.
---@field erase boolean?
---@field first string[]? The actions that are played before the others.

---@alias cellplay.Offset "rhombus"|"odd_rows"|"even_rows"

---@class cellplay.Scene
---@field earlier boolean Whether a past turn or a frame is being drawn.
---@field side string? The side that is looking. It is nil on a covered sheet.

---@class cellplay.View
---@field cells cellplay.Cell[] One for each cell.
---@field status string?
---@field facts string[]?
---@field help string[]? Follows the goal.
---@field side table<string, cellplay.Cell>? Cells outside the board, by address.
---@field crossings boolean? Draw the cells as the crossings of lines.
---@field offset cellplay.Offset? Offset the rows by half a cell, for a board of hexagons.
---@field report table? Further fields for --json.

---@class cellplay.Advice
---@field move cellplay.Move?
---@field why string?
---@field exact boolean?
---@field values table<integer, number>? For --json.
---@field cells table<integer, cellplay.Cell>? Drawn over the board.

---@class cellplay.Solution
---@field line cellplay.Move[]
---@field value number?
---@field why string?
---@field exact boolean?
---@field nodes integer?

---@class cellplay.Verdict
---@field value number? Charted.
---@field mistake boolean?
---@field better cellplay.Move?
---@field why string?
---@field exact boolean?

---@class cellplay.Result
---@field value number
---@field unit string The key of the text that names what is counted.
---@field most boolean? Higher is better.
---@field rules table? Rules to file the record under.

---@alias cellplay.Status "playing"|"won"|"lost"|"draw"
---@alias cellplay.Event "deal"|"level"|nil

---Returns a move, a list of moves, or nil to leave the choice to the general search.
---@alias cellplay.Player fun(seen: cellplay.State, rules: cellplay.Rules, strength: integer?): any

---@class cellplay.Frame
---@field state table? The fields that differ from the state after the move.
---@field pause number How long the frame stays, in milliseconds.

---@class cellplay.Game
---@field api integer
---@field extends string? The game that this script lies over.
---@field rules table<string, any>?
---@field options table<string, cellplay.Option>?
---@field presets table<string, table>?
---@field styles table<string, cellplay.Style>?
---@field text table<string, table<string, string>>? By language, then by key.
---@field board { origin: string?, cell_size: integer?, lines: string?, frame: string?, range_name: string? }?
---@field sides string[]?
---@field hidden string[]? The fields of the state that the player does not see. See `sample`.
---@field seen_by table<string, string|string[]>? The side, or the sides, that see a hidden field.
---@field counters string[]? The numbers in the state that no rule depends on, such as a count of moves.
---@field endless boolean? Random play need not reach an end.
---@field clock boolean? Games are timed, and the records keep best times.
---@field moves_on_tick boolean? A key or a click waits for the next tick, and its move takes that tick's place.
---@field usual_theme string? The theme of a new game unless the player has chosen one.
---@field marks cellplay.Marks?
---@field gestures { click: string?, double_click: string?, right_click: string?, middle_click: string? }?
---@field keyboard string[]? Letters, digits, left, right, up, down, space, enter or backspace.
---@field players table<string, cellplay.Player>?
---@field start? fun(rules: cellplay.Rules): cellplay.State
---@field moves? fun(state: cellplay.State, rules: cellplay.Rules): cellplay.Move[]
---@field apply? fun(state: cellplay.State, rules: cellplay.Rules, move: cellplay.Move): cellplay.Event?
---@field status? fun(state: cellplay.State, rules: cellplay.Rules): cellplay.Status, string?
---@field view? fun(state: cellplay.State, rules: cellplay.Rules, scene: cellplay.Scene): cellplay.View
---@field ban? fun(state: cellplay.State, rules: cellplay.Rules, move: cellplay.Move): (boolean|string)?
---@field stalemate? fun(state: cellplay.State, rules: cellplay.Rules): cellplay.Status, string?
---@field why_not? fun(state: cellplay.State, rules: cellplay.Rules, move: cellplay.Move): string?
---@field accepts? fun(state: cellplay.State, rules: cellplay.Rules, move: cellplay.Move): boolean?, string?
---@field mark? fun(state: cellplay.State, rules: table, cell: integer, action: string, typed: string?): any, string?
---@field press? fun(state: cellplay.State, rules: cellplay.Rules, key: string): cellplay.Move, string?
---@field parse_move? fun(state: cellplay.State, rules: cellplay.Rules, word: string): any, string?
---@field preview? fun(state: cellplay.State, rules: cellplay.Rules, cell: integer): integer[]?, string?
---@field same? fun(state: cellplay.State, rules: cellplay.Rules, one: cellplay.Move, other: cellplay.Move): boolean
---@field skip? fun(state: cellplay.State, rules: cellplay.Rules, move: cellplay.Move, before: cellplay.State): boolean
---@field adopt? fun(state: cellplay.State, rules: cellplay.Rules)
---@field frames? fun(state: cellplay.State, rules: table, move: any, before: cellplay.State): cellplay.Frame[]?
---@field public_move? fun(state: cellplay.State, rules: cellplay.Rules, move: cellplay.Move): cellplay.Move?
---@field tick_interval? fun(state: cellplay.State, rules: cellplay.Rules): number? Milliseconds to the next "tick".
---@field daily? fun(state: cellplay.State, rules: cellplay.Rules): cellplay.Move[]?
---@field par? fun(state: cellplay.State, rules: cellplay.Rules): number?
---@field cleared? fun(state: cellplay.State, rules: cellplay.Rules): cellplay.State?
---@field result? fun(state: cellplay.State, rules: cellplay.Rules, side: string?): cellplay.Result?
---@field evaluate? fun(state: cellplay.State, rules: cellplay.Rules, side: string?): number
---@field candidates? fun(state: cellplay.State, rules: cellplay.Rules): cellplay.Move[]
---@field sample? fun(seen: cellplay.State, rules: cellplay.Rules): cellplay.State
---@field random_opening? fun(seen: cellplay.State, rules: cellplay.Rules): cellplay.Move[]?
---@field advise? fun(seen: cellplay.State, rules: cellplay.Rules): cellplay.Advice?
---@field solve? fun(seen: cellplay.State, rules: cellplay.Rules): cellplay.Solution?
---@field judge? fun(seen: cellplay.State, rules: cellplay.Rules, move: cellplay.Move): cellplay.Verdict?

---@class cellplay.Api
---@field say fun(key: string, ...: string|number): string The text of a key, with {1}, {2} filled in.
---@field refuse fun(reason: string): any Stops `start` or `apply`, and tells the player why.
---@field spend fun(steps: number?): boolean Whether a search may go on.
---@field cell fun(state: cellplay.State, row: integer, col: integer): integer? Nil off the board.
---@field place fun(state: cellplay.State, cell: integer): integer, integer A cell's row and column.
---@field step fun(state: cellplay.State, cell: integer, down: integer, right: integer): integer? Nil off the board.
---@field hex_neighbours fun(state: cellplay.State, cell: integer, offset: cellplay.Offset): integer[] Up to six.
---@field lines fun(state: cellplay.State, length: integer): integer[][], integer[][][] All lines; those through a cell.
---@field twins fun(state: cellplay.State, letters: string, cell: integer): integer[] The cells equal by symmetry.
---@field split fun(move: cellplay.Move): string, integer A move's action ("main" for a bare cell) and its cell.
---@field path fun(move: cellplay.Move): integer[] A move's cells, from the first to the last.
---@field name fun(state: cellplay.State, move: cellplay.Move): string A move as the player spells it.
---@field cell_named fun(state: cellplay.State, address: string): integer? Nil off the board.
---@field cells_named fun(state: cellplay.State, text: string): integer[]?, string? Or nil and the word that is wrong.
---@field plain fun(text: string): string Trimmed, in lower case, and with full-width forms as ASCII.
---@field address fun(row: integer, col: integer): string The address of a row and column of the sheet.
---@field copy fun(value: any): any
---@field filled fun(count: integer, value: any): any[]
---@field shuffle fun(list: any[]): any[]
---@field at fun(letters: string, cell: integer): string For a board kept as one letter to a cell.
---@field with fun(letters: string, cell: integer, letter: string): string
---@field find fun(letters: string, pattern: string): any[] The cells whose letter matches.
---@field count fun(letters: string, pattern: string): integer
---@field paint fun(letters: string, styles: table<string, cellplay.Cell>): cellplay.Cell[]
---@field engines cellplay.Engines

---The Rust engines. Each reads the state and the rules as its built-in script lays them out.
---@class cellplay.Engines
---@field blue_blocks cellplay.BlueBlocks
---@field minesweeper cellplay.Minesweeper
---@field othello cellplay.Othello
---@field color_junction cellplay.ColorJunction
---@field gomoku cellplay.Gomoku

---@class cellplay.BlueBlocks
---@field click fun(state: table, rules: table, cell: integer): string, boolean The new cells; whether all are blue.
---@field solve fun(state: table, rules: table): integer[]?, boolean The fewest clicks; whether that is proved.

---@class cellplay.Minesweeper
---@field deal fun(state: table, rules: table, first_click: integer?): string?
---@field open fun(state: table, rules: table, cell: integer): string Floods from a closed cell, or chords a number.
---@field can_chord fun(state: table, rules: table, cell: integer): boolean
---@field neighbours fun(state: table, rules: table, cell: integer?): integer[]
---@field all_flagged fun(state: table): boolean
---@field all_open fun(state: table): boolean
---@field odds fun(state: table, rules: table): number[]?, boolean Each cell's chance of a mine; whether it is exact.
---@field next_clicks fun(state: table, rules: table): integer[] Safe cells, or else the best guess.

---@class cellplay.Othello
---@field moves fun(state: table): integer[]
---@field flips fun(state: table, cell: integer): integer[]
---@field place fun(state: table, cell: integer): string
---@field is_over fun(state: table): boolean
---@field choose fun(state: table, strength: integer): integer?
---@field rate fun(state: table): { move: integer, lead: number }[]?, boolean Best first; whether it is exact.
---@field solve fun(state: table): cellplay.Move[]?, number, boolean, integer The line, its lead, exact, nodes.

---@class cellplay.ColorJunction
---@field group fun(state: table, rules: table, cell: integer): integer[]
---@field groups fun(state: table, rules: table): integer[][] Those that can be removed.
---@field remove fun(state: table, rules: table, cell: integer): string, integer The new cells; the points.
---@field final_points fun(state: table, rules: table): integer? Nil while a group is left.
---@field deal_solvable fun(state: table, rules: table): string?
---@field solve fun(state: table, rules: table): { line: integer[], left: integer, points: integer, exact: boolean }

---A rating has one of `win` and `loss` (in moves of both sides), `draw`, and `estimate` (-99 to 99).
---@class cellplay.Gomoku
---@field fouls fun(state: table): table<integer, string> Black's forbidden points in renju, each with its foul's name.
---@field winning_stones fun(state: table, rules: table, cell: integer): integer[]
---@field choose fun(state: table, rules: table, strength: integer): integer?
---@field opening fun(state: table, rules: table): integer[]?
---@field rate fun(state: table, rules: table): table[]? Ratings with a `move`, best first.
---@field solve fun(state: table, rules: table, share_of_effort: number?): table? A rating with a `line`.

---@type cellplay.Api
cellplay = ...

---In a script that extends a game: that game, as it was before. Use it only inside functions.
---@type cellplay.Game
base = ... ---@diagnostic disable-line: lowercase-global

---Runs `name.lua` from the script's own folder, once, and returns what it returns. Call it while the script loads.
---@param name string
---@param ... any Reach the file as `...`.
---@return any
function require(name, ...) end
