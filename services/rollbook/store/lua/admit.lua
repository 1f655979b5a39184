#!lua
-- Queue commands on a shard, each at most once and each campaign's in order.
-- KEYS: commands, queued, the source's last ticket, then each campaign's waiting list.
-- ARGV: window, seconds to remember the source (0: for ever), then for each command its
--       ticket, campaign, index among the waiting lists, route and JSON.
-- Returns the length of the queue, then of each waiting list.
local commands, queued, last_ticket = KEYS[1], KEYS[2], KEYS[3]
local window, memory = tonumber(ARGV[1]), tonumber(ARGV[2])
local last = redis.call('GET', last_ticket) or ''

for i = 3, #ARGV, 5 do
  local ticket, campaign, index, route, command = unpack(ARGV, i, i + 4)
  if ticket > last then
    last = ticket
    -- A commit refills the window from the waiting list, so that list is empty unless it is full.
    if (tonumber(redis.call('HGET', queued, campaign)) or 0) < window then
      redis.call('HINCRBY', queued, campaign, 1)
      redis.call('XADD', commands, '*', 'campaign', campaign, 'route', route, 'command', command)
    else
      redis.call('RPUSH', KEYS[4 + index], route .. '\n' .. command)
    end
  end
end

redis.call('SET', last_ticket, last)
if memory > 0 then
  redis.call('EXPIRE', last_ticket, memory)
end

local lengths = { redis.call('XLEN', commands) }
for i = 4, #KEYS do
  table.insert(lengths, redis.call('LLEN', KEYS[i]))
end
return lengths
