-- Where ships can lie. A side's waters are a square grid, whose squares are counted from 1, row by row. A ship is the
-- list of its squares, and a fleet is a list of ships.

local ships = {}

---@alias battleship.Ship integer[]

-- The letters of a side's waters, which both sides see.
ships.UNTRIED, ships.MISS, ships.HIT, ships.SUNK = ".", "o", "x", "#"

-- A search for a fleet begins again after this many tries, since an early ship may have blocked the others.
local TRIES_FOR_A_SEARCH = 200
local MOST_SEARCHES = 200

local at = cellplay.at

-- The lengths of a fleet's ships, longest first.
---@param rules cellplay.Rules
---@return integer[]
function ships.lengths(rules)
  local lengths = {}
  for word in cellplay.plain(rules.fleet):gmatch("[^,%s]+") do
    local length = math.tointeger(tonumber(word))
    if not length or length < 1 or length > rules.size then
      cellplay.refuse(cellplay.say("bad_fleet", rules.size))
    end
    lengths[#lengths + 1] = length
  end
  table.sort(lengths, function(one, other) return one > other end)
  return lengths
end

-- The lengths that a whole fleet has besides these ships, longest first.
---@param rules cellplay.Rules
---@param some battleship.Ship[]
---@return integer[]
function ships.lengths_besides(rules, some)
  local counts = {}
  for _, ship in ipairs(some) do
    counts[#ship] = (counts[#ship] or 0) + 1
  end
  local others = {}
  for _, length in ipairs(ships.lengths(rules)) do
    if (counts[length] or 0) > 0 then
      counts[length] = counts[length] - 1
    else
      others[#others + 1] = length
    end
  end
  return others
end

-- The ship that begins at a square. A ship that would stick out of the grid is pushed back into it.
---@param size integer
---@param square integer
---@param length integer
---@param is_down boolean
---@return battleship.Ship
function ships.from(size, square, length, is_down)
  local room = size - (is_down and (square - 1) // size or (square - 1) % size)
  local step = is_down and size or 1
  local bow = square - step * math.max(0, length - room)
  local ship = {}
  for index = 1, length do
    ship[index] = bow + step * (index - 1)
  end
  return ship
end

-- The squares that no other ship may have: the ship's own, and those around it unless ships may touch.
---@param rules cellplay.Rules
---@param ship battleship.Ship
---@return integer[]
local function berth(rules, ship)
  if rules.touching then
    return ship
  end
  local grid = { rows = rules.size, cols = rules.size }
  local top, left = cellplay.place(grid, ship[1])
  local bottom, right = cellplay.place(grid, ship[#ship])
  local squares = {}
  for row = top - 1, bottom + 1 do
    for col = left - 1, right + 1 do
      squares[#squares + 1] = cellplay.cell(grid, row, col)
    end
  end
  return squares
end

---@param rules cellplay.Rules
---@param fleet battleship.Ship[]
---@return table<integer, boolean>
function ships.taken_squares(rules, fleet)
  local taken = {}
  for _, ship in ipairs(fleet) do
    for _, square in ipairs(berth(rules, ship)) do
      taken[square] = true
    end
  end
  return taken
end

---@param ship battleship.Ship
---@param taken table<integer, boolean>
---@return boolean
function ships.is_clear(ship, taken)
  for index = 1, #ship do
    if taken[ship[index]] then
      return false
    end
  end
  return true
end

-- The index in a fleet of the ship that has a square.
---@param fleet battleship.Ship[]
---@param square integer
---@return integer?
function ships.index_at(fleet, square)
  for index, ship in ipairs(fleet) do
    for _, own in ipairs(ship) do
      if own == square then
        return index
      end
    end
  end
end

-- Those of these squares that were hit, in ships that are still afloat.
---@param waters string
---@param squares integer[]
---@return integer[]
function ships.hits_among(waters, squares)
  local hits = {}
  for index = 1, #squares do
    if at(waters, squares[index]) == ships.HIT then
      hits[#hits + 1] = squares[index]
    end
  end
  return hits
end

-- The lists of `places_in_empty_waters`, by the size and the length. Making one takes most of the time of a shot.
local known_places = {}

-- Every place for a ship of this length. All callers get the same ships, and must not change them.
---@param size integer
---@param length integer
---@return battleship.Ship[]
local function places_in_empty_waters(size, length)
  local key = size .. "/" .. length
  if not known_places[key] then
    local places = {}
    for square = 1, size * size do
      for _, is_down in ipairs(length > 1 and { false, true } or { false }) do
        local ship = ships.from(size, square, length, is_down)
        if ship[1] == square then
          places[#places + 1] = ship
        end
      end
    end
    known_places[key] = places
  end
  return known_places[key]
end

-- Every place where a ship of this length could be afloat, as far as the shots so far tell.
---@param rules cellplay.Rules
---@param waters string
---@param sunk battleship.Ship[]
---@param length integer
---@return battleship.Ship[]
function ships.places(rules, waters, sunk, length)
  local size = rules.size
  local taken = ships.taken_squares(rules, sunk)
  for _, square in ipairs(cellplay.find(waters, ships.MISS)) do
    taken[square] = true
  end
  local is_near_hit = {}
  for _, hit in ipairs(cellplay.find(waters, ships.HIT)) do
    for _, square in ipairs(berth(rules, { hit })) do
      is_near_hit[square] = true
    end
  end
  local places = {}
  for _, ship in ipairs(places_in_empty_waters(size, length)) do
    local fits = ships.is_clear(ship, taken)
    if fits and not ships.is_clear(ship, is_near_hit) then
      -- A ship with nothing but hits would have sunk, and a hit beside it would be on a ship that touches it.
      local hits = #ships.hits_among(waters, ship)
      fits = hits < length and hits == #ships.hits_among(waters, berth(rules, ship))
    end
    if fits then
      places[#places + 1] = ship
    end
  end
  return places
end

---@class battleship.Search
---@field rules cellplay.Rules
---@field places battleship.Ship[][] For each ship that is afloat, the places where it could be.
---@field hits integer[]
---@field fleet battleship.Ship[] The sunk ships, and those that the search has placed.
---@field is_placed table<integer, boolean> By a ship's index in `places`.
---@field tries integer

-- The ways to place one more ship. While a hit is unexplained, they are those that explain it.
---@param search battleship.Search
---@return { index: integer, ship: battleship.Ship }[]? choices Nil if the fleet is complete.
local function next_choices(search)
  local open_hit
  for _, hit in ipairs(search.hits) do
    if not ships.index_at(search.fleet, hit) then
      open_hit = hit
    end
  end
  local taken = ships.taken_squares(search.rules, search.fleet)
  local choices = {}
  for index, places in ipairs(search.places) do
    if not search.is_placed[index] then
      for _, ship in ipairs(places) do
        if ships.is_clear(ship, taken) and (not open_hit or ships.index_at({ ship }, open_hit)) then
          choices[#choices + 1] = { index = index, ship = ship }
        end
      end
      if not open_hit then
        return choices
      end
    end
  end
  return open_hit and choices
end

-- Adds the missing ships to the search's fleet, and returns whether that worked.
---@param search battleship.Search
---@return boolean
local function complete(search)
  local choices = next_choices(search)
  if not choices then
    return true
  end
  while #choices > 0 and search.tries < TRIES_FOR_A_SEARCH do
    search.tries = search.tries + 1
    local choice = table.remove(choices, math.random(#choices))
    search.is_placed[choice.index] = true
    table.insert(search.fleet, choice.ship)
    if complete(search) then
      return true
    end
    search.is_placed[choice.index] = false
    table.remove(search.fleet)
  end
  return false
end

-- A random fleet that would have given these results to the shots so far, or nil if none was found.
---@param rules cellplay.Rules
---@param waters string
---@param sunk battleship.Ship[]
---@return battleship.Ship[]?
function ships.random_fleet(rules, waters, sunk)
  local places = {}
  for index, length in ipairs(ships.lengths_besides(rules, sunk)) do
    places[index] = ships.places(rules, waters, sunk, length)
  end
  local hits = cellplay.find(waters, ships.HIT)
  for _ = 1, MOST_SEARCHES do
    local fleet = cellplay.copy(sunk)
    if complete({ rules = rules, places = places, hits = hits, fleet = fleet, is_placed = {}, tries = 0 }) then
      return cellplay.copy(fleet)
    end
  end
end

return ships
