#!lua flags=allow-oom
-- KEYS: the shard's state. Returns a new fencing token, the cursor and the outbox.
local fence = redis.call('HINCRBY', KEYS[1], 'fence', 1)
return { fence, unpack(redis.call('HMGET', KEYS[1], 'cursor', 'outbox')) }
