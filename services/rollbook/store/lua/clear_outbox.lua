#!lua flags=allow-oom
-- KEYS: the shard's state. ARGV: the cursor whose replies were delivered.
-- No fence is needed: an outbox belongs to its cursor, whoever delivered it.
if redis.call('HGET', KEYS[1], 'cursor') == ARGV[1] then
  redis.call('HDEL', KEYS[1], 'outbox')
end
