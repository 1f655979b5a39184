#!lua flags=no-writes
-- KEYS: head, views. ARGV: version, then names. Returns those views, or nothing if they are stale.
local stored = redis.pcall('HMGET', KEYS[2], 'version', 'hash')
if stored[1] == ARGV[1] and stored[2] == redis.call('HGET', KEYS[1], 'hash') then
  return redis.call('HMGET', KEYS[2], unpack(ARGV, 2))
end
