#!lua flags=allow-oom
-- Make a staged log a campaign, unless there is one by that id.
-- KEYS: the staged log, ids and text; the campaign's log, ids, text and head; the shard's
--       campaigns and stale. ARGV: campaign, seq, hash, seed.
-- Returns nothing, or why it changed nothing.
local head, campaigns, stale = unpack(KEYS, 7, 9)
local campaign, seq, hash, seed = unpack(ARGV)
if redis.call('EXISTS', head, KEYS[4]) > 0 then
  return 'exists'
end
if redis.call('XLEN', KEYS[1]) ~= tonumber(seq) then
  return 'expired'
end
for staged = 1, 3 do
  if redis.call('PERSIST', KEYS[staged]) == 1 then
    redis.call('RENAME', KEYS[staged], KEYS[staged + 3])
  end
end
redis.call('HSET', head, 'seq', seq, 'hash', hash, 'seed', seed)
redis.call('SADD', campaigns, campaign)
redis.call('HSETNX', stale, campaign, redis.call('TIME')[1] .. '000')
