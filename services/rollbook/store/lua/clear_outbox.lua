#!lua flags=allow-oom
-- KEYS: the shard's state. ARGV: the fencing token, and the cursor whose replies were delivered.
local fence, cursor = unpack(redis.call('HMGET', KEYS[1], 'fence', 'cursor'))
if fence == ARGV[1] and cursor == ARGV[2] then
  redis.call('HDEL', KEYS[1], 'outbox')
end
