#!lua flags=no-writes
-- KEYS: each campaign's head, ids and log. ARGV: for each, a count and that many command ids.
-- Returns for each campaign {hash, seed, {{id, entry}, …}}, with only the ids that it has had.
local found, at = {}, 1
for k = 1, #KEYS, 3 do
  local hash, seed = unpack(redis.call('HMGET', KEYS[k], 'hash', 'seed'))
  local entries = {}
  for i = at + 1, at + ARGV[at] do
    local seq = redis.call('HGET', KEYS[k + 1], ARGV[i])
    local stored = seq and redis.call('XRANGE', KEYS[k + 2], seq, seq)[1]
    if seq then
      table.insert(entries, { ARGV[i], stored and stored[2][2] or '' })
    end
  end
  at = at + ARGV[at] + 1
  table.insert(found, { hash or '', seed or '', entries })
end
return found
