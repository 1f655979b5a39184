#!lua flags=allow-oom
-- Commit one batch of a shard. A full server refuses new commands, but finishes those it has.
-- KEYS: the shard's commands, queued, state, campaigns, stale and erasures; then each campaign's
--       head, log, ids, text and waiting.
-- ARGV: fencing token, old cursor, new cursor, first id to keep, outbox, window; then for each
--       campaign: id, commands handled, expected hash, new hash, seed, number of entries, number
--       of erasures, each entry's (seq, command id, JSON, text), and each erased seq.
-- Returns nothing, or why it wrote nothing.
local commands, queued, state, campaigns, stale, erasures = unpack(KEYS, 1, 6)
local fence, old_cursor, new_cursor, keep_from, outbox, window = unpack(ARGV, 1, 6)

local changes, at = {}, 7
for k = 7, #KEYS, 5 do
  local c = {}
  c.head, c.log, c.ids, c.text, c.waiting = unpack(KEYS, k, k + 4)
  c.id, c.handled, c.expected, c.hash, c.seed = unpack(ARGV, at, at + 4)
  c.entries_from = at + 7
  c.erasures_from = c.entries_from + 4 * ARGV[at + 5]
  at = c.erasures_from + ARGV[at + 6]
  c.last = at - 1
  table.insert(changes, c)
end

-- Every check comes first: a script that fails half way is not rolled back.
local stored_fence, stored_cursor = unpack(redis.call('HMGET', state, 'fence', 'cursor'))
if stored_fence ~= fence then
  return 'another worker has claimed the shard'
end
if (stored_cursor or '0-0') ~= old_cursor then
  return 'the cursor has moved'
end
for _, c in ipairs(changes) do
  if (redis.call('HGET', c.head, 'hash') or '') ~= c.expected then
    return 'the campaign ' .. c.id .. ' has moved on'
  end
end

local time = redis.call('TIME')
local now = time[1] .. string.format('%03d', time[2] / 1000)

local function append(c)
  for i = c.entries_from, c.erasures_from - 1, 4 do
    local seq, command_id, entry, text = unpack(ARGV, i, i + 3)
    redis.call('XADD', c.log, seq .. '-0', 'entry', entry)
    redis.call('HSET', c.ids, command_id, seq)
    if text ~= '' then
      redis.call('HSET', c.text, seq, text)
    end
  end
  for i = c.erasures_from, c.last do
    redis.call('HDEL', c.text, ARGV[i])
  end
  if c.last >= c.erasures_from then
    redis.call('XADD', erasures, '*', 'campaign', c.id, 'what', 'text', 'cursor', new_cursor)
  end
  redis.call('HSET', c.head, 'seq', ARGV[c.erasures_from - 4], 'hash', c.hash, 'seed', c.seed)
  redis.call('HSETNX', stale, c.id, now)
  if c.expected == '' then
    redis.call('SADD', campaigns, c.id)
  end
end

local function refill_window(c)
  local standing = math.max(0, (tonumber(redis.call('HGET', queued, c.id)) or 0) - c.handled)
  for _, held in ipairs(redis.call('LPOP', c.waiting, math.max(0, window - standing)) or {}) do
    local cut = string.find(held, '\n', 1, true)
    redis.call('XADD', commands, '*',
      'campaign', c.id, 'route', held:sub(1, cut - 1), 'command', held:sub(cut + 1))
    standing = standing + 1
  end
  if standing > 0 then
    redis.call('HSET', queued, c.id, standing)
  else
    redis.call('HDEL', queued, c.id)
  end
end

redis.call('HSET', state, 'cursor', new_cursor, 'outbox', outbox)
redis.call('XTRIM', commands, 'MINID', keep_from)
for _, c in ipairs(changes) do
  if c.erasures_from > c.entries_from then
    append(c)
  end
  refill_window(c)
end
