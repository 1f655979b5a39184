#!lua flags=no-writes
-- KEYS: snapshots. ARGV: seq. A key that is no hash holds no snapshot, and must stall no shard.
if redis.call('TYPE', KEYS[1]).ok == 'hash' then
  return redis.call('HGET', KEYS[1], ARGV[1])
end
