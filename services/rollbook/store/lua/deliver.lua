#!lua flags=allow-oom
-- Add replies to a stream. They go by age alone, so no burst can push out an unread one.
-- KEYS: the stream. ARGV: seconds to keep a reply, then each one's ticket (0: none) and JSON.
local stream, keep = KEYS[1], tonumber(ARGV[1])
for i = 2, #ARGV, 2 do
  if ARGV[i] == '0' then
    redis.call('XADD', stream, '*', 'reply', ARGV[i + 1])
  else
    redis.call('XADD', stream, '*', 'reply', ARGV[i + 1], 'ticket', ARGV[i])
  end
end
redis.call('XTRIM', stream, 'MINID', '~', (redis.call('TIME')[1] - keep) .. '000')
redis.call('EXPIRE', stream, keep)
