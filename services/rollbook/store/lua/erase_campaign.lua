#!lua flags=allow-oom
-- Delete a campaign and its queued commands, and leave a tombstone.
-- KEYS: the shard's commands, queued, state, campaigns, stale, erasures, tombstones and webhook
--       index; the campaign's head; then every key of the campaign. ARGV: campaign.
-- Returns nothing if there is no such campaign.
local commands, queued, state, campaigns, stale, erasures, tombstones, webhooks, head =
  unpack(KEYS, 1, 9)
local campaign = ARGV[1]
local seq, hash = unpack(redis.call('HMGET', head, 'seq', 'hash'))
if not seq then
  return
end

if redis.call('HDEL', queued, campaign) == 1 then
  for _, message in ipairs(redis.call('XRANGE', commands, '-', '+')) do
    if message[2][2] == campaign then
      redis.call('XDEL', commands, message[1])
    end
  end
  -- A worker may have read them already. It must not commit that batch.
  redis.call('HINCRBY', state, 'fence', 1)
end
redis.call('UNLINK', unpack(KEYS, 10))
redis.call('SREM', campaigns, campaign)
redis.call('HDEL', stale, campaign)
redis.call('HDEL', webhooks, campaign)
redis.call('XADD', erasures, '*',
  'campaign', campaign, 'what', 'campaign', 'cursor', redis.call('HGET', state, 'cursor') or '')
return redis.call('XADD', tombstones, '*', 'campaign', campaign, 'seq', seq, 'hash', hash)
