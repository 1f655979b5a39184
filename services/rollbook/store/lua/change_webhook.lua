#!lua flags=allow-oom
-- KEYS: head, webhooks, deliveries, the shard's index.
-- ARGV: campaign, id; then the webhook and its progress to add it, or nothing to remove it.
-- Returns whether it did so.
local head, webhooks, deliveries, index = unpack(KEYS)
local campaign, id, webhook, progress = unpack(ARGV)

local done = 0
if not webhook then
  done = redis.call('HDEL', webhooks, id)
  redis.call('HDEL', deliveries, id)
elseif redis.call('EXISTS', head) == 1 then -- Nothing may outlive an erased campaign.
  done = 1
  redis.call('HSET', webhooks, id, webhook)
  redis.call('HSET', deliveries, id, progress)
end

local ids = redis.call('HKEYS', webhooks)
if #ids > 0 then
  redis.call('HSET', index, campaign, table.concat(ids, ' '))
else
  redis.call('HDEL', index, campaign)
end
return done
