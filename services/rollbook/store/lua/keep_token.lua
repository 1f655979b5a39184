#!lua
-- KEYS: head, tokens. ARGV: id, grant, the most tokens that a campaign may have.
-- Returns 1, or 0 if the campaign is full or gone: a later one of its name must not inherit a token.
if redis.call('EXISTS', KEYS[1]) == 0 or redis.call('HLEN', KEYS[2]) >= tonumber(ARGV[3]) then
  return 0
end
return redis.call('HSET', KEYS[2], ARGV[1], ARGV[2])
