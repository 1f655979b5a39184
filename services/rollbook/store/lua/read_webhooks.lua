#!lua flags=no-writes
-- KEYS: webhooks, deliveries. ARGV: ids, or none for all. Returns each webhook and its progress.
local found = {}
for _, id in ipairs(#ARGV > 0 and ARGV or redis.call('HKEYS', KEYS[1])) do
  local webhook = redis.call('HGET', KEYS[1], id)
  if webhook then
    table.insert(found, { webhook, redis.call('HGET', KEYS[2], id) })
  end
end
return found
