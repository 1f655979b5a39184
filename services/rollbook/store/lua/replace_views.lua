#!lua
-- KEYS: head, views, stale. ARGV: campaign, version, seq, hash, then each view's name and JSON.
local views, stale = KEYS[2], KEYS[3]
local campaign, version, seq, hash = unpack(ARGV, 1, 4)
local head = redis.call('HGET', KEYS[1], 'hash')

if not head or head == hash then
  redis.call('HDEL', stale, campaign)
end
-- Nothing may outlive an erased campaign, and older views never replace current ones.
if not head or (head ~= hash and redis.pcall('HGET', views, 'hash') == head) then
  return
end
redis.call('DEL', views)
redis.call('HSET', views, 'version', version, 'seq', seq, 'hash', hash)
for i = 5, #ARGV, 2 do
  redis.call('HSET', views, ARGV[i], ARGV[i + 1])
end
