#!lua flags=allow-oom
-- KEYS: tokens, revocations. ARGV: id. Returns whether there was such a token.
if redis.call('HDEL', KEYS[1], ARGV[1]) == 0 then
  return 0
end
redis.call('XADD', KEYS[2], 'MAXLEN', 1, '*', 'id', ARGV[1])
return 1
