#!lua
-- Add entries to a log that is being imported. An import that dies leaves keys that expire.
-- KEYS: the staged log, ids and text. ARGV: seconds to keep them, the number of entries, each
--       one's (seq, command id, JSON, text), then the seq of each text to drop.
local log, ids, text = unpack(KEYS)
local erasures_from = 3 + 4 * ARGV[2]
for i = 3, erasures_from - 1, 4 do
  local seq, command_id, entry, words = unpack(ARGV, i, i + 3)
  redis.call('XADD', log, seq .. '-0', 'entry', entry)
  redis.call('HSET', ids, command_id, seq)
  if words ~= '' then
    redis.call('HSET', text, seq, words)
  end
end
for i = erasures_from, #ARGV do
  redis.call('HDEL', text, ARGV[i])
end
for _, key in ipairs(KEYS) do
  redis.call('EXPIRE', key, ARGV[1])
end
