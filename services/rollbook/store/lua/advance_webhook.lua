#!lua flags=allow-oom
-- KEYS: deliveries. ARGV: id, expected progress, new progress. Returns whether it wrote.
-- A relay that froze past its lease must not wind a cursor back, or revive a removed webhook.
if redis.call('HGET', KEYS[1], ARGV[1]) ~= ARGV[2] then
  return 0
end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
return 1
